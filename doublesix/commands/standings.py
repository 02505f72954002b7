"""`doublesix standings` prints the standings of a results file."""

import argparse
import re
import sys
from dataclasses import replace
from decimal import Decimal
from difflib import get_close_matches
from typing import Any

from analytics.files import ResultsFile
from analytics.knockouts import by_depth
from analytics.names import clean_name, name_key
from analytics.scoring import Scoring
from analytics.standings import side_key, standings
from analytics.tiebreaks import TIEBREAKS
from doublesix.commands import Refused, WrongCall
from doublesix.commands.printing import FORMATS, print_rows
from doublesix.commands.results_file import add_column_arguments, load_results


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="CSV, TSV, xlsx, xls or ods; a match per row")
    parser.add_argument(
        "--points",
        metavar="W,D,L",
        type=_points,
        help="for a win, a draw and a loss (default: 2,1,0)",
    )
    parser.add_argument(
        "--order",
        metavar="KEY,...",
        type=lambda text: tuple(key.strip().lower() for key in text.split(",")),
        help=f"from {', '.join(TIEBREAKS)} (default: {','.join(Scoring.order)})",
    )
    parser.add_argument(
        "--by", choices=("player", "side"), default="player", help="what a row is (default: player)"
    )
    parser.add_argument("--target", metavar="N", type=int, help="the score that wins a match")
    parser.add_argument(
        "--adjust",
        metavar="NAME=POINTS",
        type=_adjustment,
        action="append",
        default=[],
        help="add points, or take them away with a minus; may be repeated",
    )
    parser.add_argument("--format", choices=FORMATS, default="table")
    add_column_arguments(parser)


def run(args: argparse.Namespace) -> int:
    flags = {key: vars(args)[key] for key in ("points", "order", "target")}
    flags = {key: value for key, value in flags.items() if value is not None}
    try:
        Scoring(**flags)
    except ValueError as error:
        raise WrongCall(str(error)) from None
    found = load_results(args.file, args)
    tables = [(name, *_table(part, flags, args)) for name, part in _parts(found, args)]
    if len(tables) == 1:
        print_rows(args.format, *tables[0][1:])
        return 0
    columns = ["tournament", *dict.fromkeys(key for _name, keys, _rows in tables for key in keys)]
    blank = dict.fromkeys(columns, "")
    rows = [blank | row | {"tournament": name} for name, _keys, each in tables for row in each]
    print_rows(args.format, columns, rows)
    return 0


def _parts(found: ResultsFile, args: argparse.Namespace) -> list[tuple[str, ResultsFile]]:
    if args.adjust and len(found.tables) > 1:
        raise Refused("--adjust: this export has several tables. Export one tournament.")
    return found.tables or [("", found)]


def _table(
    found: ResultsFile, flags: dict[str, Any], args: argparse.Namespace
) -> tuple[tuple[str, ...], list[dict[str, str | float]]]:
    scoring = Scoring(**{**(found.export.scoring if found.export else {}), **flags})
    results = found.results_by(args.by)
    if args.target and found.export:
        results = [replace(result, target=None) for result in results]
    has_target = scoring.target or all(result.target for result in results)
    if "effectiveness" in scoring.order and not has_target:
        print("Warning: without --target, effectiveness is the plain difference.", file=sys.stderr)
    table = standings(
        results,
        scoring,
        by=args.by,
        names=found.labels if args.format == "table" else found.names,
        entrants=found.entrants,
        adjustments=_adjustments(args.adjust, found, args.by),
    )
    table = table if "order" in flags else by_depth(table, found.depths)
    return scoring.columns, [row.as_dict() for row in table]


def _number(text: str) -> Decimal:
    text = text.strip().replace("−", "-").replace("–", "-")
    if not re.fullmatch(r"[-+]?(\d{1,6}(\.\d{1,6})?|\.\d{1,6})", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of points, like 3, -2 or 0.5")
    return Decimal(text)


def _points(text: str) -> tuple[float, ...]:
    return tuple(float(_number(part)) for part in text.split(","))


def _adjustment(text: str) -> tuple[str, Decimal]:
    name, _, points = text.rpartition("=")
    if not name.strip():
        raise argparse.ArgumentTypeError(f"{text!r} is not NAME=POINTS, like Ana=-2")
    return name, _number(points)


def _adjustments(
    asked: list[tuple[str, Decimal]], found: ResultsFile, by: str
) -> dict[str, Decimal]:
    """Add up the points by each name's key. A pair may be named in either order."""
    if not asked:
        return found.adjustments
    sides = {side.players for result in found.results_by(by) for side in result.sides}
    sides.update(found.entrants)
    entrants = sides if by == "side" else {(player,) for side in sides for player in side}
    names = sorted({side_key(entrant) for entrant in entrants})
    known = {_in_any_order(name): name for name in names} | {name_key(n): n for n in names}
    totals = dict(found.adjustments)
    for name, points in asked:
        key = known.get(name_key(name)) or known.get(_in_any_order(name))
        if key is None:
            nearest = get_close_matches(name_key(name), known, n=1, cutoff=0.5)
            hint = f' The nearest is "{known[nearest[0]]}".' if nearest else ""
            raise Refused(f'--adjust: "{clean_name(name)}" is not in the table.{hint}')
        totals[key] = totals.get(key, 0) + points
    return totals


def _in_any_order(name: str) -> str:
    return side_key(map(name_key, name.split("+")))
