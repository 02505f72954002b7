"""`doublesix play`: a duel between bots."""

import argparse
import json
import os
import secrets
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from pathlib import Path

from doublesix.commands import Refused, WrongCall
from engine.arena import Bot
from engine.arena.duel import MAX_MATCHES, Duel, Outcome
from engine.arena.report import Report, summarise
from engine.bots import HOUSE_BOTS
from engine.errors import RulesError
from engine.rules import GAMES, rules_for_sides

DEFAULT_MATCHES = 100
MAX_JOBS = 60


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "bots", nargs="+", metavar="BOT", help=f"one for each side: {', '.join(HOUSE_BOTS)}"
    )
    parser.add_argument(
        "--game", type=str.lower, choices=GAMES, default="block", help="default: block"
    )
    parser.add_argument(
        "--rule",
        type=_rule,
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="an option of the game, such as target=50; may be repeated",
    )
    length = parser.add_mutually_exclusive_group()
    length.add_argument(
        "--matches", type=_count(MAX_MATCHES), metavar="N", help=f"default: {DEFAULT_MATCHES}"
    )
    length.add_argument(
        "--hands", type=_count(MAX_MATCHES), metavar="N", help="play N single hands instead"
    )
    parser.add_argument("--seed", type=int, metavar="N", help="default: a new one each time")
    parser.add_argument(
        "--jobs",
        type=_count(MAX_JOBS),
        default=min(os.cpu_count() or 1, MAX_JOBS),
        metavar="N",
        help="processes to play on (default: one per core)",
    )
    parser.add_argument("--record", type=Path, metavar="FILE", help="write every match to FILE")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace) -> int:
    if len(args.bots) < 2:
        raise WrongCall("name at least two bots, one for each side")
    try:
        rules = rules_for_sides(args.game, len(args.bots), dict(args.rule))
    except RulesError as error:
        raise Refused(str(error)) from None
    duel = Duel(
        rules,
        [_bot(name) for name in args.bots],
        matches=args.hands or args.matches or DEFAULT_MATCHES,
        seed=secrets.randbits(128) if args.seed is None else args.seed,
        single_hands=args.hands is not None,
        recorded=args.record is not None,
    )
    outcomes = duel.run(args.jobs)
    report = summarise(duel, _saved(outcomes, args.record) if args.record else outcomes)
    print(json.dumps(asdict(report)) if args.json else _as_text(report, duel.seed))
    return 0


def _bot(name: str) -> Bot:
    if name not in HOUSE_BOTS:
        raise Refused(f"unknown bot {name!r}: the house bots are {', '.join(HOUSE_BOTS)}")
    return HOUSE_BOTS[name]


def _rule(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"write KEY=VALUE, such as target=50, not {text!r}")
    return key.strip().lower(), value


def _count(most: int) -> Callable[[str], int]:
    def count(text: str) -> int:
        if not (text.isdecimal() and 1 <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"give a number from 1 to {most:,}, not {text!r}")
        return int(text)

    return count


def _saved(outcomes: Iterable[Outcome], path: Path) -> Iterator[Outcome]:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for outcome in outcomes:
            file.write(outcome.record + "\n")
            yield outcome


def _as_text(report: Report, seed: int) -> str:
    width = max(len(bot.name) for bot in report.bots)
    lines = [
        f"{report.game}: {report.matches:,} matches, {report.hands:,} hands, seed {seed}",
        "",
        f"{'bot':<{width}}     wins  points/hand      95% interval  forfeits    CPU s",
    ]
    for bot in report.bots:
        interval = f"{bot.low:+.1f} to {bot.high:+.1f}"
        lines.append(
            f"{bot.name:<{width}}  {bot.wins:>7,}  {bot.points_per_hand:>+11.1f}  "
            f"{interval:>16}  {bot.forfeits:>8,}  {bot.cpu_seconds:>7.2f}"
        )
    best = max(report.bots, key=lambda bot: bot.points_per_hand)
    if best.low > 0:
        verdict = f"{best.name} is ahead by more than luck."
    else:
        verdict = "Not settled: luck could explain the difference."
    return "\n".join([*lines, "", verdict])
