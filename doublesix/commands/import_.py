"""`doublesix import` stores a file of results or records in a league."""

import argparse
import gc
import shlex
import sys
from functools import partial
from pathlib import Path

from django.db import transaction

from doublesix import site
from doublesix.commands import Refused
from doublesix.commands.results_file import add_column_arguments, load_results
from engine.records import MAX_BYTES
from tournaments import labels
from tournaments.errors import Invalid
from tournaments.imports import batches, importing
from tournaments.imports.partner_marks import read_for_league
from tournaments.leagues import manage
from tournaments.models import League


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="results, or records (.dom)")
    parser.add_argument("--league", required=True, metavar="NAME", help="made if it is new")
    parser.add_argument(
        "--public", action="store_true", help="let anyone read a new league (default: private)"
    )
    parser.add_argument(
        "--tournament", metavar="NAME", help="default: the file's name, or those in an export"
    )
    parser.add_argument("--season", metavar="NAME", help="made if it is new")
    parser.add_argument("--game", choices=labels.games(), help="not needed for records")
    parser.add_argument("--dry-run", action="store_true", help="only say what would change")
    parser.add_argument(
        "--replace", action="store_true", help="go on even if no earlier match is in the file"
    )
    parser.add_argument(
        "--skip-repeats", action="store_true", help="leave out matches that the league already has"
    )
    add_column_arguments(parser)


def run(args: argparse.Namespace) -> int:
    gc.disable()  # Rows form no reference cycles, and the collector takes a fifth of the time.
    site.migrate()
    batch = _read(args, manage.league_named(args.league))
    with transaction.atomic():
        known = manage.league_named(args.league)
        if known and args.public and not known.is_public:
            raise Refused(
                f"“{known}” is private, and --public is only for a new league. "
                "Leave it out, or make the league public under its Settings."
            )
        league = known or manage.create_league(args.league, None, is_public=args.public)
        if args.dry_run:
            report = importing.preview(league, batch, skip_repeats=args.skip_repeats)
        else:
            report = importing.store(
                league, batch, replace=args.replace, skip_repeats=args.skip_repeats
            )
        transaction.set_rollback(args.dry_run)
    for warning in report.warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    if advice := _advice(report, args):
        print(advice, file=sys.stderr)
    if not known:
        print(_about_new_league(league, args))
    for changes in report.changes:
        penalties = f" Penalties: {len(changes.penalties)} added, {len(changes.lifted)} lifted."
        print(
            f"{'Would import' if args.dry_run else 'Imported'} into {league} / "
            f"{changes.tournament or changes.part.event.name}: "
            f"{', '.join(f'{count} {kind}' for kind, count in changes.counts.items())}."
            f"{penalties if changes.penalties or changes.lifted else ''}"
        )
    if not args.dry_run:
        print(f"The league's page is {league.get_absolute_url()}")
    return 0


def _about_new_league(league: League, args: argparse.Namespace) -> str:
    made = "Would make" if args.dry_run else "Made"
    if league.is_public:
        return f"{made} a new league, “{league}”. It is public: anyone can read it."
    remedy = "give --public" if args.dry_run else "tick Public under its Settings"
    return (
        f"{made} a new league, “{league}”. It is private: only the site's owner and those who are "
        f"invited can read it. To publish it, {remedy}."
    )


def _advice(report: importing.ImportReport, args: argparse.Namespace) -> str:
    """Say how to count each match once."""
    if earlier := report.overlap.earlier:
        flag = f"--tournament {shlex.quote(earlier.name)}"
        advice = f"This looks like a copy of the file in “{earlier}”. To update that, give {flag}."
    elif report.overlap.repeats and not args.skip_repeats:
        advice = "To leave out the matches that the league already has, give --skip-repeats."
    else:
        return ""
    if args.dry_run or not report.counts["added"]:
        return advice
    if earlier:
        return f"{advice} First remove the new tournament, on its page."
    return f"{advice} First void those just added, or remove their tournament, on the site."


def _read(args: argparse.Namespace, league: League | None) -> batches.Batch:
    to = batches.Destination(args.tournament or "", args.season or "", args.game or "")
    try:
        if not batches.holds_records(args.file.name):
            found = load_results(args.file, args, partial(read_for_league, league, to=to))
            return batches.from_results(found, args.file.name, to)
        with args.file.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        return batches.from_record_file(data, args.file.name, to, args.encoding)
    except Invalid as error:
        raise Refused(f"{args.file}: {error}") from error
