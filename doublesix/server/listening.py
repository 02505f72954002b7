"""The socket that the site listens on, and the addresses that lead to it."""

import errno
import socket
from contextlib import suppress

from django.conf import settings

from doublesix.commands import Refused
from tournaments.web import addresses

THIS_MACHINE = "127.0.0.1"
THE_NETWORK = "0.0.0.0"
USUAL_PORT = 8000
_PORTS_TO_TRY = 20


def on(host: str, port: int) -> socket.socket:
    try:
        return _listen(host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refused(
                f"Port {port} is in use: is Doublesix running already? Stop that program, or "
                f"choose another port with --port {port + 1} (make run ARGS='--port {port + 1}')."
            ) from error
        raise Refused(f"Cannot listen on {host}:{port}: {error.strerror}") from error


def on_a_free_port(host: str, first: int) -> socket.socket:
    """Try the ports in order, so that bookmarks and printed codes still work next week."""
    for port in range(first, min(first + _PORTS_TO_TRY, 65536)):
        with suppress(OSError):
            return _listen(host, port)
    return on(host, 0)


def _listen(host: str, port: int) -> socket.socket:
    if host == THE_NETWORK:
        # Windows and macOS would share the port with a program that has it for this machine
        # alone, and that program would get the owner's visits.
        socket.create_server((THIS_MACHINE, port)).close()
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server(
        (host, port), family=family, backlog=1024, dualstack_ipv6=host == "::"
    )


def address_here(host: str, port: int) -> str:
    """Return the site's address for a browser on this machine."""
    if host in addresses.EVERY_INTERFACE:
        host = THIS_MACHINE
    return settings.SITE_URL or f"http://{f'[{host}]' if ':' in host else host}:{port}"


def addresses_for_others(host: str, port: int) -> list[str]:
    """List the site's addresses, starting with the one that a phone most likely needs."""
    is_open = host in addresses.EVERY_INTERFACE and not settings.SITE_URL
    hosts = addresses.on_the_network() if is_open else []
    return [address_here(each, port) for each in hosts or [host]]
