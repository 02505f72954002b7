"""How long the review of a whole match takes, and whether its average loss ranks the bots.

Run from the checkout: python -m benchmarks.review [GAME ...]
"""

import sys
from pathlib import Path
from statistics import fmean, stdev
from tempfile import TemporaryDirectory

from benchmarks.replay import command_seconds
from engine.arena import play_match
from engine.bots import HOUSE_BOTS
from engine.games import GAMES
from engine.match import RefereedMatch
from engine.records import Record, write_record
from engine.review import review
from engine.rules import rules_for_sides

MATCHES = 4
OTHER_COUNTS = {"trains": 12, "bergen": 12, "fives": 12, "mexican-train": 2, "jamaican": 2}
"""More where the review has a target, and fewer where a match has many hands."""
RANKED = ["search", "tidy", "random"]


def measure(game: str) -> None:
    rules, heavy = rules_for_sides(game, 2), HOUSE_BOTS["heavy"]
    count = OTHER_COUNTS.get(game, MATCHES)
    matches = {
        name: [play_match(rules, [HOUSE_BOTS[name], heavy], seed).match for seed in range(count)]
        for name in RANKED
    }
    print(f"  {game:<18}{count:>3}", end="")
    for played in matches.values():
        losses = [fmean(review(match).loss_per_decision[::2]) for match in played]
        print(f"{fmean(losses):>7.3f} ({stdev(losses) / count**0.5:.3f})", end="")
    longest = max((match for played in matches.values() for match in played), key=count_moves)
    with TemporaryDirectory() as folder:
        file = Path(folder, "match.dom")
        file.write_text(write_record(Record("ABCD"[: rules.players], longest)))
        reviewed, replayed = command_seconds("review", file), command_seconds("replay", file)
    print(f"{count_moves(longest):>7}{reviewed:>8.2f}{replayed:>8.2f}", flush=True)


def count_moves(match: RefereedMatch) -> int:
    return sum(len(hand.history) for hand in match.hands)


def main() -> None:
    if unknown := set(sys.argv[1:]) - set(GAMES):
        sys.exit(f"No such game: {', '.join(unknown)}. Choose from {', '.join(GAMES)}.")
    print(f"Loss per decision in so many matches against heavy (target: {' < '.join(RANKED)}),")
    print("its standard error, and the whole process's CPU seconds for the longest (target: 5)")
    names = "".join(f"{name:>15}" for name in RANKED)
    print(f"{'':<23}{names}{'moves':>7}{'review':>8}{'replay':>8}")
    for game in sys.argv[1:] or GAMES:
        measure(game)


if __name__ == "__main__":
    main()
