"""Costly work takes turns by address, has a budget, and never has the threads of results."""

import asyncio
import json
import select
from urllib.parse import urlencode

import pytest

from doublesix.server import lanes, turns
from doublesix.server.messages import Request
from tests.programs import wait_for
from tests.tournaments.routes import API, PAGES

# Requests for /hangs, and the work that a test names, wait until /release is sent.
HANGING = """
import threading
from django.core.handlers.wsgi import WSGIHandler
released, handle = threading.Event(), WSGIHandler.__call__
def hang(handler, environ, start_response):
    if environ["PATH_INFO"] == "/release":
        released.set()
    if environ["PATH_INFO"] == "/hangs" or "HTTP_HANGS" in environ:
        released.wait()
    return handle(handler, environ, start_response)
WSGIHandler.__call__ = hang
"""
TOKEN = "x" * 32
FORM = {"Content_Type": "application/x-www-form-urlencoded", "X_CSRFToken": TOKEN}
FORM["Cookie"] = f"csrftoken={TOKEN}; sessionid=forged"


def release(phones):
    phones.ask("POST", "/release", Authorization="Bearer", address="127.0.0.9")


def test_past_its_capacity_readers_are_told_to_come_back_and_results_still_get_in(start):
    site, phones = start(HANGING + "lanes.LONGEST_WAIT_TO_READ = 0.2")
    pk = site.start_tournament(entrants=["Ana", "Ben"])
    kept = phones.get(f"/tournaments/{pk}/seats/").body
    for _ in range(10):
        phones.send("GET", "/hangs")
    busy = wait_for(lambda: (answer := phones.get("/play/")).status == 503 and answer)
    assert 2 <= int(busy.headers["Refresh"]) == int(busy.headers["Retry-After"]) <= 10
    assert "El sitio está ocupado" in busy.body.decode()
    assert "busy" in json.loads(phones.get("/api/v1/leagues").body)["detail"]
    assert phones.get(f"/tournaments/{pk}/seats/").body == kept
    assert phones.get("/play/", address="127.0.0.2").status == 200
    assert phones.get("/healthz").status == 200
    assert phones.get("/api/v1/rooms/1").status == 401
    site.api("PUT", f"/matches/{site.matches(pk)[0]['id']}/result", {"scores": [100, 0]})
    script = phones.send("GET", "/static/doublesix/site.js")
    release(phones)
    assert script.getresponse().status == 200
    wait_for(lambda: phones.get("/play/").status == 200)


@pytest.mark.parametrize(("path", "status"), [("/sign-in/", 200), ("/record/taps/", 422)])
def test_forty_costly_posts_hold_up_no_result_no_page_and_no_other_address(start, path, status):
    site, phones = start(HANGING)
    pk = site.start_tournament(entrants=["Ana", "Ben"])
    forms = [urlencode({"username": f"name{number}", "password": "x"}) for number in range(41)]
    flood = [phones.send("POST", path, form, Hangs="yes", **FORM) for form in forms[1:]]
    site.api("PUT", f"/matches/{site.matches(pk)[0]['id']}/result", {"scores": [137, 0]})
    assert b">137<" in phones.get(f"/tournaments/{pk}/").body
    assert phones.ask("POST", path, forms[0], address="127.0.0.2", **FORM).status == status
    assert not select.select([each.sock for each in flood], [], [], 0)[0]
    site.server.kill()


def test_while_a_page_is_renewed_a_crowd_gets_the_last_copy_but_only_if_it_is_still_public(start):
    site, phones = start(HANGING + "application.kept_answers.cache.LONGEST_LAG = 600")
    pk = site.start_tournament(entrants=["Ana", "Ben", "Cy", "Di"], format="swiss")
    path = f"/tournaments/{pk}/"
    before = [phones.get(path).body for _ in range(2)][-1]
    site.api("PUT", f"/matches/{site.matches(pk)[0]['id']}/result", {"scores": [137, 0]})
    readers = [phones.send("GET", path, Hangs="yes") for _ in range(2)]
    (answered,), _, _ = select.select([each.sock for each in readers], [], [], 60)
    late = next(each for each in readers if each.sock is answered)
    assert late.getresponse().read() == before
    assert b">137<" in phones.get(path, Seen_Revision="0").body
    site.api("PATCH", "/leagues/club", {"public": False})
    assert phones.get(path).status == 404
    release(phones)


def lane(method, path, size=0, **headers):
    return lanes.lane_for(Request(method, "http", path, "", headers, "", size=size))


def test_each_request_has_its_lane():
    token = {"authorization": "Bearer"}
    assert lane("POST", "/t/code/sheet/") == "results"
    assert lane("PUT", "/api/v1/matches/1/result", **token) == "results"
    assert lane("PUT", "/api/v1/matches/1/result", 50_000_000, **token) == "costly"
    assert lane("PUT", "/api/v1/matches/1/result") == lane("POST", "/play/") == "crowd"
    assert lane("POST", "/account/", cookie="sessionid=1") == "passwords"
    assert lane("GET", "/account/", cookie="sessionid=1") == "signed in"
    assert lane("GET", "/leagues/club/results.xlsx", **token) == "costly"


def test_the_routes_that_the_lanes_name_exist():
    routes = set(" ".join([*PAGES.values(), *API.values()]).split())
    assert routes >= lanes.RESULTS_BY_LINK | lanes.WITH_PASSWORDS | lanes.COSTLY


def test_addresses_take_turns():
    order, lane = [], turns.Turns(1, has_budget=False)

    async def work(address):
        async with lane.turn(address, None):
            order.append(address)
            await asyncio.sleep(0)

    async def run():
        await asyncio.gather(*map(work, "aaaaabbc"))

    asyncio.run(run())
    assert "".join(order) == "aabcabaa"


def test_an_address_that_has_used_its_budget_waits_until_it_has_grown_again(monkeypatch):
    now, lane = [1000.0], turns.Turns(2, has_budget=True)
    monkeypatch.setattr(turns, "time", type("Clock", (), {"monotonic": lambda: now[0]}))

    async def work(address, seconds, longest_wait=0):
        async with lane.turn(address, longest_wait):
            now[0] += seconds

    async def run():
        await work("a", 2 * turns.BUDGET_SECONDS)
        with pytest.raises(turns.Busy):
            await work("a", 0)
        await work("b", 1)
        patient = asyncio.create_task(work("a", 0, None))
        await asyncio.sleep(0)
        assert not patient.done()
        now[0] += turns.BUDGET_SECONDS / turns.BUDGET_SHARE
        lane.tidy()
        await asyncio.wait_for(patient, 60)

    asyncio.run(run())


def test_pictures_are_costly_and_embeds_are_not():
    def lane_of(query):
        return lanes.lane_for(Request("GET", "http", "/leagues/club/", query, {}, ""))

    assert [lane_of(query) for query in ("png=table", "png=", "%70ng=table")] == ["costly"] * 3
    assert lane_of("embed=1&part=png") == "crowd"
