"""`doublesix import` stores a file of results or records in a league."""

import argparse
import gc
import sys
from collections.abc import Iterator
from pathlib import Path

from analytics.files import ResultsFileError
from doublesix import site
from doublesix.commands import Refused, results_file
from doublesix.commands.asking import add_answer_arguments, answering
from tournaments import labels
from tournaments.errors import Invalid
from tournaments.imports import batches, importing, plans
from tournaments.imports.changes import Policy
from tournaments.imports.previews import Preview, add_report
from tournaments.imports.sources import LeagueReader
from tournaments.leagues import hidden, manage
from tournaments.models import League


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="results, or records (.dom)")
    parser.add_argument("--league", required=True, metavar="NAME", help="made if it is new")
    parser.add_argument(
        "--public", action="store_true", help="let anyone read a new league (default: private)"
    )
    parser.add_argument(
        "--tournament",
        metavar="NAME",
        help="default: the one with these matches, or the file's name",
    )
    parser.add_argument("--season", metavar="NAME", help="made if it is new")
    parser.add_argument("--game", choices=labels.games(), help="not needed for records")
    parser.add_argument("--dry-run", action="store_true", help="only say what would change")
    parser.add_argument(
        "--replace", action="store_true", help="remove the matches that are no longer in the file"
    )
    parser.add_argument(
        "--overwrite",
        action="store_true",
        help="take the file's version where the site changed too",
    )
    parser.add_argument(
        "--skip-repeats",
        action=argparse.BooleanOptionalAction,
        default=True,
        help="leave out the matches that the league already has, as is done by default",
    )
    parser.add_argument("--fresh", action="store_true", help="ignore how earlier files were read")
    results_file.add_column_arguments(parser)
    add_answer_arguments(parser)


def run(args: argparse.Namespace) -> int:
    gc.disable()  # Rows form no reference cycles, and the collector takes a fifth of the time.
    site.migrate()
    known = manage.league_named(args.league)
    if known and args.public and not known.is_public:
        raise Refused(
            f"“{known}” is private, and --public is only for a new league. "
            "Leave it out, or make the league public under its Settings."
        )
    batch = answering(lambda: _read(args, known), args)
    policy = Policy(args.replace, args.overwrite, skip_repeats=args.skip_repeats)
    if args.dry_run:
        with hidden.staging() as empty_league:
            league = known or empty_league()
            report = answering(lambda: plans.plan(league, batch, policy), args)
    else:
        league = known or manage.create_league(args.league, None, is_public=args.public)
        try:
            report = answering(lambda: importing.store(league, batch, None, policy), args)
        except BaseException:
            if not (known or league.tournaments.exists()):
                manage.delete_league(league)
            raise
    for line in _remarks(report, policy):
        print(line, file=sys.stderr)
    if not known:
        print(_about_new_league(args))
    for changes in report.changes:
        added, _absent, lifted = changes.penalty_counts
        penalties = f" Penalties: {added} added, {lifted} lifted."
        print(
            f"{'Would import' if args.dry_run else 'Imported'} into {known or args.league} / "
            f"{changes.tournament or changes.part.event.name}: "
            f"{', '.join(f'{count} {kind}' for kind, count in changes.counts.items())}."
            f"{penalties if added or lifted else ''}"
        )
    if not args.dry_run:
        print(f"The league's page is {league.get_absolute_url()}")
    return 0


def _about_new_league(args: argparse.Namespace) -> str:
    made = f"{'Would make' if args.dry_run else 'Made'} a new league, “{args.league}”."
    if args.public:
        return f"{made} It is public: anyone can read it."
    remedy = "give --public" if args.dry_run else "tick Public under its Settings"
    return (
        f"{made} It is private: only the site's owner and those who are invited can read it. "
        f"To publish it, {remedy}."
    )


def _remarks(report: plans.ImportReport, policy: Policy) -> Iterator[str]:
    """List what the import leaves as it is, with the flag that would change it."""
    preview = Preview()
    add_report(preview, report)
    yield from (f"Warning: {warning}" for warning in preview.warnings)
    if preview.repeats and policy.skip_repeats:
        yield "If they are other matches, give --no-skip-repeats."
    if preview.conflicts and not policy.overwrite:
        yield f"Changed both on the site and in the file: {preview.conflict_count}."
        yield from (f"  {each}" for each in preview.conflicts)
        yield "Where they differ, the site's version stands. To take the file's, give --overwrite."
    if kept := preview.absent_count - report.counts["removed"]:
        yield f"Imported before, and not in this file: {kept}."
        yield from (f"  {each}" for each in preview.absent if each.is_edited or not policy.replace)
        flags = "--replace --overwrite" if policy.replace else "--replace"
        yield f"They stay. To remove them, give {flags}."
    if (kept := preview.penalties_absent) and not policy.replace:
        yield f"Penalties not in this file: {kept}. To lift them, give --replace."


def _read(args: argparse.Namespace, league: League | None) -> batches.Batch:
    to = batches.Destination(args.tournament or "", args.season or "", args.game or "")
    data, name = results_file.bytes_of(args.file), args.file.name
    try:
        if batches.holds_records(name):
            return batches.from_record_file(data, name, to, args.encoding)
        reader = LeagueReader(league, data, name, results_file.columns_from(args), to)
        found, batch = reader.read(fresh=args.fresh)
    except Invalid as error:
        raise Refused(f"{args.file}: {error}") from error
    except ResultsFileError as error:
        raise Refused(str(error)) from None
    results_file.print_notes(found)
    return batch
