"""`doublesix import`: a file of results or records into a league."""

import argparse
from pathlib import Path

from django.db import transaction

from doublesix import site
from doublesix.commands import Refused
from doublesix.commands.results_file import add_column_arguments, load_results
from engine.errors import RecordError
from engine.records import MAX_BYTES, decode
from tournaments import games, labels
from tournaments.errors import Invalid
from tournaments.services import import_rows, leagues
from tournaments.services.imports import store_rows


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="results, or records (.dom)")
    parser.add_argument("--league", required=True, metavar="NAME", help="made if it is new")
    parser.add_argument("--tournament", metavar="NAME", help="default: the file's name")
    parser.add_argument(
        "--game", choices=labels.games(), default=games.OTHER, help="records say their own"
    )
    parser.add_argument("--dry-run", action="store_true", help="only say what would change")
    parser.add_argument(
        "--replace", action="store_true", help="go on even if no earlier match is in the file"
    )
    add_column_arguments(parser)


def run(args: argparse.Namespace) -> int:
    rows = _read(args)
    site.migrate()
    with transaction.atomic():
        league = leagues.named(args.league) or leagues.create_league(args.league, None)
        changes = store_rows(
            league,
            args.tournament or args.file.stem,
            rows,
            source=args.file.name,
            preview=args.dry_run,
            replace=args.replace,
        )
        transaction.set_rollback(args.dry_run)
    print(
        f"{'Would import' if args.dry_run else 'Imported'} into {league} / {changes.tournament}: "
        f"{len(changes.added)} added, {len(changes.changed)} changed, "
        f"{len(changes.removed)} removed, {changes.unchanged} unchanged."
    )
    if not args.dry_run:
        print(f"The league's page is {league.get_absolute_url()}")
    return 0


def _read(args: argparse.Namespace) -> list[import_rows.Row]:
    if args.file.suffix.lower() != ".dom":
        return import_rows.from_results(load_results(args.file, args), args.game)
    try:
        with args.file.open("rb") as file:
            return import_rows.from_records(decode(file.read(MAX_BYTES + 1)))
    except (Invalid, RecordError) as error:
        raise Refused(f"{args.file}: {error}") from error
