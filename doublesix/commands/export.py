"""`doublesix export` writes a league's results or records in a form that `import` reads back."""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from analytics.names import clean_name, name_key
from doublesix import site
from doublesix.commands import Refused, WrongCall
from doublesix.commands.printing import print_csv
from tournaments.leagues import manage, privacy
from tournaments.models import Season, Tournament
from tournaments.standings import exports

Named = TypeVar("Named", Season, Tournament)

_FORMATS = ("csv", "xlsx", "dom")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--league", required=True, metavar="NAME")
    part = parser.add_mutually_exclusive_group()
    part.add_argument("--tournament", metavar="NAME", help="only this tournament")
    part.add_argument("--season", metavar="NAME", help="only this season")
    parser.add_argument(
        "--format",
        choices=_FORMATS,
        help="csv or xlsx for results, dom for records (default: the suffix of FILE, or csv)",
    )
    parser.add_argument("--output", type=Path, metavar="FILE", help="default: standard output")


def run(args: argparse.Namespace) -> int:
    suffix = args.output.suffix[1:].lower() if args.output else ""
    format = args.format or (suffix if suffix in _FORMATS else "csv")
    if format == "xlsx" and not args.output and sys.stdout.isatty():
        raise WrongCall("a workbook cannot be shown here: give --output FILE")
    site.migrate()
    scope = _scope(args)
    if format == "dom":
        data = "\n".join(text.rstrip() + "\n" for text in exports.records(scope)).encode()
        if not data:
            print(f"Warning: {scope} has no records.", file=sys.stderr)
    elif format == "xlsx" or args.output:
        data = exports.as_file(exports.results(scope, privacy.EVERYTHING), format)
    else:
        print_csv(*exports.results(scope, privacy.EVERYTHING))
        return 0
    if args.output:
        args.output.write_bytes(data)
    else:
        sys.stdout.buffer.write(data)
    return 0


def _scope(args: argparse.Namespace) -> exports.ExportScope:
    league = manage.league_named(args.league)
    if league is None:
        raise Refused(f'There is no league "{clean_name(args.league)}".')
    if args.tournament is not None:
        return _one(league.tournaments.all(), args.tournament, "tournament")
    return league if args.season is None else _one(league.seasons.all(), args.season, "season")


def _one(among: Iterable[Named], name: str, kind: str) -> Named:
    """Find one by its name, or else by its id."""
    among = list(among)
    found = [each for each in among if name_key(each.name) == name_key(name)]
    found = found or [each for each in among if str(each.pk) == name]
    if len(found) > 1:
        ids = ", ".join(str(each.pk) for each in found)
        raise Refused(f"More than one {kind} has that name. Give its id: {ids}.")
    if not found:
        raise Refused(f'The league has no {kind} "{clean_name(name)}".')
    return found[0]
