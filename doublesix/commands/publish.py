"""`doublesix publish` writes a public league as plain files."""

import argparse
from pathlib import Path

from django.conf import settings

from analytics.names import clean_name
from doublesix import site
from doublesix.commands import Refused
from doublesix.commands.asking import add_answer_arguments, answering
from tournaments.leagues import manage
from tournaments.publishing import backup_files
from tournaments.publishing.folders import FRONT_PAGE, LIST
from tournaments.publishing.web import publisher


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--league", required=True, metavar="NAME")
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="it is made if it is new")
    parser.add_argument(
        "--language", choices=list(dict(settings.LANGUAGES)), help="default: the league's own"
    )
    add_answer_arguments(parser)


def run(args: argparse.Namespace) -> int:
    site.migrate()
    league = manage.league_named(args.league)
    if league is None:
        raise Refused(f'There is no league "{clean_name(args.league)}".')
    if not (args.folder / LIST).exists():  # A script is asked only the first time.
        answering(lambda: backup_files.confirm_any_above(args.folder), args)
    site.warm_up()
    changes = publisher.to_folder(league, args.folder, args.language).changes
    print(f"Published {league}. Open {args.folder / FRONT_PAGE}")
    print(f"Files: {changes.files:,}. Written: {changes.written:,}. Removed: {changes.removed:,}.")
    return 0
