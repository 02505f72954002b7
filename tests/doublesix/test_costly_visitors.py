"""Whatever one visitor does to a real site, another's result is stored and a page is served."""

import json
import secrets
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.costly_visitors import (
    AGAINST_SEARCH,
    COSTLY_RULES,
    Other,
    ask_for_a_reply,
    finished_room,
    hidden_fields,
    launcher_with,
    launcher_with_a_slow_league,
    post_while_signed_out,
    query,
    review_status,
    signed_in,
)
from tests.programs import Site, family, wait_for
from tests.rooms import Guest
from tournaments.rooms.replies import PROCESSES

RECEIPT = "from tournaments.receipts import Receipt; Receipt."
BEFORE_THE_COMMIT, AFTER_THE_COMMIT = f"{RECEIPT}sign = die", f"{RECEIPT}keep = die"


def leagues_named(site, name):
    return len(query(site, "SELECT 1 FROM tournaments_league WHERE name = ?", name))


def crash_and_restart(site, send):
    with pytest.raises(OSError, match=r"closed|reset"):
        send()
    assert site.server.wait() == -9
    site.serve("--workers", "0")


@pytest.mark.thorough
@pytest.mark.parametrize("kill", [BEFORE_THE_COMMIT, AFTER_THE_COMMIT], ids=["before", "after"])
def test_a_form_or_a_request_that_is_sent_again_after_a_kill_counts_once(new_site, kill):
    site, was_stored = new_site().serve("--workers", "0"), kill == AFTER_THE_COMMIT
    organiser = signed_in(site)
    form = hidden_fields(organiser.open("/leagues/new/")) | {"name": "Mine", "time_zone": "UTC"}
    site.stop()
    site.launcher = launcher_with(kill)
    site.serve("--workers", "0")
    crash_and_restart(site, lambda: organiser.post("/leagues/new/", form))

    def send_request():
        headers = {"Authorization": f"Bearer {site.token()}", "Idempotency-Key": "one"}
        request = urllib.request.Request(f"{site.url}/api/v1/leagues", b'{"name": "Ours"}', headers)
        try:
            return json.load(organiser.opener.open(request))
        except urllib.error.HTTPError as refusal:
            return json.load(refusal)

    site.launcher = Site.launcher
    crash_and_restart(site, send_request)
    assert [leagues_named(site, name) for name in ("Mine", "Ours")] == [was_stored] * 2

    page, answer = organiser.post("/leagues/new/", form), send_request()
    assert ("had already gone through" in page, "went_through" in answer) == (was_stored,) * 2
    assert [leagues_named(site, name) for name in ("Mine", "Ours")] == [1, 1]
    Other(site).stores_a_result_and_reads_a_page()


@pytest.mark.thorough
def test_repeats_of_a_form_that_hangs_are_all_answered_while_it_hangs(new_site, tmp_path):
    site, gate = new_site(), tmp_path / "gate"
    site.launcher = launcher_with_a_slow_league(gate)
    other, organiser = Other(site.serve("--workers", "0")), signed_in(site)
    form = hidden_fields(organiser.open("/leagues/new/")) | {"name": "Slow", "time_zone": "UTC"}
    with ThreadPoolExecutor(21) as threads:
        try:
            first = threads.submit(organiser.post, "/leagues/new/", form)
            wait_for(lambda: query(site, "SELECT 1 FROM tournaments_sentform WHERE leads_to = ''"))
            pages = list(threads.map(organiser.post, ["/leagues/new/"] * 20, [form] * 20))
            other.stores_a_result_and_reads_a_page()
            assert all("still working on the first copy" in page for page in pages)
            assert not first.done()
        finally:
            gate.touch()
    assert "<h1>Slow" in organiser.post("/leagues/new/", hidden_fields(pages[0]))
    assert leagues_named(site, "Slow") == 1


def thinkers(site):
    def found():
        return [each for each in family(site.server) if "spawn_main" in " ".join(each.cmdline())]

    wait_for(lambda: len(found()) == PROCESSES)
    return found()


def step_of(site, guest):
    """Look in the database, since reading the room would ask for its reply again."""
    return query(site, "SELECT step FROM tournaments_room WHERE id = ?", guest.room[1:])[0][0]


@pytest.mark.thorough
def test_a_usual_room_is_answered_before_the_costly_ones_of_its_own_address(new_site):
    site = new_site().serve("--workers", "0")
    other, usual = Other(site), Guest(site.url, "partners", AGAINST_SEARCH, {"target": 1000})
    wait_for(usual.my_turn)
    processes = thinkers(site)
    for process in processes:
        process.suspend()
    try:
        guests = [Guest(site.url, "draw", AGAINST_SEARCH, COSTLY_RULES) for _ in range(100)]
        asked = {guest: ask_for_a_reply(guest) for guest in guests}
        step = ask_for_a_reply(usual)
    finally:
        for process in processes:
            process.resume()
    wait_for(lambda: step_of(site, usual) > step)
    assert sum(step_of(site, guest) == asked[guest] for guest in guests) > 50
    other.stores_a_result_and_reads_a_page()


@pytest.mark.thorough
def test_a_reply_is_made_without_a_reader_when_its_process_is_killed(new_site):
    site = new_site().serve("--workers", "0")
    guest = Guest(site.url, "draw", AGAINST_SEARCH, COSTLY_RULES)
    wait_for(guest.my_turn)
    processes = thinkers(site)
    for process in processes:
        process.suspend()
    step = ask_for_a_reply(guest)
    for process in processes:
        process.kill()
    wait_for(lambda: step_of(site, guest) > step)
    assert "Another will be started" in site.log


@pytest.mark.thorough
def test_a_usual_review_is_done_before_the_costly_ones_of_its_own_address(site):
    other = Other(site)
    costly = [finished_room(site, "draw", COSTLY_RULES) for _ in range(3)]
    usual = finished_room(site, "block", {"target": 50})
    for guest in (*costly, usual):
        assert review_status(guest, "POST") == "waiting"
    wait_for(lambda: review_status(usual) == "done")
    other.stores_a_result_and_reads_a_page()
    assert {review_status(guest) for guest in costly} == {"waiting"}


def test_large_posts_of_a_visitor_come_back_to_them_and_are_not_stored(new_site):
    site = new_site().serve("--workers", "0")
    other, text = Other(site), secrets.token_hex(1_200_000)
    before = query(site, "PRAGMA page_count")
    for _ in range(5):
        assert hidden_fields(post_while_signed_out(site, text))["name"] == text
    assert query(site, "PRAGMA page_count") == before
    assert not query(site, "SELECT 1 FROM django_session")
    other.stores_a_result_and_reads_a_page()
