import re

import pytest
from django.template.loader import render_to_string

from engine.deal import Deal
from engine.games import GAMES
from engine.hand import Hand
from engine.legality import find_play
from engine.moves import STOP
from engine.rules import make_rules
from engine.tiles import tile
from tournaments.rooms import opening, rule_sheets

pytestmark = pytest.mark.django_db


def sentences(page):
    sheet = page.text.partition('class="rule-sheet')[2].partition("</main>")[0]
    lines = re.sub(r"<[^>]*>", "\n", sheet.partition(">")[2]).splitlines()
    return {line.strip() for line in lines} - {""}


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_short_rules_with_tiles_in_both_languages(client, game):
    address = f"/play/rules/{game}/"
    english, spanish = (client.get(address, headers={"Accept-Language": to}) for to in ("en", "es"))
    assert "<figure>" in english.text
    assert 60 < len(" ".join(sentences(english)).split()) < 250
    assert not sentences(english) & sentences(spanish)


def test_an_unknown_game_has_no_rules(client):
    assert client.get("/play/rules/chess/").status_code == 404


def test_the_general_text_serves_a_game_with_none_of_its_own():
    context = rule_sheets.context(make_rules("block", 2))
    assert "first to reach 100" in render_to_string("rooms/rules/general.html", context)


def test_a_table_shows_its_own_rules(client):
    options = {"target": 30, "count": "net", "voluntary-draw": "no", "hand-size": 4}
    room = opening.open_room("draw", ["person", "tidy"], options, address="")
    page = client.get(room.seated[0].get_absolute_url()).text
    for text in ("reach 30", "dealt 4 tiles", "less their own.", "who can play may draw: No"):
        assert text in page
    assert "You may also draw" not in page
    assert "You may also draw" in client.get("/play/rules/draw/").text


@pytest.mark.parametrize("name", rule_sheets.examples())
def test_the_referee_accepts_each_example_and_scores_it_alike(name):
    example = rule_sheets.examples()[name]
    rules = make_rules(example.game, 2, {"set": 9})
    dealt = rules.tiles_to_deal(1)
    laid = [halves for halves in example.tiles if tile(*halves).bit & dealt]
    own = sum(tile(*halves).bit for halves in laid) | tile(1, 0).bit
    hand = Hand(rules, Deal((own, dealt ^ own), ()), 0)
    for near, far in laid:  # One player lays them all, each at the far end.
        hand.layout.end_turn(0, STOP)
        hand.turn, before = 0, hand.scores[0]
        hand.legal = hand.layout.plays(0, hand.held[0])
        end = next((each for each in "RA" if each in hand.layout.ends), None)
        play = find_play(hand, near, far, end)
        assert play.near == near
        hand.play(play)
    assert hand.scores[0] - before == example.points
    assert not example.points or f": {example.points} points" in example.caption
