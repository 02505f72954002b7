"""The `doublesix` command. Only the command asked for is imported, so that it starts quickly."""

import argparse
import io
import keyword
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from doublesix.commands import Refused, WrongCall
from tournaments.errors import in_words

FILE_COMMANDS = {
    "replay": "Referee recorded matches",
    "play": "Play bots against each other",
    "ask": "Run a bot on one position of a recorded match",
    "review": "Say what each decision of a recorded match cost",
    "standings": "Make a table from a results file",
    "ratings": "Rate the players in a results file",
}
SITE_COMMANDS = {
    "serve": "Run the site and its workers",
    "worker": "Run workers alone",
    "user": "Create an account if it is new, and print a new API token",
    "backup": "Write the whole site to one file",
    "restore": "Fill an empty site from a backup",
    "doctor": "Say what works here: database, broker, workers and confinement",
    "import": "Store a file of results or records in a league",
    "export": "Write out a league's results or records",
    "publish": "Write a public league as plain files, for any web host",
}
COMMANDS = FILE_COMMANDS | SITE_COMMANDS
DJANGO_COMMANDS = {
    "changepassword",
    "check",
    "compilemessages",
    "createsuperuser",
    "makemessages",
    "makemigrations",
    "migrate",
    "shell",
    "showmigrations",
}
_NEED_NO_DATABASE = {"check", "compilemessages", "makemessages", "makemigrations"}


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status: 0, 1 for input refused, 2 for a wrong call."""
    argv = sys.argv[1:] if argv is None else argv
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status = _run(argv)
        sys.stdout.flush()
    except Refused as refusal:
        print(refusal, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has gone, as with `| head`; Python would complain again when it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        print(in_words(error), file=sys.stderr)
        return 1
    return status


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_given: object) -> None:
        from importlib.metadata import version  # This import is slow, and seldom needed.

        print(f"doublesix {version('doublesix')}")
        parser.exit()


def _run(argv: Sequence[str]) -> int:
    name = argv[0] if argv else ""
    if name not in SITE_COMMANDS and name not in DJANGO_COMMANDS:
        return _run_ours(name, argv)
    from django.core.management import execute_from_command_line

    from doublesix import site

    site.set_up()
    with site.plain_refusals():
        if name in SITE_COMMANDS:
            return _run_ours(name, argv)
        if name not in _NEED_NO_DATABASE:
            from tournaments.backups import upgrades

            upgrades.refuse_later_database()
        execute_from_command_line(["doublesix", *argv])
        return 0


def _run_ours(name: str, argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="doublesix", description="Dominoes leagues, bot tournaments and rankings."
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    parsers = {
        name: commands.add_parser(name, help=summary, description=f"{summary}.")
        for name, summary in COMMANDS.items()
    }
    if name not in COMMANDS:
        parser.parse_args(argv)  # Exits with the help, or with what is wrong.
    module = f"{name}_" if keyword.iskeyword(name) else name
    command = import_module(f"doublesix.commands.{module}")
    command.add_arguments(parsers[name])
    try:
        return int(command.run(parsers[name].parse_intermixed_args(argv[1:])))
    except WrongCall as error:
        parsers[name].error(str(error))
