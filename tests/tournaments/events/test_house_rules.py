import re

import pytest

from tournaments.games import game_options
from tournaments.models import Tournament

NEW = "/leagues/club/tournaments/new/"
FORM = {"name": "Cup", "format": "round-robin", "entrants": "Ana\nBen"}


def shown(page):
    return re.findall(r'<div data-rule>.*?name="rule-([\w-]+)"', page.text, flags=re.DOTALL)


def test_every_option_and_value_has_words():
    words = game_options.words()
    for options in game_options.by_game().values():
        for name, option in options.items():
            assert words[name].label != name
            named = [value for value in option.values[:9] if isinstance(value, str)]
            assert all(game_options.value_in_words(words[name], v) != v for v in named)


def test_only_the_chosen_games_fields_count_and_typed_rules_override(league, visit):
    rules = {"rule-rounding": "up", "rule-spinner": "all", "rule-capicua": "x", "rule-set": ""}
    typed = {"game": "fives", "rules": "spinner=None, hand-size=6"}
    page = visit("organiser").post(NEW, FORM | rules | typed, follow=True)
    assert Tournament.objects.get().rules == {"rounding": "up", "spinner": "None", "hand-size": "6"}
    assert "Doubles that open four ways: None" in page.text
    assert "Pips left are rounded: Up to the next five" in page.text


def test_a_refused_form_keeps_its_games_fields(league, visit):
    page = visit("organiser").post(NEW, FORM | {"game": "trains", "rule-hand-size": 40})
    assert "cannot be dealt" in page.text
    assert 'name="rule-hand-size" value="40"' in page.text
    assert shown(page) == ["set", "hand-size"]


def test_another_game_may_be_won_by_the_lowest_score(league, visit, api):
    visit("organiser").post(NEW, FORM | {"game": "other", "rule-wins": "lowest"})
    pk = Tournament.objects.get().pk
    api.next_round(pk)
    [match] = api.matches(pk)
    assert api.put(match, scores=[30, 10])["winner"] == 1
    page = visit("nobody").get(f"/tournaments/{pk}/", headers={"Accept-Language": "es"})
    assert "Quién gana: El puntaje más bajo" in page.text


@pytest.mark.parametrize(("change", "rules"), [("net", {"count": "net"}), ("", {})])
def test_settings_show_the_rules_in_their_fields_and_drop_another_games(api, visit, change, rules):
    pk = api.create(game="draw", rules={"count": "ALL", "voluntary-draw": False})["id"]
    organiser, path = visit("organiser"), f"/tournaments/{pk}/settings/"
    form = organiser.get(path).context["form"]
    assert (form["rule-count"].value(), form["rule-voluntary-draw"].value()) == ("all", "no")
    organiser.post(path, {"name": "Cup", "game": "block", "rule-count": change})
    assert Tournament.objects.get().rules == rules
