"""Prints the rows that pyarrow finds in each partitioned folder of OddKeys, as JSON."""

import json
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.dataset as ds

KEYS = pa.schema(
    [
        ("_text", pa.string()),
        ("day", pa.date32()),
        ("local time", pa.timestamp("us")),
        ("instant", pa.timestamp("us", "UTC")),
    ]
)


def main() -> None:
    for folder in map(Path, sys.argv[1:]):
        partitioning = ds.partitioning(KEYS, flavor="hive")
        table = ds.dataset(folder, format=folder.suffix[1:], partitioning=partitioning).to_table()
        rows = [list(row.values()) for row in table.sort_by("n").to_pylist()]
        print(json.dumps(rows, default=lambda moment: moment.isoformat()))


if __name__ == "__main__":
    main()
