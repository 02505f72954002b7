"""Whether reviews rank the bots and give reasons, and how long that of a whole match takes.

Run from the checkout: python -m benchmarks.review [GAME ...]
"""

import sys
from collections import Counter
from itertools import pairwise
from math import hypot
from pathlib import Path
from statistics import fmean, stdev
from tempfile import TemporaryDirectory

from benchmarks.replay import command_seconds
from engine import advice
from engine.arena import play_match
from engine.bots import HOUSE_BOTS
from engine.games import GAMES
from engine.match import RefereedMatch
from engine.reasons import reasons
from engine.records import Record, write_record
from engine.review import Judged, Reviewer
from engine.rules import rules_for_sides
from tests.engine.reason_checks import check

MATCHES = 4
OTHER_COUNTS = {"trains": 40, "bergen": 12, "fives": 12, "mexican-train": 2, "jamaican": 2}
"""More where the review has a target, and fewer where a match has many hands."""
RANKED = ["search", "tidy", "random"]


def judge_first_side(match: RefereedMatch) -> list[Judged]:
    reviewer, seats = Reviewer(match), match.rules.sides[0]
    own = (index for index in range(reviewer.count) if reviewer.position(index).turn in seats)
    return list(filter(None, map(reviewer.judge, own)))


def count_reasons(match: RefereedMatch, judged: list[Judged]) -> Counter[str]:
    """Count each seat's costliest moves, as a replay lists them, and those that have a reason.

    A false reason stops the benchmark. As a control, it also counts those in which some fact
    favours the move that was played.
    """
    counts = Counter[str]()
    for seat in match.rules.sides[0]:
        own = (each.decision for each in judged if each.decision.seat == seat)
        for each in advice.costliest(own, lambda decision: decision.cost):
            position = advice.position_before(match.hands[each.hand], each.move)
            found = reasons(position, each.played, each.best)
            for reason in found:
                check(position, each.played, each.best, reason.text)
            against = reasons(position, each.best, each.played)
            counts.update(moves=1, reasons=bool(found), control=bool(against))
    return counts


def measure(game: str, reasons_by_bot: dict[str, Counter[str]]) -> None:
    rules, heavy = rules_for_sides(game, 2), HOUSE_BOTS["heavy"]
    count = OTHER_COUNTS.get(game, MATCHES)
    matches = {
        name: [play_match(rules, [HOUSE_BOTS[name], heavy], seed).match for seed in range(count)]
        for name in RANKED
    }
    print(f"  {game:<18}{count:>3}", end="")
    figures, counts = [], Counter[str]()
    for name, played in matches.items():
        reviews = list(map(judge_first_side, played))
        losses = [fmean(each.loss for each in judged) for judged in reviews]
        mean, error = fmean(losses), stdev(losses) / count**0.5
        figures.append((mean, error))
        print(f"{mean:>7.3f} ({error:.3f})", end="")
        found = sum(map(count_reasons, played, reviews), Counter[str]())
        counts += found
        reasons_by_bot[name] += found
    gap = min((b - a) / hypot(a_error, b_error) for (a, a_error), (b, b_error) in pairwise(figures))
    print(f"{gap:>6.1f}{counts['reasons'] / counts['moves']:>9.0%}", end="")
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
    print("its standard error, and the smaller gap in standard errors (target in Trains: 2);")
    print("the costliest moves that get a reason, checked against the position (target: 80%);")
    print("and the whole process's CPU seconds for the longest match (target: 5)")
    names = "".join(f"{name:>15}" for name in RANKED)
    print(f"{'':<23}{names}{'gap':>6}{'reasons':>9}{'moves':>7}{'review':>8}{'replay':>8}")
    by_bot = {name: Counter[str]() for name in RANKED}
    for game in sys.argv[1:] or GAMES:
        measure(game, by_bot)
    print("Costliest moves, those with a reason, and those in which a fact favours the move played")
    for name, counts in [*by_bot.items(), ("all", sum(by_bot.values(), Counter[str]()))]:
        moves = counts["moves"]
        shares = (f"{counts[key] / moves:>6.0%}" for key in ("reasons", "control"))
        print(f"  {name:<8}{moves:>5}", *shares)


if __name__ == "__main__":
    main()
