"""Kept pages and streams, on two web processes: both keep up, and neither outlasts access."""

import gzip
import json
import re
import signal
from itertools import islice

import pytest

from tests.rooms import Guest
from tests.tournaments.club import names


@pytest.fixture
def hall(start):
    """The site, on which everything is written, and phones that read from another process."""
    site, near = start()
    _, phones = start(DOUBLESIX_DATA=site.env["DOUBLESIX_DATA"])
    pk = site.start_tournament(entrants=names(4), format="swiss")
    site.owner = near.sign_in(site.run("user", "owner", "--link").stdout.strip())
    site.event, site.pk = f"/tournaments/{pk}/", pk
    site.codes = re.findall(
        r"/t/[\w-]+/", near.get(f"{site.event}print/cards/", Cookie=site.owner).body.decode()
    )
    token = re.search(r"csrftoken=(\w+)", site.owner)[1]
    proof = {"Cookie": site.owner, "X_CSRFToken": token}
    proof["Content_Type"] = "application/x-www-form-urlencoded"
    site.post = lambda path, form="": near.ask("POST", path, form, **proof)
    return site, phones


def score(site, match, scores=(100, 0)):
    site.api("PUT", f"/matches/{match['id']}/result", {"scores": scores})


def test_a_kept_page_follows_each_write_and_each_readers_language(hall):
    site, phones = hall
    for points, match in zip((137, 138), site.matches(site.pk), strict=True):
        assert f">{points}<".encode() not in phones.get(site.event).body
        score(site, match, [points, 0])
        assert f">{points}<".encode() in phones.get(site.event).body
    for _ in range(2):
        assert b"Round 1" in phones.get(site.event, Accept_Language="fr, en").body
        assert b"Ronda 1" in phones.get(site.event, Accept_Language="es-CU").body
        assert b"Ronda 1" in phones.get(site.event, Cookie="django_language=es").body
        assert b"Round 1" in gzip.decompress(phones.get(site.event, Accept_Encoding="gzip").body)
        assert b">owner<" in phones.get(site.event, Cookie=site.owner).body
        assert b">owner<" not in phones.get(site.event).body
        assert phones.get(site.event, Signed_In="yes").status == 401


def test_a_header_that_only_django_would_read_cannot_spoil_a_kept_page(hall):
    site, phones = hall
    odd = f"GET {site.event} HTTP/1.1\r\nHost: 127.0.0.1:{phones.port}\r\nSeen_Revision: *\r\n\r\n"
    assert phones.raw(odd.encode()).recv(12) == b"HTTP/1.1 200"
    assert phones.get(site.event).status == 200


def test_nothing_reaches_somebody_who_may_no_longer_see_it(hall):
    site, phones = hall
    public = ["/leagues/club/", site.event, f"{site.event}seats/"]
    by_code, desk = [site.codes[0], f"{site.codes[0]}seats/"], f"{site.event}desk/"

    def follow(paths, **headers):
        events = phones.stream(*paths, **headers)
        first = dict(islice(events, len(paths)))
        assert all(first[path] for path in paths)
        assert {phones.get(path, **headers).status for path in paths * 2} == {200}
        return events

    def assert_closed(paths, events):
        assert {phones.get(path).status for path in paths} == {404}
        assert dict(islice(events, len(paths))) == dict.fromkeys(paths)
        assert dict(islice(phones.stream(*paths), len(paths))) == dict.fromkeys(paths)

    events = follow(public)
    assert b">Club<" in phones.get("/").body
    site.api("PATCH", "/leagues/club", {"public": False})
    assert b">Club<" not in phones.get("/").body
    assert_closed(public, events)

    events = follow(by_code)
    site.post(f"{site.event}hall/revoke/", "table=1")
    assert_closed(by_code, events)

    events = follow([desk], Cookie=site.owner)
    site.post("/sign-out/")
    score(site, site.matches(site.pk)[0])
    assert next(events) == (desk, None)

    by_code = [site.codes[-1], f"{site.codes[-1]}seats/"]
    events = follow(by_code)
    site.owner = phones.sign_in(site.run("user", "owner", "--link").stdout.strip())
    token = re.search(r"csrftoken=(\w+)", site.owner)[1]
    phones.ask("POST", "/leagues/club/remove/", Cookie=site.owner, X_CSRFToken=token)
    assert_closed(by_code, events)


def test_a_stream_tells_each_page_of_its_own_changes_and_catches_up_after_a_cut(hall):
    site, phones = hall
    seats, table, wall = f"{site.event}seats/", site.codes[0], f"{site.event}wall/"
    events = phones.stream(seats, table, wall)
    first = dict(islice(events, 3))
    for page, version in first.items():
        assert f'"Seen-Revision": "{version}"'.encode() in phones.get(page).body
    ours, theirs = site.matches(site.pk)
    score(site, theirs)
    assert next(events)[0] == wall
    score(site, ours)
    assert set(dict(islice(events, 2))) == {table, wall}
    site.api("POST", f"{site.event}rounds")
    latest = dict(islice(events, 3))
    assert latest[seats] != first[seats]
    assert dict(islice(phones.stream(seats, table, wall), 3)) == latest


def test_a_seat_gets_each_move_in_its_stream_and_is_told_of_the_end(hall):
    site, phones = hall
    room = Guest(site.url, "block", ["person", "tidy"], {"target": 500})
    state = room.my_turn()
    news = f"/rooms/{room.headers['Authorization'].split()[1]}/news/"
    events = phones.events(news)
    assert next(events) == {"page": news, "version": str(state["revision"])}
    for _ in range(2):
        before, state = state, room.move(state)
        event = next(events)
        assert event["version"] == str(state["revision"])
        assert (event["news"]["after"], event["news"]["step"]) == (before["step"], state["step"])
    revision = json.loads(room.send("POST", f"{room.room}/resignation"))["revision"]
    assert next(events) == {"page": news, "version": str(revision)}


def test_pages_do_not_wait_for_a_redis_that_hangs(start, redis):
    site, phones = start(REDIS_URL=redis.url)
    store = redis.client()
    before = store.info()["total_connections_received"]
    pk = site.start_tournament(entrants=["Ana", "Ben"])
    assert phones.get(f"/tournaments/{pk}/").status == 200
    assert store.info()["total_connections_received"] == before
    redis.process.send_signal(signal.SIGSTOP)
    score(site, site.matches(pk)[0], [137, 0])
    assert b">137<" in phones.get(f"/tournaments/{pk}/").body
