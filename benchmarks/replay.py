"""`doublesix replay` of one match as a whole process, beside a Python that does nothing.

Run from the checkout: python -m benchmarks.replay
"""

import resource
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from engine.arena import play_match
from engine.bots import HOUSE_BOTS
from engine.records import Record, write_record
from engine.rules import make_rules

ROUNDS = 21


def cpu_seconds(*command: str | Path) -> float:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return used() - before


def command_seconds(*arguments: str | Path) -> float:
    return cpu_seconds(Path(sys.executable).with_name("doublesix"), *arguments)


def main() -> None:
    match = play_match(make_rules("partners", 4), [HOUSE_BOTS["tidy"]] * 2, 1).match
    with TemporaryDirectory() as folder:
        file = Path(folder, "match.dom")
        file.write_text(write_record(Record("ABCD", match)))
        rounds = [
            (command_seconds("replay", file), cpu_seconds(sys.executable, "-c", "pass"))
            for _ in range(ROUNDS)
        ]
    ours, bare = map(median, zip(*rounds, strict=True))
    print(f"doublesix replay, {len(match.hands)} hands: {ours:.3f} s of CPU (target: under 0.3 s)")
    print(f"python -c pass: {bare:.3f} s")


if __name__ == "__main__":
    main()
