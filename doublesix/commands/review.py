"""`doublesix review`: what each decision of a recorded match cost."""

import argparse
import json
from collections.abc import Sequence

from doublesix.commands.columns import aligned
from doublesix.commands.record_files import add_options, print_each, title
from engine.records import Record
from engine.review import MAX_DECISIONS, MatchReview, review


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
            "move": decision.move + 1,
            "seat": decision.seat,
            "played": str(decision.played),
            "best": str(decision.best),
            "cost": round(decision.cost, 3),
            "is_mistake": decision.is_mistake,
            "expected": round(decision.expected, 3),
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


def _as_text(file: str, record: Record, found: MatchReview) -> str:
    match, names = record.match, list(map(record.name_at, range(len(record.players))))
    parts = [title(file, record)]
    if found.decisions:
        parts += [_decisions_table(names, found), _players_table(names, found)]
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


def _decisions_table(names: Sequence[str], found: MatchReview) -> str:
    rows = [("hand", "move", "player", "played", "best", "cost", "")]
    for each in found.decisions:
        best, cost = (str(each.best), f"{each.cost:.2f}") if each.cost else ("same", "")
        place, mark = (str(each.hand + 1), str(each.move + 1)), "mistake" if each.is_mistake else ""
        rows.append((*place, names[each.seat], str(each.played), best, cost, mark))
    return aligned(rows, ">><<<><")


def _players_table(names: Sequence[str], found: MatchReview) -> str:
    rows = [("player", "decisions", "mistakes", "average loss")]
    for seat, loss in enumerate(found.loss_per_decision):
        marks = [each.is_mistake for each in found.decisions if each.seat == seat]
        average = "-" if loss is None else f"{loss:.2f}"
        rows.append((names[seat], str(len(marks)), str(sum(marks)), average))
    return aligned(rows, "<>>>")
