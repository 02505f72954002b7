"""Pages are rendered once for a crowd, and never reach somebody who may not see them."""

import gzip
import re
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from django.contrib.auth.models import AnonymousUser
from django.http import HttpResponse
from django.test import Client

from tests.programs import wait_for
from tests.tournaments.club import names
from tests.tournaments.pages import press
from tournaments import cache
from tournaments.hall.table_codes import revoke_code, table_codes
from tournaments.models import League, Tournament
from tournaments.web import shared_pages


@pytest.fixture
def pk(api):
    return api.start(names(4), format="swiss")


@pytest.fixture
def paths(api, pk):
    event, match = f"/tournaments/{pk}/", api.matches(pk)[0]["id"]
    return ["/leagues/club/", event, f"{event}seats/", f"/matches/{match}/"]


@pytest.fixture
def cards(pk):
    return [card.get_absolute_url() for card in table_codes(Tournament.objects.get())]


@pytest.fixture
def in_a_crowd(monkeypatch):
    """Every copy outlasts changes to its league, for as long as the test lasts."""
    made = cache._Build
    monkeypatch.setattr(cache, "_Build", lambda: made(has_queue=True))
    monkeypatch.setattr(cache, "REST_FACTOR", 1e9)
    monkeypatch.setattr(cache, "LONGEST_LAG", 600)


def is_stale(page):
    seen = re.search(r'"Seen-Revision": "(\w+)"', page.text)[1]
    answer = page.client.get(page.wsgi_request.path, headers={"Seen-Revision": seen})
    return answer.status_code != 204


def test_a_second_reader_gets_the_same_page_without_its_being_rendered(paths):
    for path in ["/", *paths]:
        first, second = Client().get(path), Client().get(path, HTTP_ACCEPT_ENCODING="gzip")
        assert first.templates
        assert first["Kept-While"] == second["Kept-While"]
        assert not second.templates
        assert gzip.decompress(second.content) == first.content
        assert not first.cookies
        assert Client().get(path, HTTP_IF_NONE_MATCH=first["ETag"]).status_code == 304


def test_each_language_has_its_own_copy_and_the_switch_needs_no_token(paths):
    phone = Client(enforce_csrf_checks=True)
    assert "¿Dónde me siento?" in press(phone.get(paths[2]), "Español").text
    assert "Round 1" in Client().get(paths[2]).text
    assert "Ronda 1" in phone.get(paths[2]).text


def test_a_league_that_turns_private_is_gone_at_once(api, paths, in_a_crowd):
    tags = {path: Client().get(path)["ETag"] for path in paths}
    assert ">Club<" in Client().get("/").text
    api.send("PATCH", "/leagues/club", {"public": False})
    assert ">Club<" not in Client().get("/").text
    for path, tag in tags.items():
        assert Client().get(path).status_code == 404
        assert Client().get(path, HTTP_IF_NONE_MATCH=tag).status_code == 404


def test_a_revoked_card_stops_at_once_and_no_card_sees_anothers_code(cards, in_a_crowd):
    League.objects.update(is_public=False)
    assert cards[0] in Client().get(f"{cards[0]}seats/").text
    assert cards[0] not in Client().get(f"{cards[1]}seats/").text
    revoke_code(Tournament.objects.get(), 1)
    assert Client().get(f"{cards[0]}seats/").status_code == 404
    assert Client().get(f"{cards[1]}seats/").status_code == 200


def test_an_accounts_page_is_neither_shared_nor_taken_from_the_crowds(paths, visit, in_a_crowd):
    for path in ["/", *paths]:
        for _ in range(2):
            own = visit("scorer").get(path)
            assert "the-scorer" in own.text
            assert "Kept-While" not in own
            assert "the-scorer" not in Client().get(path).text


def test_a_message_reaches_its_own_reader_alone(api, visit):
    pk = api.create()["id"]
    press(visit("organiser").get(f"/tournaments/{pk}/hall/"), "Open sign-up")
    phone, path = Client(), f"/tournaments/{pk}/"
    phone.post(f"/join/{Tournament.objects.get().sign_up_code}/", {"name": "Zoe"})
    assert "Zoe is signed up" in phone.get(path).text
    assert "is signed up" not in Client().get(path).text


def test_a_lone_reader_sees_each_result_at_once(api, pk, paths):
    assert "137" not in Client().get(paths[3]).text
    api.put(api.matches(pk)[0], scores=[137, 0])
    assert ">137<" in Client().get(paths[3]).text


def test_in_a_crowd_standings_may_lag_and_seats_may_not(api, pk, paths, in_a_crowd):
    standings, seats = Client().get(paths[1]), Client().get(paths[2])
    api.play_out(pk)
    assert not is_stale(seats)
    api.next_round(pk)
    assert Client().get(paths[1]).content == standings.content
    assert is_stale(seats)
    assert "Round 2" in Client().get(paths[2]).text


def test_seats_follow_a_change_of_name(pk, paths, visit):
    seats = Client().get(paths[2])
    player = League.objects.get().players.get(name="P1")
    visit("organiser").post(f"/leagues/club/players/{player.pk}/edit/", {"name": "Paloma"})
    assert is_stale(seats)
    assert "Paloma" in Client().get(paths[2]).text


def test_a_tables_page_follows_its_own_match_and_the_clock_alone(api, pk, cards, visit):
    ours, theirs = api.matches(pk)
    page = Client().get(cards[0])
    api.put(theirs, scores=[100, 0])
    assert not is_stale(page)
    for points in (100, 101):
        sheet = {"match": ours["id"], "revision": 0, "sender": "a", "lines": [[points, 0]]}
        Client().post(f"{cards[0]}sheet/", sheet, content_type="application/json")
        assert is_stale(page)
        page = Client().get(cards[0])
    press(visit("scorer").get(f"/tournaments/{pk}/desk/"), "Start the clock")
    assert is_stale(page)


def test_readers_who_arrive_together_wait_for_one_rendering(rf):
    league, renderings = SimpleNamespace(pk=1, version=1), []
    league.created_at = SimpleNamespace(timestamp=lambda: 0)

    def render():
        renderings.append(1)
        wait_for(lambda: any(each.has_queue for each in cache._builds.values()))
        return HttpResponse("Standings")

    def read(_reader):
        request = rf.get("/")
        request.user = AnonymousUser()
        return shared_pages.of_league(request, league, render).content

    with ThreadPoolExecutor(5) as pool:
        assert set(pool.map(read, range(5))) == {b"Standings"}
    assert renderings == [1]


def test_scripts_are_compressed_and_kept_for_good_and_their_plain_addresses_still_work(db, client):
    path = re.search(r'src="(/static/\w{12}/doublesix/site.js)"', client.get("/").text)[1]
    script = client.get(path, HTTP_ACCEPT_ENCODING="gzip")
    assert "immutable" in script["Cache-Control"]
    assert script["Content-Type"] == "text/javascript; charset=utf-8"
    assert gzip.decompress(script.content) == client.get("/static/doublesix/site.js").getvalue()
    assert client.get(path.replace("site.js", "../../settings.py")).status_code == 404


def test_a_table_that_has_sent_its_score_is_no_longer_out_and_a_stored_one_has_no_clock(
    api, pk, cards, visit
):
    press(visit("scorer").get(f"/tournaments/{pk}/desk/"), "Start the clock")
    ours, _theirs = api.matches(pk)
    sheet = {"match": ours["id"], "revision": 0, "sender": "a", "lines": [[100, 0]]}
    Client().post(f"{cards[0]}sheet/", sheet, content_type="application/json")
    assert "Tables still out (1)" in Client().get(f"/tournaments/{pk}/wall/").text
    api.put(ours, scores=[100, 0])
    assert ['role="timer"' in Client().get(card).text for card in cards] == [False, True]
