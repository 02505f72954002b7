"""Time `read_results` on 50,000 rows of pairs, beside the csv module building the same results.

Run from the checkout: python -m benchmarks.reading
"""

import csv
import io
import tempfile
from datetime import date
from pathlib import Path
from time import process_time
from timeit import repeat

from analytics.files import read_results
from analytics.results import MatchResult, Side
from benchmarks.imports import write_file

ROWS = 50_000


def peer(data: bytes) -> list[MatchResult]:
    """Read columns that are known beforehand, with no checks."""
    rows = list(csv.reader(io.StringIO(data.decode())))[1:]
    return [
        MatchResult((Side((a, b), int(x)), Side((c, d), int(y))), date.fromisoformat(day))
        for day, a, b, c, d, x, y in rows
    ]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        write_file(path := Path(folder, "results.csv"), ROWS)
        data = path.read_bytes()
    ours, plain = (
        min(repeat(read, timer=process_time, number=1, repeat=3))
        for read in (lambda: read_results(data, "results.csv"), lambda: peer(data))
    )
    print(f"{ROWS:,} rows: {ours:.2f} s, csv module {plain:.2f} s, ratio {ours / plain:.1f}")


if __name__ == "__main__":
    main()
