"""Slow, greedy and ill-formed clients, none of which may hold up anybody else."""

import json
import select
from contextlib import suppress

import pytest

from doublesix.server.messages import Request
from tests.phones import is_cut
from tests.programs import wait_for

SCRIPT = b"GET /static/doublesix/vendor/plotly-cartesian.min.js HTTP/1.1\r\nHost: localhost\r\n\r\n"
HALF_A_HEAD = b"GET / HTTP/1.1\r\nHost: loc"
HALF_A_BODY = b"POST /sign-in/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100\r\n\r\nuser"


def files(soft, hard):
    return f"resource.setrlimit(resource.RLIMIT_NOFILE, ({soft}, {hard}))"


def status(phone, path="/healthz"):
    phone.request("GET", path)
    with phone.getresponse() as answer:
        answer.read()
        return answer.status


def assert_it_works(site, phones):
    pk = site.start_tournament(entrants=["Ana", "Ben"])
    site.api("PUT", f"/matches/{site.matches(pk)[0]['id']}/result", {"scores": [137, 0]})
    assert b">137<" in phones.get(f"/tournaments/{pk}/").body
    assert phones.get("/healthz").status == 200


def test_clients_that_read_nothing_or_send_half_a_request_hold_up_nobody(start):
    site, phones = start(files(256, 10_240))
    for _ in range(3):
        phones.raw(SCRIPT * 30)
    assert_it_works(site, phones)
    for half in [HALF_A_HEAD, HALF_A_BODY] * 2600:
        phones.raw(half)
    assert_it_works(site, phones)


def test_at_the_limit_the_address_with_the_most_connections_makes_room(start):
    site, phones = start(files(400, 400))
    neighbour = phones.connect("127.0.0.2")
    assert status(neighbour) == 200
    halves = [phones.raw(HALF_A_HEAD) for _ in range(600)]
    assert_it_works(site, phones)
    assert is_cut(halves[0])
    assert status(neighbour) == 200


def test_a_client_that_makes_no_progress_is_cut(start):
    _, phones = start("connections.PATIENCE = 1")
    silent, dripping = [phones.raw(b""), phones.raw(HALF_A_BODY)], phones.raw(HALF_A_HEAD)
    with suppress(ConnectionError):
        wait_for(lambda: dripping.send(b"a") and select.select([dripping], [], [], 0)[0])
    assert all(map(is_cut, [dripping, *silent]))


def test_requests_sent_together_are_answered_whole_to_a_reader_who_starts_late(start):
    _, phones = start()
    request = b"GET /static/admin/js/vendor/jquery/jquery.js HTTP/1.1\r\nHost: localhost\r\n"
    late = phones.raw((request + b"\r\n") * 39 + request + b"Connection: close\r\n\r\n")
    assert phones.get("/healthz").status == 200
    with late.makefile("rb") as answers:
        assert answers.read().count(b"return jQuery;\n} );\n") == 40


def test_what_is_past_a_limit_is_refused_before_it_is_read(start):
    site, phones = start("application.LARGEST_BODY = 500_000")
    declared = phones.ask("POST", "/api/v1/bots", Content_Length="900000000")
    assert declared.status == 413
    assert json.loads(declared.body) == {"detail": "The request is too large."}
    in_chunks = phones.ask("POST", "/sign-in/", iter([b"a" * 100_000] * 6))
    assert in_chunks.status == 413
    assert b"demasiado grande" in in_chunks.body
    for endless in (HALF_A_HEAD + b"a" * 70_000, b"GET /healthz HTTP/1.1\r\n\r\n" * 500):
        assert is_cut(phones.raw(endless))
    assert_it_works(site, phones)


def test_odd_but_lawful_requests_reach_django_as_they_were_meant(start):
    site, phones = start()
    token = {"Authorization": f"Bearer {site.token()}", "Content_Type": "application/json"}
    made = phones.ask("POST", "/api/v1/leagues", iter([b'{"name": ', b'"In chunks"}']), **token)
    assert json.loads(made.body)["slug"] == "in-chunks"
    head, whole = phones.ask("HEAD", "/"), phones.get("/")
    assert (head.body, int(head.headers["Content-Length"])) == (b"", len(whole.body))


def test_an_address_may_have_only_so_many_bytes_on_their_way(start):
    _, phones = start("application.HELD_FOR_AN_ADDRESS = 1_000_000")
    head = b"POST /record/taps/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000000\r\n\r\n"
    stalled, upload = [], ("POST", "/record/taps/", b"a" * 600_000)

    def is_refused():
        stalled.append(phones.raw(head + b"a" * 200_000))
        return phones.ask(*upload).status == 503

    wait_for(is_refused)
    assert phones.ask(*upload, address="127.0.0.2").status == 422
    for each in stalled:
        each.close()
    wait_for(lambda: phones.ask(*upload).status == 422)


@pytest.mark.parametrize(
    ("proxies", "forwarded", "address"),
    [
        (0, "203.0.113.7", "127.0.0.1"),
        (1, "198.51.100.1, 203.0.113.7", "203.0.113.7"),
        (2, "198.51.100.1, 203.0.113.7:4711, 10.0.0.1", "203.0.113.7"),
        (1, "[2001:db8:1:2:3:4:5:6]:4711", "2001:db8:1:2::"),
        (1, "::ffff:203.0.113.7", "203.0.113.7"),
        (1, "unknown", "127.0.0.1"),
    ],
)
def test_a_visitor_cannot_choose_their_own_address(settings, proxies, forwarded, address):
    settings.PROXIES = proxies
    headers = [(b"x-forwarded-for", forwarded.encode()), (b"x_forwarded_for", b"192.0.2.1")]
    scope = {"method": "GET", "path": "/", "query_string": b"", "client": ("127.0.0.1", 1)}
    assert Request.of(scope | {"headers": headers}).address == address


def test_ctrl_c_does_not_wait_for_streams_or_slow_clients(start):
    site, phones = start()
    phones.raw(HALF_A_BODY)
    phones.raw(SCRIPT * 30)
    events = phones.stream("/")
    next(events)
    site.stop()
    assert site.server.returncode == 0
