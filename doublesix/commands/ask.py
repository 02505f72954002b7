"""`doublesix ask`: what a bot does at one position of a record."""

import argparse
import json
from contextlib import closing
from dataclasses import asdict, dataclass

from doublesix.commands import Refused, whole_number
from doublesix.commands.bot_files import load_bots
from doublesix.commands.record_files import add_encoding, records_in
from doublesix.scratch import scratch_folder
from engine.arena import ArenaBot, BotFault, Limits
from engine.bots import HOUSE_BOTS
from engine.choices import Choice, Place, Rerun, frame_of
from engine.errors import DominoError, RecordError
from engine.match import RefereedMatch
from engine.moves import DRAW, Draw
from engine.records import Record
from engine.view import View

_NUMBER = whole_number(1, 10**6)


@dataclass
class Answer:
    """Moves are written as in a record."""

    seat: int
    played: str | None
    search: str
    view: dict[str, object]
    move: str | None = None
    cpu_seconds: float | None = None
    output: str = ""
    fault: str | None = None


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "bot", metavar="BOT", help=f"a .py file, a .zip, a folder, or {', '.join(HOUSE_BOTS)}"
    )
    parser.add_argument("file", metavar="RECORD", help="a .dom file, or - for stdin")
    parser.add_argument("--match", type=_NUMBER, metavar="N", help="if the file has several")
    for name in ("--hand", "--move"):
        parser.add_argument(
            name, type=_NUMBER, required=True, metavar="N", help="as a replay numbers it, from 1"
        )
    parser.add_argument(
        "--stop", action="store_true", help="ask where the turn was ended by choice after that move"
    )
    parser.add_argument(
        "--random-seed",
        type=whole_number(0, 2**32 - 1),
        default=0,
        metavar="N",
        help="the view's random_seed (default: 0)",
    )
    parser.add_argument("--json", action="store_true", help="print the answer and the view as JSON")
    add_encoding(parser)


def run(args: argparse.Namespace) -> int:
    record = _record(args.file, args.match, args.encoding)
    choice = _choice_at(record.match, Place(args.hand, args.move, args.stop))
    with scratch_folder() as scratch:
        try:
            [bot] = load_bots([args.bot], scratch)
            answer = _position(record.match, choice, args.random_seed)
        except DominoError as error:
            raise Refused(str(error)) from None
        _ask(bot, record.match, choice, args.random_seed, answer)
    print(json.dumps(asdict(answer)) if args.json else _as_text(bot.name, record, choice, answer))
    return 0


def _record(file: str, number: int | None, encoding: str | None) -> Record:
    found = list(records_in(file, encoding))
    if number is None and len(found) > 1:
        raise Refused(f"{file} has {len(found):,} matches. Choose one with --match.")
    if (number or 1) > len(found):
        raise Refused(f"There is no match {number or 1}: {file} has {len(found):,}.")
    record = found[(number or 1) - 1]
    if isinstance(record, OSError):
        raise Refused(f"{file}: {record.strerror}")
    if isinstance(record, RecordError):
        raise Refused(f"{file}:{record.line}: {record.message}")
    return record


def _choice_at(match: RefereedMatch, place: Place) -> Choice:
    if place.hand > len(match.hands):
        raise Refused(f"There is no hand {place.hand}: the match has {len(match.hands):,}.")
    hand = match.hands[place.hand - 1]
    if not hand.deal.complete:
        raise Refused(
            f'Hand {place.hand} has no "holds" or "left" lines, so its tiles are not all known.'
        )
    choices = {choice.place: choice for choice in Rerun(match).choices(place.hand - 1)}
    if place in choices:
        return choices[place]
    moves = frame_of(hand.history)
    if place.move > moves:
        why = f"There is no move {place.move} in hand {place.hand}, which has {moves}."
    elif place.is_stop:
        why = f"Nobody chose to stop after move {place.move} of hand {place.hand}."
    else:
        why = f"Move {place.move} of hand {place.hand} was forced, so a bot is not asked for it."
    listed = ", ".join(f"{at.move} --stop" if at.is_stop else str(at.move) for at in choices)
    raise Refused(f"{why} The moves with a choice are: {listed or 'none'}.")


def _position(match: RefereedMatch, choice: Choice, random_seed: int) -> Answer:
    """Give all of the answer that does not come from the bot."""
    rerun = Rerun(match)
    next(each for each in rerun.choices(choice.place.hand - 1) if each == choice)
    view = View(rerun, choice.seat, random_seed)
    move = DRAW if isinstance(choice.played, Draw) else choice.played  # Without the tile drawn.
    played = None if move is None else str(move)
    seen = view.as_dict(Limits.from_environment().cpu_seconds)
    return Answer(choice.seat, played, str(HOUSE_BOTS["search"].strategy(view)), seen)


def _ask(
    bot: ArenaBot, match: RefereedMatch, wanted: Choice, random_seed: int, answer: Answer
) -> None:
    """Give the bot each view that its seat had, and fill in what it makes of the last."""
    rerun = Rerun(match)
    view = View(rerun, wanted.seat, random_seed)
    choices = (each for index in range(wanted.place.hand) for each in rerun.choices(index))
    try:
        player = bot.open(random_seed)
    except BotFault as fault:
        answer.fault = f"As it started, it {fault}"
        return
    with closing(player):
        for choice in choices:
            if choice == wanted:
                break
            try:
                if choice.seat == wanted.seat:
                    player.choose(view)
            except BotFault as fault:
                answer.fault = f"Earlier, at {_in_words(choice.place)}, it {fault}"
                return
        try:
            answer.move = str(player.choose(view))
        except BotFault as fault:
            answer.fault = f"It {fault}"
    for note in player.notes[-1:]:
        answer.cpu_seconds, answer.output = note.cpu_seconds, note.output
        answer.view["time_left"] = note.time_left


def _in_words(place: Place) -> str:
    return f"hand {place.hand}, {'the stop after ' if place.is_stop else ''}move {place.move}"


def _as_text(name: str, record: Record, choice: Choice, answer: Answer) -> str:
    took = "" if answer.cpu_seconds is None else f", in {1000 * answer.cpu_seconds:.2f} ms of CPU"
    lines = [
        f"{_in_words(choice.place).capitalize()}: {record.name_at(choice.seat)} to move.",
        f"The record has: {answer.played or 'no move'}",
        f"{name} plays: {answer.move}{took}" if answer.move else f"{name} forfeits.",
        f"search would play: {answer.search}",
    ]
    if answer.fault:
        lines += ["", answer.fault]
    elif answer.output:
        lines += ["", f"{name} printed:", answer.output.rstrip()]
    return "\n".join(lines)
