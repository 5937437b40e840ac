"""Has deltalake write and change tables: delta_tables.py FOLDER [thousand | added PARQUET_FOLDER].

The rows that a version must have go to expected/NAME@VERSION.
"""

import shutil
import sys
from datetime import UTC, date, datetime
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from deltalake import DeltaTable, convert_to_deltalake, write_deltalake

FOLDER = Path(sys.argv[1])
NAN, INFINITY = float("nan"), float("inf")
INSTANT = pa.timestamp("us", "UTC")


def keep(name: str, rows: pa.Table | None = None) -> None:
    """Saves the rows that were written, or else those that deltalake reads."""
    table = DeltaTable(FOLDER / name)
    target = FOLDER / "expected" / f"{name}@{table.version()}"
    target.mkdir(parents=True)
    pq.write_table(
        table.to_pyarrow_table(engine="datafusion") if rows is None else rows,
        target / "rows.parquet",
    )


def changed() -> None:
    path = FOLDER / "changed"
    rows = pa.table(
        {
            "id": range(100),
            "p": [i % 4 for i in range(100)],
            "s": [{"x": i} for i in range(100)],
        }
    )
    write_deltalake(path, rows, partition_by=["p"])
    keep("changed")
    DeltaTable(path).delete("id % 10 = 3")
    DeltaTable(path).update(updates={"p": "7"}, predicate="id < 5")
    keep("changed")
    DeltaTable(path).create_checkpoint()
    more = pa.table({"id": [100], "p": [0], "s": [{"x": 1, "y": "new"}], "added": ["new"]})
    write_deltalake(path, more, mode="append", schema_mode="merge")
    keep("changed")
    DeltaTable(path).optimize.compact()
    keep("changed")
    DeltaTable(path).restore(2)
    keep("changed")
    DeltaTable(path).compact_logs(3, 5)
    DeltaTable(path).delete()
    keep("changed")


def types() -> None:
    columns = {
        "id": pa.array([1, 2, 3], pa.int32()),
        "s": pa.array(["a/b=c %20+d:*?[e]#", None, "é\U0001f600 "]),
        "b": pa.array([True, None, False]),
        "y": pa.array([-128, None, 0], pa.int8()),
        "h": pa.array([32767, None, -1], pa.int16()),
        "l": pa.array([2**63 - 1, None, -(2**63)]),
        "f": pa.array([0.1, None, NAN], pa.float32()),
        "d": pa.array([1e-7, None, -INFINITY]),
        "n": pa.array([Decimal("0.00000001"), None, Decimal("12.5")], pa.decimal128(20, 8)),
        "day": pa.array([date(1, 1, 1), None, date(9999, 12, 31)]),
        "at": pa.array(
            [
                datetime(2021, 11, 7, 1, 30, 0, 123456, UTC),
                None,
                datetime(1969, 1, 1, tzinfo=UTC),
            ],
            INSTANT,
        ),
        "wall": pa.array(["2021-03-14 02:30:00", None, "1969-12-31 23:59:59.5"]).cast(pa.timestamp("us")),
        "bin": pa.array([b"\x00\x01\xff", None, b"ab"]),
    }
    write_deltalake(FOLDER / "partitions", pa.table(columns), partition_by=list(columns)[1:])
    keep("partitions", pa.table(columns))
    columns["list"] = pa.array([[1, None], None, []])
    columns["map"] = pa.array(
        [[("k", {"x": 1})], None, []],
        pa.map_(pa.string(), pa.struct([("x", pa.int64())])),
    )
    write_deltalake(FOLDER / "types", pa.table(columns))
    keep("types", pa.table(columns))


def statistics() -> None:
    """A file for each p, with values that its statistics round, cut short or leave out."""
    wide = [
        Decimal("0.123456789012345678"),
        Decimal("12345678901234567890.123456789012345678"),
        -1,
        -1,
        None,
        7,
    ]
    moments = [
        "2020-01-01 00:00:00.000999",
        None,
        "1969-12-31 23:59:59.999999",
        None,
        None,
        "2020-01-02 00:00:00",
    ]
    rows = pa.table(
        {
            "id": range(6),
            "p": [1, 1, 2, 2, 3, 4],
            "d": [1.0, NAN, -0.0, INFINITY, None, NAN],
            "f": pa.array([0.1, 0.3, -INFINITY, 0.0, None, 1e38], pa.float32()),
            "s": ["a" * 100, "a" * 64 + "\U0001f600", "\ufffd", "\U0001f600", None, ""],
            "at": pa.array(moments).cast(pa.timestamp("us")).cast(INSTANT),
            "wall": pa.array(moments).cast(pa.timestamp("us")),
            "n": pa.array(wide, pa.decimal128(38, 18)),
            "whole": pa.array(
                [10**30, 10**30 + 1, -(10**30), 2**53 + 1, None, 2**53 + 1],
                pa.decimal128(38, 0),
            ),
            "l": [2**53 + 1, 2**63 - 1, -(2**63), 0, None, 5],
            "day": [
                date(2020, 1, 1),
                None,
                date(1, 1, 1),
                date(1900, 1, 1),
                None,
                date(9999, 12, 31),
            ],
        }
    )
    write_deltalake(FOLDER / "statistics", rows, partition_by=["p"])
    keep("statistics", rows)


def thousand() -> None:
    write_deltalake(
        FOLDER / "thousand",
        pa.table({"id": range(0, 2000, 2), "p": range(1000)}),
        partition_by=["p"],
    )


def added(files: Path) -> None:
    """A table of each Parquet file, with the very same bytes."""
    for file in files.glob("*.parquet"):
        (FOLDER / file.stem).mkdir()
        shutil.copy(file, FOLDER / file.stem)
        convert_to_deltalake(FOLDER / file.stem)


def others() -> None:
    for number in (1, 2):
        write_deltalake(FOLDER / "vacuumed", pa.table({"id": [number]}), mode="overwrite")
    DeltaTable(FOLDER / "vacuumed").vacuum(retention_hours=0, dry_run=False, enforce_retention_duration=False)
    DeltaTable.create(FOLDER / "empty", pa.schema([("id", pa.int64())]))
    keep("empty")
    write_deltalake(FOLDER / "void", pa.table({"id": [1], "nothing": pa.nulls(1)}))
    keep("void", pa.table({"id": [1], "nothing": pa.nulls(1)}))


match sys.argv[2:]:
    case ["thousand"]:
        thousand()
    case ["added", folder]:
        added(Path(folder))
    case _:
        for write in (changed, types, statistics, thousand, others):
            write()
