"""`doublesix user`: an account, and a way in."""

import argparse

from django.conf import settings
from django.db import transaction

from doublesix import site
from doublesix.commands import Refused
from doublesix.server.presence import Presence
from tournaments.accounts import users


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME")
    parser.add_argument("--organiser", action="store_true", help="let the account start leagues")
    parser.add_argument(
        "--link",
        action="store_true",
        help="instead of a token, print a link that signs in once, to set a password",
    )


def run(args: argparse.Namespace) -> int:
    site.migrate()
    with transaction.atomic():
        user = users.ensure_user(args.name, organiser=args.organiser)
        if not user.is_active:
            raise Refused(
                f"The account {user} is switched off. An owner can change that at /admin/"
            )
    address = settings.SITE_URL or Presence().announced() or "http://127.0.0.1:8000"
    print(address + users.sign_in_path(user) if args.link else users.new_token(user))
    return 0
