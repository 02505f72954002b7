"""`doublesix serve`: the site and its workers."""

import argparse
import os
import socket
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connections

from doublesix import browser, site
from doublesix.backing_up import backing_up
from doublesix.commands import cores, whole_number
from doublesix.publisher.supervisor import publisher
from doublesix.server import listening, restarts
from doublesix.server.presence import Presence
from doublesix.server.running import Server
from doublesix.worker import supervisor
from tournaments.accounts import users
from tournaments.models import User
from tournaments.owner import controls, preferences
from tournaments.rooms.replies import Thinkers
from tournaments.rooms.timekeeper import Timekeeper
from tournaments.samples.club import ensure_demo
from tournaments.web import addresses


class _Named(argparse.Action):
    """Stores a value, and notes that it was named, which counts even if it is the default."""

    def __call__(self, _parser: object, args: argparse.Namespace, value: object, *_: Any) -> None:
        setattr(args, self.dest, value)
        args.named |= {self.dest}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(named=frozenset())
    parser.add_argument("--demo", action="store_true", help="add sample leagues, if there are none")
    parser.add_argument(
        "--host",
        action=_Named,
        default=listening.THIS_MACHINE,
        help="default: this machine alone, unless the owner's page lets phones connect",
    )
    parser.add_argument(
        "--port",
        action=_Named,
        type=whole_number(0, 65535),
        default=listening.USUAL_PORT,
        metavar="N",
        help="default: 8000",
    )
    parser.add_argument(
        "--workers",
        type=whole_number(0, supervisor.MOST_JOBS),
        default=cores(),
        metavar="N",
        help="how many bots' matches to play at once, or 0 for no worker; default: one a core",
    )
    parser.add_argument(
        "--open",
        action="store_true",
        help="find this data folder's running site, or start it on a free port, "
        "and open a browser signed in as its owner",
    )
    parser.add_argument("--no-browser", action="store_true", help="with --open, open no browser")


def run(args: argparse.Namespace) -> int:
    if restarts.needs_a_parent():
        return restarts.be_the_parent()
    presence = Presence()
    with presence.kept():
        if args.open and (address := presence.find_another()):
            _open_the_running_site(args, address)
            return 0
        is_host_fixed = "host" in args.named or bool(settings.SITE_URL)
        is_open = not is_host_fixed and preferences.read().phones_may_connect
        host = listening.THE_NETWORK if is_open else args.host
        if is_open and not os.environ.get("DOUBLESIX_BOTS", "").strip():
            # Letting a pub's Wi-Fi read the tables is no invitation to run code on this laptop.
            settings.WHO_SUBMITS_BOTS = "organisers"
        with _listen(args, host) as listener:
            port = listener.getsockname()[1]
            controls.serving = controls.Serving(host, port, is_host_fixed)
            restarts.stop_with_the_parent()
            wish = _serve(args, listener, controls.serving, presence)
        browser.tidy()
        if wish is controls.Wish.RESTART:
            connections.close_all()
            restarts.start_again(port)
        elif wish is controls.Wish.STOP:
            print("Doublesix has stopped.")
    return 0


def _serve(
    args: argparse.Namespace, listener: socket.socket, serving: controls.Serving, presence: Presence
) -> controls.Wish | None:
    """Serve until a page asks for something, and return that, or until Ctrl-C."""
    site.migrate()
    owner = users.ensure_owner()
    controls.opened_as = owner.username if args.open else None
    if args.demo and restarts.former_port() is None:
        ensure_demo(owner)
    site.warm_up()
    web = Server(get_wsgi_application(), serving.host)
    here = listening.address_here(serving.host, serving.port)
    with suppress(KeyboardInterrupt):
        with backing_up(), publisher(), Thinkers(), Timekeeper(), supervisor.worker(args.workers):
            presence.announce(here)
            _print_banner(serving, owner)
            if serving.port != restarts.former_port():  # Otherwise the open page comes back.
                _open_browser(args, here, owner)
            try:
                web.run(listener)
            finally:
                presence.withdraw()
        return controls.asked()
    return None


def _listen(args: argparse.Namespace, host: str) -> socket.socket:
    port = restarts.former_port() or args.port
    # Whatever answers at DOUBLESIX_URL expects the site on the usual port.
    if args.open and "port" not in args.named and not settings.SITE_URL:
        return listening.on_a_free_port(host, port)
    return listening.on(host, port)


def _open_the_running_site(args: argparse.Namespace, address: str) -> None:
    owner = users.ensure_owner()
    print(f"Doublesix is running already, at {address}/")
    if args.named:
        print(f"To give it another host or port, first stop it at {address}/owner/")
    _print_the_way_in(address, owner)
    _open_browser(args, address, owner)


def _open_browser(args: argparse.Namespace, address: str, owner: User) -> None:
    if args.open and not args.no_browser:
        path = f"{users.sign_in_path(owner)}?opened" if owner.is_active else "/"
        browser.show(address + path)


def _print_banner(serving: controls.Serving, owner: User) -> None:
    address, *others = listening.addresses_for_others(serving.host, serving.port)
    print(f"Doublesix is at {address}/")
    if serving.host in addresses.EVERY_INTERFACE:
        print("Phones on this network can open that address.", *others, sep=" Or: ")
    _print_the_way_in(address, owner)
    print(f"Its data is in {settings.DATA_FOLDER}. Ctrl-C stops it.", flush=True)


def _print_the_way_in(address: str, owner: User) -> None:
    if not owner.is_active:
        print("Every owner's account is switched off. Make a new one: doublesix createsuperuser")
    elif owner.has_usable_password():
        print(f"Sign in as {owner}. Lost the password? doublesix user {owner} --link")
    else:
        print(f"Sign in as its owner (works once): {address}{users.sign_in_path(owner)}")
