"""Has pyiceberg write and change tables in a folder or a URL. The rows that it reads go to expected/NAME@SNAPSHOT.

Arguments: the folder, and then what to write: `tests`, `thousand`, `added FOLDER` or `s3 URL ENDPOINT KEY SECRET`.
"""

import os
import sys
from datetime import UTC, date, datetime, time
from decimal import Decimal
from pathlib import Path
from time import sleep
from uuid import UUID

import pyarrow as pa
import pyarrow.parquet as pq
from pyiceberg.catalog.memory import InMemoryCatalog
from pyiceberg.table import Table
from pyiceberg.transforms import (
    BucketTransform,
    DayTransform,
    HourTransform,
    TruncateTransform,
    YearTransform,
)
from pyiceberg.types import LongType, StringType

FOLDER = Path(sys.argv[1])
NAN, INFINITY = float("nan"), float("inf")
CATALOG = InMemoryCatalog("tests", warehouse=str(FOLDER))
CATALOG.create_namespace("db")


def create(name: str, schema: pa.Schema, *partitioned_by: str) -> Table:
    table = CATALOG.create_table(f"db.{name}", schema, location=(FOLDER / name).as_uri())
    with table.update_spec() as spec:
        for column in partitioned_by:
            spec.add_identity(column)
    return table


def keep(table: Table, rows: pa.Table | None = None, *, now: bool = False) -> None:
    """Saves the rows that were written, or else those that pyiceberg reads."""
    target = FOLDER / "expected" / f"{table.name()[-1]}@{'now' if now else table.current_snapshot().snapshot_id}"
    target.mkdir(parents=True)
    pq.write_table(table.scan().to_arrow() if rows is None else rows, target / "rows.parquet")


def changed() -> None:
    rows = pa.table(
        {
            "id": pa.array(range(100), pa.int32()),
            "p": [i % 4 for i in range(100)],
            "s": ["first"] * 100,
        }
    )
    table = create("changed", rows.schema, "p")
    table.append(rows)
    first = table.current_snapshot().snapshot_id
    keep(table)
    table.delete("p = 3 or id < 10")
    keep(table)
    with table.update_schema() as schema:
        schema.rename_column("s", "text").update_column("id", LongType())
    table.update_schema().add_column("s", StringType()).commit()
    table.append(
        pa.table(
            {
                "id": [500, 501],
                "p": [0, None],
                "text": ["new", None],
                "s": ["added", None],
            }
        )
    )
    keep(table)
    table.manage_snapshots().rollback_to_snapshot(first).commit()
    keep(table, now=True)


def types() -> None:
    """A file for each row but the last two, and then the same partitioned in other ways."""
    moments = [
        datetime(2021, 11, 7, 1, 30, 0, 123456),
        datetime(1969, 12, 31, 23, 59, 59, 999999),
        datetime(1970, 1, 1),
    ]
    columns = {
        "id": pa.array(range(6), pa.int32()),
        "s": pa.array(["a/b=c %20+d", "\uff5e", "\U0001f600", "x" * 20 + "y", None, "x" * 20]),
        "b": pa.array([True, False, None, True, False, None]),
        "i": pa.array([2**31 - 1, -(2**31) + 9, 0, -1, None, 7], pa.int32()),
        "l": pa.array([2**63 - 1, -(2**63), 0, None, 5, 10]),
        "f": pa.array([0.1, -0.0, 0.0, None, NAN, 1], pa.float32()),
        "d": pa.array([INFINITY, -0.0, NAN, -INFINITY, 1e-7, NAN]),
        "n": pa.array(
            [Decimal("0.00000001"), Decimal("-12.5"), 0, None, 1, 2],
            pa.decimal128(20, 8),
        ),
        "day": pa.array(
            [
                date(1, 1, 1),
                date(9999, 12, 31),
                date(1969, 12, 31),
                date(1970, 1, 1),
                None,
                None,
            ]
        ),
        "wall": pa.array([*moments, None, None, moments[0]], pa.timestamp("us")),
        "at": pa.array(
            [*(m.replace(tzinfo=UTC) for m in moments), None, None, None],
            pa.timestamp("us", "UTC"),
        ),
        "clock": pa.array([time(0), time(23, 59, 59, 999999), time(12), None, None, time(1)]),
        "bin": pa.array([b"\x00\x01\xff", b"\x80", b"ab", None, None, b"a"]),
        "fixed": pa.array([b"\xff\x00", b"ab", None, None, None, b"\x00\x00"], pa.binary(2)),
        "u": pa.array([UUID(int=n).bytes for n in (1, 2**127, 2**128 - 1, 2**63, 5, 6)], pa.uuid()),
        "list": pa.array([[1, None], [], None, [2], None, None]),
    }
    rows = pa.table(columns)
    table = create("types", rows.schema)
    with table.transaction() as commit:
        for part in (*(rows.slice(i, 1) for i in range(4)), rows.slice(4)):
            commit.append(part)
    keep(table, rows, now=True)

    table = create("identities", rows.schema, "s", "b", "l", "n", "day", "wall", "at", "clock")
    table.append(rows)
    keep(table, rows, now=True)

    table = create("transforms", rows.schema)
    with table.update_spec() as spec:
        spec.add_field("s", TruncateTransform(2)).add_field("i", TruncateTransform(10))
        spec.add_field("l", BucketTransform(4)).add_field("day", YearTransform())
        spec.add_field("wall", HourTransform()).add_field("at", DayTransform())
    table.append(rows)
    keep(table, rows, now=True)


def others() -> None:
    rows = pa.table({"id": [1, 2]})
    create("empty", rows.schema)
    outside = FOLDER.parent / "outside" / "rows.parquet"
    outside.parent.mkdir()
    pq.write_table(rows, outside)
    create("reaching", rows.schema).add_files([str(outside)])
    create("recreated", rows.schema).append(rows)
    CATALOG.drop_table("db.recreated")
    create("recreated", rows.schema)
    fixed = pa.table({"code": pa.array([b"\x02x", b"\x02y"], pa.binary(2))})
    create("by_fixed", fixed.schema, "code").append(fixed)


def repeated() -> None:
    """One file, listed twice."""
    rows = pa.table({"id": [1, 2]})
    table = create("repeated", rows.schema)
    file = FOLDER / "repeated" / "rows.parquet"
    pq.write_table(rows, file)
    for _ in range(2):
        table.add_files([str(file)], check_duplicate_files=False)
    keep(table, now=True)


def expired() -> None:
    """Four appends of a row, whose times it prints. The second has expired."""
    table = create("expired", pa.schema([("id", pa.int64())]))
    for number in range(4):
        table.append(pa.table({"id": [number]}))
        print(table.current_snapshot().timestamp_ms)
        sleep(0.002)
    second = table.snapshots()[1].snapshot_id
    table.maintenance.expire_snapshots().by_id(second).commit()


def thousand() -> None:
    ids = pa.array(range(0, 2000, 2))
    rows = pa.table(
        {
            "id": ids,
            "p": range(1000),
            "day": pa.array(range(1000), pa.int32()).cast(pa.date32()),
        }
    )
    create("thousand", rows.schema, "p").append(rows)


def added(plain: str) -> None:
    """Makes a table of each Parquet file as it is."""
    for file in Path(plain).glob("*.parquet"):
        table = create(file.stem, pq.read_schema(file))
        os.link(file.resolve(), FOLDER / file.stem / file.name)
        table.add_files([str(FOLDER / file.stem / file.name)])


def s3(url: str, endpoint: str, key: str, secret: str) -> None:
    keys = {
        "s3.endpoint": endpoint,
        "s3.access-key-id": key,
        "s3.secret-access-key": secret,
        "s3.region": "us-east-1",
    }
    catalog = InMemoryCatalog("remote", warehouse=url, **keys)
    catalog.create_namespace("db")
    rows = pa.table({"id": range(10), "p": ["a b", "c/d"] * 5})
    table = catalog.create_table("db.t", rows.schema, location=url)
    with table.update_spec() as spec:
        spec.add_identity("p")
    table.append(rows)
    table.delete("id = 3")
    print(table.metadata_location, end="")


def tests() -> None:
    for write in (changed, types, others, repeated, expired, thousand):
        write()


{"tests": tests, "thousand": thousand, "added": added, "s3": s3}[sys.argv[2]](*sys.argv[3:])
