"""Time `read_results` on 50,000 rows of pairs, beside the csv module building the same results.

Run from the checkout: python -m benchmarks.reading [OTHER_CHECKOUT]
With the folder of another checkout, such as a release, it times that reader too, in turns.
"""

import csv
import io
import subprocess
import sys
import tempfile
from datetime import date
from pathlib import Path
from time import process_time
from timeit import repeat

from analytics.files import read_results
from analytics.results import MatchResult, Side
from benchmarks.imports import write_file

ROWS = 50_000
IN_A_CHECKOUT = """
import sys, time, timeit
from analytics.files import read_results
data = sys.stdin.buffer.read()
read = lambda: read_results(data, "results.csv")
print(min(timeit.repeat(read, "import gc; gc.enable()", time.process_time, repeat=3, number=1)))
"""


def peer(data: bytes) -> list[MatchResult]:
    """Read columns that are known beforehand, with no checks."""
    rows = list(csv.reader(io.StringIO(data.decode())))[1:]
    return [
        MatchResult((Side((a, b), int(x)), Side((c, d), int(y))), date.fromisoformat(day))
        for day, a, b, c, d, x, y in rows
    ]


def in_checkout(folder: Path, data: bytes) -> float:
    return float(
        subprocess.check_output([sys.executable, "-c", IN_A_CHECKOUT], input=data, cwd=folder)
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        write_file(path := Path(folder, "results.csv"), ROWS)
        data = path.read_bytes()
    ours, plain = (
        min(repeat(read, timer=process_time, number=1, repeat=3))
        for read in (lambda: read_results(data, "results.csv"), lambda: peer(data))
    )
    print(f"{ROWS:,} rows: {ours:.2f} s, csv module {plain:.2f} s, ratio {ours / plain:.1f}")
    for other in map(Path, sys.argv[1:]):
        turns = [[in_checkout(each, data) for each in (Path.cwd(), other)] for _ in range(3)]
        here, there = map(min, zip(*turns, strict=True))
        print(f"This checkout {here:.2f} s, {other} {there:.2f} s, ratio {here / there:.2f}")


if __name__ == "__main__":
    main()
