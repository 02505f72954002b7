import json
import re
from html import unescape

import pytest
from django.test import Client

from engine.games import GAMES
from engine.onlooker import Onlooker
from engine.rules import make_rules
from tests.tapping import NAMES, random_match, watch
from tests.tournaments.pages import press
from tournaments import limits
from tournaments.replay import tapping

SMALL = {"game": "block", "players": ["Ana", "<b>Ben"], "rules": {"hand-size": 2}}


def send(match, taps, **fields):
    sent = {"match": json.dumps(match | {"taps": taps}), **fields}
    return Client(enforce_csrf_checks=True).post("/record/taps/", sent)


def offered(answer):
    return set(map(unescape, re.findall(r'data-tap="([^"]*)"', answer.json()["ask"])))


@pytest.mark.parametrize("game", GAMES)
def test_a_tapped_match_becomes_the_result(api, visit, game):
    variant = GAMES[game]
    options = {"hands": 1} if "hands" in variant.options else {"target": 5}
    [match] = api.matches(api.start(game=game, rules=options))
    page = visit("scorer").get(f"/matches/{match['id']}/record/")
    setup = page.context["tapped"]
    rules = make_rules(game, len(setup["players"]), setup["rules"])
    played = random_match(rules, 1)
    _onlooker, taps = watch(played, Onlooker(rules, setup["players"]))
    for count in range(0, len(taps), len(taps) // 8 or 1):
        assert taps[count] in offered(send(setup, taps[:count]))
    answer = send(setup, taps).json()
    assert (answer["stage"], answer["taken"]) == ("over", len(taps))
    press(page, "Save the result", record=answer["record"])
    assert api.again(match)["scores"] == played.scores


def test_partners_sit_opposite_each_other(api, visit):
    [match] = api.matches(api.start([["Ana", "Cy"], ["Ben", "Di"]], game="partners"))
    client = visit("scorer")
    assert f"/matches/{match['id']}/record/" in client.get(f"/matches/{match['id']}/").text
    assert client.get(f"/matches/{match['id']}/record/").context["tapped"]["players"] == NAMES[:4]


def test_a_game_that_the_referee_does_not_know_is_refused(api, visit):
    [match] = api.matches(api.start(game="other"))
    assert visit("scorer").get(f"/matches/{match['id']}/record/").status_code == 409


@pytest.mark.parametrize("game", GAMES)
def test_every_game_starts_with_nothing_typed(client, db, game):
    setup = client.get("/record/", {"game": game, "players": ""}).context["tapped"]
    assert offered(send(setup, []))


def test_the_same_players_tap_each_match_under_its_own_key(client, db):
    query = {"game": "block", "players": "Ana\nBen"}
    ids = ({}, {"id": "1"}, {"id": "2"}, {"id": "1"})
    keys = [client.get("/record/", query | each).context["key"] for each in ids]
    assert (len(set(keys)), keys[1]) == (3, keys[3])


def test_the_form_says_what_is_wrong_and_keeps_the_names(client, db):
    page = client.get("/record/", {"game": "partners", "players": "Ana\nBen\nCy"})
    assert "Partners is for 4 players, not 3" in page.text
    assert "Ana\nBen\nCy" in page.text


def test_taps_are_taken_up_to_the_first_that_is_not_possible(db):
    answer = send(SMALL, ["lead A", "6-6", "5-5@L", "pass"]).json()
    assert answer["taken"] == 2
    assert "&lt;b&gt;Ben to play" in answer["ask"]
    assert "<b>Ben" not in answer["ask"] + answer["sheet"]


def test_a_revoke_is_explained_with_ways_to_mend_it(db):
    taps = ["lead A", "6-6", "pass", "6-1@L", "left B 6-2", "left B 0-0"]
    answer = send(SMALL, taps)
    assert "Move 2: &lt;b&gt;Ben passed while holding 6-2" in answer.json()["ask"]
    assert 'data-back="2"' in answer.json()["ask"]
    assert send(SMALL, [*offered(answer)]).json()["stage"] == "over"


@pytest.mark.parametrize(
    ("change", "taps", "status", "words"),
    [
        ({"game": "chess"}, [], 422, "unknown game"),
        ({"players": "Ana"}, [], 422, "players"),
        ({"rules": {"set": 7}}, [], 422, "set must be"),
        ({}, ["pass"] * (limits.TAPS + 1), 413, "taps"),
        ({}, ["next"] * limits.TAPPED_HANDS, 413, "hands"),
    ],
)
def test_bad_input_is_refused(db, change, taps, status, words):
    answer = send(SMALL | change, taps)
    assert answer.status_code == status
    assert words in answer.json()["detail"]


def test_only_a_hand_that_is_over_is_reviewed_and_one_at_a_time(db):
    taps = ["lead A", "6-6", "pass", "6-1@L", "left B 1-1", "left B 0-0"]
    assert send(SMALL, taps, review="1").status_code == 422
    with tapping._reviewing:
        assert send(SMALL, taps, review="0").status_code == 429
    assert "Nobody had a choice" in send(SMALL, taps, review="0").json()["review"]


def test_a_review_that_takes_too_long_is_given_up(db, monkeypatch):
    monkeypatch.setattr(tapping, "REVIEW_SECONDS", -1)
    _onlooker, taps = watch(random_match(make_rules("block", 2), 1))
    answer = send(SMALL | {"rules": {}}, taps, review="0")
    assert (answer.status_code, "took too long" in answer.json()["detail"]) == (429, True)
    assert not tapping._reviewing.locked()


@pytest.mark.slow
def test_the_review_of_a_later_hand_names_the_costliest_moves(db):
    _onlooker, taps = watch(random_match(make_rules("partners", 4), 1))
    match = {"game": "partners", "players": NAMES[:4], "rules": {}}
    assert "better" in send(match, taps, review="1").json()["review"].partition("<li>")[2]


def test_a_train_is_offered_by_its_owners_name(db):
    match = {"game": "mexican-train", "players": NAMES[:2], "rules": {}}
    assert "Train B (Ben), on the 12" in send(match, ["lead B"]).json()["ask"]
