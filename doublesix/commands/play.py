"""`doublesix play`: a duel between bots, or a round robin of a folder of them."""

import argparse
import json
import secrets
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import asdict
from math import comb
from pathlib import Path
from time import monotonic
from typing import TypeVar

from doublesix.commands import Refused, WrongCall, cores, duel_review, whole_number
from doublesix.commands.bot_files import bots_in_folder, load_bots, named_apart
from doublesix.commands.duel_report import as_text
from doublesix.scratch import scratch_folder
from engine.arena.duel import MAX_MATCHES, Duel, DuelMatch, RoundRobin
from engine.arena.report import summarise
from engine.arena.settling import MOST_MATCHES, Settling
from engine.bots import HOUSE_BOTS
from engine.errors import DominoError
from engine.games import GAMES
from engine.rules import rules_for_sides

DEFAULT_MATCHES = 100
DEFAULT_MATCHES_A_PAIR = 10
MAX_JOBS = 60

Report = TypeVar("Report")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "bots",
        nargs="+",
        metavar="BOT",
        help=f"one for each side: a .py file, a .zip, a folder, or {', '.join(HOUSE_BOTS)}. "
        "A folder of bots plays a round robin, with any others that are named",
    )
    parser.add_argument(
        "--game", type=str.lower, choices=list(GAMES), default="block", help="default: block"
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
        "--matches",
        type=whole_number(1, MAX_MATCHES),
        metavar="N",
        help=f"default: {DEFAULT_MATCHES}, or {DEFAULT_MATCHES_A_PAIR} a pair in a round robin",
    )
    length.add_argument(
        "--hands",
        type=whole_number(1, MAX_MATCHES),
        metavar="N",
        help="play N single hands instead",
    )
    length.add_argument(
        "--until-settled",
        action="store_true",
        help="play until the first of two bots is found better, worse or level",
    )
    parser.add_argument("--seed", type=int, metavar="N", help="default: a new one each time")
    parser.add_argument(
        "--jobs",
        type=whole_number(1, MAX_JOBS),
        default=min(cores(), MAX_JOBS),
        metavar="N",
        help="processes to play on (default: one per core)",
    )
    parser.add_argument("--record", type=Path, metavar="FILE", help="write every match to FILE")
    parser.add_argument("--log", type=Path, metavar="FILE", help="write what bots print to FILE")
    duel_review.add_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace) -> int:
    names = [each for name in args.bots for each in bots_in_folder(name) or [name]]
    if len(names) < 2:
        raise WrongCall("name at least two bots, one for each side, or a folder of bots")
    is_round_robin = names != args.bots  # A folder of bots was among them.
    if args.until_settled and (is_round_robin or len(names) > 2):
        raise WrongCall("--until-settled compares two bots: name two, and no folder of bots")
    settling = Settling() if args.until_settled else None
    seed = secrets.randbits(128) if args.seed is None else args.seed
    with scratch_folder() as scratch:
        sample = duel_review.Sample(args, is_duel=not is_round_robin)
        if is_round_robin:
            print(_round_robin(list(dict.fromkeys(names)), scratch, seed, args))
            return 0
        try:
            rules = rules_for_sides(args.game, len(args.bots), dict(args.rule))
            bots = named_apart(load_bots(args.bots, scratch))
        except DominoError as error:
            raise Refused(str(error)) from None
        duel = Duel(
            rules,
            bots,
            matches=MOST_MATCHES if settling else args.hands or args.matches or DEFAULT_MATCHES,
            seed=seed,
            single_hands=args.hands is not None,
            recorded=args.record is not None or sample.is_wanted,
        )
        report = _play(duel, args, lambda each: summarise(duel, sample.of(duel, each)), settling)
    verdict = settling.verdict if settling else None
    if args.json:
        settled = {"verdict": verdict} if verdict else {}
        print(json.dumps(asdict(report) | settled | sample.as_json()))
    else:
        print(as_text(report, duel.seed, verdict), flush=True)
        sample.print_review()
    if verdict == "stopped":
        raise Refused("A bot forfeited, so the comparison stopped without an answer.")
    return 0


def _round_robin(names: list[str], scratch: Path, seed: int, args: argparse.Namespace) -> str:
    from doublesix.commands import round_robin_report  # It loads SciPy, which a duel does without.

    try:
        rules = rules_for_sides(args.game, 2, dict(args.rule))
    except DominoError as error:
        raise Refused(str(error)) from None
    bots = load_bots(names, scratch, optional=set(names) - set(args.bots))
    if len(bots) < 2:
        raise Refused("a round robin needs at least two bots that can be loaded")
    total = comb(len(bots), 2) * (args.hands or args.matches or DEFAULT_MATCHES_A_PAIR)
    if total > MAX_MATCHES:
        raise Refused(f"that would be {total:,} matches, and the most is {MAX_MATCHES:,}")
    event = RoundRobin(rules, bots, total, seed, args.hands is not None, args.record is not None)
    report = _play(event, args, lambda outcomes: round_robin_report.summarise(event, outcomes))
    return json.dumps(asdict(report)) if args.json else round_robin_report.as_text(report, seed)


def _rule(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"write KEY=VALUE, such as target=50, not {text!r}")
    return key.strip().lower(), value


def _play(
    duel: Duel,
    args: argparse.Namespace,
    add_up: Callable[[Iterable[DuelMatch]], Report],
    settling: Settling | None = None,
) -> Report:
    def logs(outcome: DuelMatch) -> str:
        return "".join(
            f"--- {bot.name}, deal {outcome.deal + 1}\n{log.rstrip()}\n"
            for bot, log in zip(duel.bots, outcome.logs, strict=True)
            if log
        )

    with closing(duel.run(args.jobs)) as played:
        outcomes: Iterable[DuelMatch] = played
        if settling:
            outcomes = settling.until_settled(duel, outcomes)
        if args.record:
            outcomes = _saved(outcomes, args.record, lambda outcome: outcome.record + "\n")
        if args.log:
            outcomes = _saved(outcomes, args.log, logs)
        if not sys.stderr.isatty():
            return add_up(outcomes)
        with closing(_with_progress(outcomes, duel.matches)) as shown:
            return add_up(shown)


def _saved(
    outcomes: Iterable[DuelMatch], path: Path, text: Callable[[DuelMatch], str]
) -> Iterator[DuelMatch]:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for outcome in outcomes:
            file.write(text(outcome))
            yield outcome


def _with_progress(outcomes: Iterable[DuelMatch], total: int) -> Generator[DuelMatch, None, None]:
    from rich.console import Console
    from rich.progress import Progress

    # Redrawn from here and not by Rich's thread, since the jobs are forked meanwhile.
    with Progress(console=Console(stderr=True), transient=True, auto_refresh=False) as progress:
        task = progress.add_task("Playing", total=total)
        drawn = 0.0
        for done, outcome in enumerate(outcomes, 1):
            if monotonic() - drawn > 0.1:
                progress.update(task, completed=done, refresh=True)
                drawn = monotonic()
            yield outcome
