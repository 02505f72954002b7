"""`doublesix replay`: referee recorded matches."""

import argparse
import json
from functools import partial

from doublesix.commands.record_files import add_options, print_each, title
from engine.records import Record


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a .dom file, or - for stdin")
    add_options(parser)


def run(args: argparse.Namespace) -> int:
    return max(
        print_each(file, _as_json if args.json else partial(_as_text, file), args)
        for file in args.files
    )


def _as_json(record: Record) -> str:
    match = record.match
    result = {
        "game": match.rules.game,
        "players": record.players,
        "hands": [{"end": hand.end, "points": hand.points} for hand in match.hands],
        "scores": match.scores,
        "winner": match.winner,
    }
    return json.dumps(result, ensure_ascii=False)


def _as_text(file: str, record: Record) -> str:
    match, target, lines = record.match, record.match.rules.target, [title(file, record)]
    for number, hand in enumerate(match.hands, start=1):
        lines.append(f"  Hand {number}: {_dashed(hand.points)} ({hand.end})")
    if match.winner is None:
        is_short = target and max(match.scores) < target
        going_on = f"nobody has reached {target} yet" if is_short else "unfinished"
        verdict = "drawn" if match.over else going_on
    else:
        verdict = f"won by {record.side_names[match.winner]}"
    if match.forfeiter is not None:
        verdict += f" ({record.players[match.forfeiter]} forfeited)"
    return "\n".join([*lines, f"  Score: {_dashed(match.scores)}, {verdict}"])


def _dashed(points: list[int]) -> str:
    return (", " if min(points) < 0 else "-").join(map(str, points))
