"""Checks that pyarrow reads from gulisql's files what rows.txt says, and writes files with an instant."""

import sys
from datetime import UTC, date, datetime
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
from pyarrow import orc, parquet

out = Path(sys.argv[1])
first = {
    "b": True,
    "ti": -128,
    "bi": -(2**63),
    "d": -2.25e10,
    "s": "中文 text",
    "bin": b"abc",
    "small": Decimal("-123.45"),
    "large": Decimal("12345678901234567890.123456"),
    "day": date(2020, 2, 29),
    "millis": datetime.fromisoformat("2020-01-02 03:04:05.123"),
    "a": ["a", None, "c"],
    "m": [("k", 1), ("l", None)],
    "st": {"n": 7, "l": ["x", "y"]},
}
tables = [orc.read_table(path) for path in out.glob("orc_*/*")]
tables += [parquet.read_table(path) for path in out.glob("parquet_*/*")]
assert len(tables) == 7
for table in tables:
    rows = table.select(list(first)).to_pylist()
    assert rows[0] == first, rows[0]
    assert rows[1] == dict.fromkeys(first), rows[1]
    assert rows[2]["millis"] == datetime.fromisoformat("1969-07-20 20:17:40.5"), rows[2]

instant = [datetime(2020, 1, 1, 19, 4, 5, tzinfo=UTC)]
for name, unit, write in [("micros", "us", parquet.write_table), ("nanos", "ns", parquet.write_table), ("orc", "ns", orc.write_table)]:
    (out / f"from_{name}").mkdir()
    write(pa.table({"instant": pa.array(instant, pa.timestamp(unit, "UTC"))}), out / f"from_{name}" / "part")
