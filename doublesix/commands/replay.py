"""`doublesix replay`: referee recorded matches."""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from engine.errors import RecordError
from engine.records import MAX_BYTES, Record, decode, read_records


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a .dom file, or - for stdin")
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each match")


def run(args: argparse.Namespace) -> int:
    status = 0
    for file in args.files:
        for record in _records_in(file):
            if isinstance(record, Record):
                print(_as_json(record) if args.json else _as_text(file, record))
                continue
            status = 1
            if isinstance(record, OSError):
                print(f"{file}: {record.strerror}", file=sys.stderr)
            elif args.json:
                print(json.dumps({"error": record.message, "line": record.line}))
            else:
                print(f"{file}:{record.line}: {record.message}", file=sys.stderr)
    return status


def _records_in(file: str) -> Iterator[Record | RecordError | OSError]:
    try:
        if file == "-":
            text = decode(sys.stdin.buffer.read(MAX_BYTES + 1))
        else:
            with Path(file).open("rb") as stream:
                text = decode(stream.read(MAX_BYTES + 1))
    except (OSError, RecordError) as error:
        yield error
    else:
        yield from read_records(text)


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
    match = record.match
    sides = [" + ".join(record.players[seat] for seat in side) for side in match.rules.sides]
    lines = [f"{file}:{record.line}: {match.rules.game}, {' v '.join(sides)}"]
    for number, hand in enumerate(match.hands, start=1):
        lines.append(f"  Hand {number}: {_dashed(hand.points)} ({hand.end})")
    if match.winner is None:
        verdict = "drawn" if match.over else f"nobody has reached {match.rules.target} yet"
    else:
        verdict = f"won by {sides[match.winner]}"
    if match.forfeiter is not None:
        verdict += f" ({record.players[match.forfeiter]} forfeited)"
    return "\n".join([*lines, f"  Score: {_dashed(match.scores)}, {verdict}"])


def _dashed(points: list[int]) -> str:
    return "-".join(map(str, points))
