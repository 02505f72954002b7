"""Decisions a second from a confined Python bot, beside bare pipes that echo the same views.

Run from the checkout: python -m benchmarks.confined_bot
"""

import json
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

from engine.arena import ArenaBot, HouseBot, Limits, ProgramBot, SeatedBot, play_match
from engine.moves import Move
from engine.rules import make_rules
from engine.view import View

ROUNDS = 9
MATCHES = 20
RULES = make_rules("partners", 4)
BOT = 'def play(view):\n    return view["legal"][0]\n'
ECHO_JSON = """
import json, sys
for line in sys.stdin:
    print(json.dumps(json.loads(line)["legal"][0]), flush=True)
"""
ECHO_BYTES = """
import os, sys
for line in sys.stdin.buffer:
    os.write(1, line)
"""


@dataclass
class Stopwatch:
    """A bot that adds up the time that another takes to choose."""

    bot: ArenaBot
    name: str = "timed"
    seconds: list[float] = field(default_factory=list)

    def open(self, random_seed: int) -> SeatedBot:
        player = self.bot.open(random_seed)
        choose = player.choose

        def timed(view: View) -> Move:
            started = perf_counter()
            move = choose(view)
            self.seconds.append(perf_counter() - started)
            return move

        player.choose = timed  # type: ignore[method-assign]
        return player


def play(bot: ArenaBot) -> int:
    return sum(play_match(RULES, [bot, bot], seed).decisions for seed in range(MATCHES))


def asking(bot: ArenaBot) -> float:
    stopwatch = Stopwatch(bot)
    return play(stopwatch) / sum(stopwatch.seconds)


def whole_matches(bot: ArenaBot) -> float:
    started = perf_counter()
    return play(bot) / (perf_counter() - started)


def echoing(program: str, views: list[Any], write: Callable[[Any], str]) -> float:
    """Views a second through one process, whose start-up is not counted."""
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", program], stdin=pipe, stdout=pipe) as echo:
        assert echo.stdin
        assert echo.stdout
        for batch in (views[:1], views):
            started = perf_counter()
            for view in batch:
                echo.stdin.write(f"{write(view)}\n".encode())
                echo.stdin.flush()
                echo.stdout.readline()
        return len(views) / (perf_counter() - started)


def main() -> None:
    lines: list[str] = []

    def note(view: View) -> Move:
        lines.append(view.as_text(10))
        return view.legal[0]

    play(HouseBot("first", note))
    views = [json.loads(line) for line in lines]
    with TemporaryDirectory() as folder:
        Path(folder, "bot.py").write_text(BOT)
        bot = ProgramBot("first", Path(folder), Limits())
        runs = {
            "bare pipe, JSON": lambda: echoing(ECHO_JSON, views, json.dumps),
            "bare pipe, bytes unparsed": lambda: echoing(ECHO_BYTES, lines, str),
            "confined bot, being asked": lambda: asking(bot),
            "confined bot, whole matches": lambda: whole_matches(bot),
        }
        # Taking turns spreads the machine's noise over all four.
        rounds = [[run() for run in runs.values()] for _ in range(ROUNDS)]
    for index, name in enumerate(runs):
        rate = median(rates[index] for rates in rounds)
        ratio = median(rates[index] / rates[0] for rates in rounds)
        print(f"{name:<29}{rate:>8,.0f} decisions/s{ratio:>7.2f}x")


if __name__ == "__main__":
    main()
