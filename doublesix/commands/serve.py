"""`doublesix serve`: the site and its workers."""

import argparse
import errno
import socket
from contextlib import suppress

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from doublesix import site
from doublesix.commands import Refused, cores, whole_number
from doublesix.publisher.supervisor import publisher
from doublesix.server.running import Server
from doublesix.worker import supervisor
from tournaments.accounts import users
from tournaments.rooms.replies import Thinkers
from tournaments.rooms.timekeeper import Timekeeper
from tournaments.samples.club import ensure_demo
from tournaments.web import addresses


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--demo", action="store_true", help="add sample leagues, if there are none")
    parser.add_argument("--host", default="127.0.0.1", help="default: this machine alone")
    parser.add_argument(
        "--port", type=whole_number(0, 65535), default=8000, metavar="N", help="default: 8000"
    )
    parser.add_argument(
        "--workers",
        type=whole_number(0, supervisor.MOST_JOBS),
        default=cores(),
        metavar="N",
        help="how many bots' matches to play at once, or 0 for no worker; default: one a core",
    )


def run(args: argparse.Namespace) -> int:
    with _listen(args.host, args.port) as listener:
        site.migrate()
        owner = users.ensure_owner()
        if args.demo:
            ensure_demo(owner)
        site.warm_up()
        web = Server(get_wsgi_application(), args.host)
        address, *others = _addresses(args.host, listener.getsockname()[1])
        with (
            suppress(KeyboardInterrupt),
            publisher(),
            Thinkers(),
            Timekeeper(),
            supervisor.worker(args.workers),
        ):
            print(f"Doublesix is at {address}/")
            if args.host in addresses.EVERY_INTERFACE:
                print("Phones on this network can open that address.", *others, sep=" Or: ")
            if owner.has_usable_password():
                print(f"Sign in as {owner}. Lost the password? doublesix user {owner} --link")
            else:
                print(f"Sign in as its owner (works once): {address}{users.sign_in_path(owner)}")
            print(f"Its data is in {settings.DATA_FOLDER}. Ctrl-C stops it.", flush=True)
            web.run(listener)
    return 0


def _addresses(host: str, port: int) -> list[str]:
    if settings.SITE_URL:
        return [settings.SITE_URL]
    hosts = [f"[{host}]" if ":" in host else host]
    if host in addresses.EVERY_INTERFACE:
        hosts = addresses.on_the_network() or ["127.0.0.1"]
    return [f"http://{each}:{port}" for each in hosts]


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server(
            (host, port), family=family, backlog=1024, dualstack_ipv6=host == "::"
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refused(
                f"Port {port} is in use: is Doublesix running already? Stop that program, or "
                f"choose another port with --port {port + 1} (make run ARGS='--port {port + 1}')."
            ) from error
        raise Refused(f"Cannot listen on {host}:{port}: {error.strerror}") from error
