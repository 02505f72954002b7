"""The web server: Waitress, with room for a hall of phones that keep their connections open."""

import socket
from typing import Any
from wsgiref.types import WSGIApplication

import waitress
from django.conf import settings

from doublesix import open_files
from doublesix.server_lanes import THREADS, Lanes
from doublesix.server_loop import Loop


def create(application: WSGIApplication, listener: socket.socket, host: str) -> Loop:
    """Make a server for the listening socket. Its `run` serves until Ctrl-C."""
    # Each thread may hold two files of the database, and each connection a file that it sends.
    connections = max((open_files.raise_limit() - 2 * sum(THREADS.values()) - 32) // 2, 16)
    sockets: dict[int, Any] = {}
    server = waitress.create_server(
        application,
        map=sockets,
        sockets=[listener],
        _dispatcher=Lanes(),
        connection_limit=connections,
        backlog=4096,
        max_request_body_size=110_000_000,
        ident="",
        server_name=host,
        **_proxies(),
    )
    return Loop(server, sockets)


def _proxies() -> dict[str, object]:
    if not settings.PROXIES:
        return {}
    return {
        "trusted_proxy": "*",
        "trusted_proxy_count": settings.PROXIES,
        "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
    }
