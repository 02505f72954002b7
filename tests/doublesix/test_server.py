import http.client
import resource
import selectors
import socket
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest

from doublesix import server_loop

LIMITED = """import resource, sys
resource.setrlimit(resource.RLIMIT_NOFILE, {})
from doublesix.cli import main
sys.exit(main())"""


@pytest.fixture
def connect(new_site):
    """Starts a site with the given limits on open files, and opens connections to it."""
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(limits[0], 2048), limits[1]))

    def start(soft, hard, count):
        site = new_site()
        site.launcher = ["-c", LIMITED.format((soft, hard))]
        address = urlsplit(site.serve("--workers", "0").url).netloc
        phones = (http.client.HTTPConnection(address, timeout=60) for _ in range(count))
        return site, [stack.enter_context(closing(phone)) for phone in phones]

    with ExitStack() as stack:
        yield start
    resource.setrlimit(resource.RLIMIT_NOFILE, limits)


def status(phone, path="/healthz"):
    phone.request("GET", path)
    with phone.getresponse() as answer:
        answer.read()
        return answer.status


def test_a_process_that_starts_with_256_files_keeps_1100_connections(connect):
    site, phones = connect(256, 4096, 1100)
    for _ in range(2):  # The second time, a connection that was closed would fail.
        assert {status(phone) for phone in phones} == {200}
    assert site.log == ""


def test_idle_connections_make_room_when_the_limit_cannot_be_raised(connect):
    site, phones = connect(256, 256, 200)
    assert {status(phone) for phone in phones} == {200}
    assert phones[0].sock.recv(1) == b""
    assert "Too many open files" not in site.log


def test_requests_sent_together_are_answered_whole_to_a_reader_who_starts_late(connect):
    _, (phone, other) = connect(256, 4096, 2)
    phone.connect()
    request = b"GET /static/admin/js/vendor/jquery/jquery.js HTTP/1.1\r\nHost: localhost\r\n"
    phone.sock.sendall((request + b"\r\n") * 39 + request + b"Connection: close\r\n\r\n")
    assert status(other) == 200
    with phone.sock.makefile("rb") as answers:
        assert answers.read().count(b"return jQuery;\n} );\n") == 40


def test_the_selector_for_windows_finds_ready_sockets_in_every_batch(monkeypatch):
    monkeypatch.setattr(server_loop, "SELECT_LIMIT", 4)
    with ExitStack() as stack, server_loop.BatchSelector() as selector:
        for number in range(10):
            ours, theirs = map(stack.enter_context, socket.socketpair())
            selector.register(ours, selectors.EVENT_READ, number)
            if number != 5:
                theirs.send(b"x")
        assert {key.data for key, _ in selector.select(60)} == set(range(10)) - {5}
