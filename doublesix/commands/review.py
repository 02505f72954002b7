"""`doublesix review`: what each decision of a recorded match cost."""

import argparse
import json
from collections.abc import Sequence

from doublesix.commands.columns import aligned
from doublesix.commands.record_files import add_options, print_each, title
from engine import advice
from engine.choices import Place
from engine.hand import Hand
from engine.records import Record
from engine.review import MAX_DECISIONS, Decision, MatchReview, review
from engine.tiles import spell


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a .dom file, or - for stdin")
    add_options(parser)


def run(args: argparse.Namespace) -> int:
    def show(record: Record) -> str:
        found = review(record.match)
        return _as_json(record, found) if args.json else _as_text(args.file, record, found)

    return print_each(args.file, show, args)


def _as_json(record: Record, found: MatchReview) -> str:
    decisions = [
        {
            "hand": decision.hand + 1,
            "move": _place(record, decision).move,
            "seat": decision.seat,
            "played": str(decision.played),
            "best": str(decision.best),
            "cost": round(decision.cost, 3),
            "is_mistake": decision.is_mistake,
            "expected": round(decision.expected, 3),
            "reason": _reason(record, decision),
        }
        for decision in found.decisions
    ]
    result = {
        "game": record.match.rules.game,
        "players": record.players,
        "decisions": decisions,
        "loss_per_decision": [loss and round(loss, 3) for loss in found.loss_per_decision],
        "is_complete": found.is_complete,
    }
    return json.dumps(result, ensure_ascii=False)


def _names(record: Record) -> list[str]:
    return list(map(record.name_at, range(len(record.players))))


def _position(record: Record, decision: Decision) -> Hand:
    return advice.position_before(record.match.hands[decision.hand], decision.move)


def _place(record: Record, decision: Decision) -> Place:
    history = record.match.hands[decision.hand].history[: decision.move]
    return Place.of(decision.hand + 1, history, decision.played)


def _reason(record: Record, each: Decision) -> str:
    return advice.reason(_position(record, each), each.played, each.best, _names(record))


def _as_text(file: str, record: Record, found: MatchReview) -> str:
    match, names = record.match, _names(record)
    parts = [title(file, record)]
    if found.decisions:
        seats = sorted({each.seat for each in found.decisions})
        parts += [_costliest_moves(record, seat, found) for seat in seats]
        parts += [_decisions_table(record, found), _players_table(names, found)]
    else:
        parts.append("There is no decision to review.")
    if match.hands and not match.hands[-1].deal.complete:
        parts.append(
            f'Hand {len(match.hands)} has no "holds" or "left" lines, '
            "so only a player who laid every tile dealt is judged in it."
        )
    if not found.is_complete:
        parts.append(f"Only the first {MAX_DECISIONS:,} decisions were reviewed.")
    return "\n\n".join(parts) + "\n"


def _costliest_moves(record: Record, seat: int, found: MatchReview) -> str:
    own = (each for each in found.decisions if each.seat == seat)
    lines = []
    for each in advice.costliest(own, lambda decision: decision.cost):
        position = _position(record, each)
        layout, verb = position.layout, "was" if each.is_mistake else "may have been"
        ends = ", ".join(f"{n} on {layout.place_name(end)}" for end, n in layout.ends.items())
        better = f"{advice.in_words(position, each.best)} {verb} better by {each.cost:.1f} points."
        played = advice.in_words(position, each.played)
        place = _place(record, each)
        lines += [
            f"  Hand {place.hand}, {'after ' if place.is_stop else ''}move {place.move}: {played}",
            f"    The table showed {ends or 'no tile'}. In hand: {spell(position.held[seat])}.",
            f"    {better[0].upper()}{better[1:]} {_reason(record, each)}".rstrip(),
        ]
    heading = f"Costliest moves of {record.name_at(seat)}"
    return "\n".join([heading, *(lines or ["  No better move was found."])])


def _decisions_table(record: Record, found: MatchReview) -> str:
    rows = [("hand", "move", "player", "played", "best", "cost", "")]
    for each in found.decisions:
        position = _position(record, each)
        played, better = (advice.in_words(position, move) for move in (each.played, each.best))
        best, cost = (better, f"{each.cost:.2f}") if each.cost else ("same", "")
        place, mark = _place(record, each), "mistake" if each.is_mistake else ""
        rows.append(
            (str(place.hand), str(place.move), record.name_at(each.seat), played, best, cost, mark)
        )
    return aligned(rows, ">><<<><")


def _players_table(names: Sequence[str], found: MatchReview) -> str:
    rows = [("player", "decisions", "mistakes", "average loss")]
    for seat, loss in enumerate(found.loss_per_decision):
        marks = [each.is_mistake for each in found.decisions if each.seat == seat]
        average = "-" if loss is None else f"{loss:.2f}"
        rows.append((names[seat], str(len(marks)), str(sum(marks)), average))
    return aligned(rows, "<>>>")
