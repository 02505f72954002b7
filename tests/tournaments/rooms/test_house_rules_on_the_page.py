import pytest

from engine.games import GAMES
from engine.rules import make_rules
from tests.tournaments.pages import press
from tournaments.models import Room


def start(client, game, **typed):
    fields = {name.replace("rule_", "rule-").replace("_", "-"): v for name, v in typed.items()}
    return press(client.get("/play/", {"rules": game}), GAMES[game].title(), **fields)


def test_each_game_offers_its_own_options_and_no_others(client, db):
    listing = client.get("/play/").text
    for name, game in GAMES.items():
        assert f'href="?rules={name}"' in listing
        form = client.get("/play/", {"rules": name}).context["house_rules"]
        assert set(form.fields) == {f"rule-{option}" for option in game.options}


def test_the_room_plays_by_the_rules_that_were_chosen_and_its_table_names_them(client, db):
    page = start(client, "mexican-train", rule_first_turn="run", rule_set="9", rule_hands="10")
    chosen = {"first-turn": "run", "set": 9}
    assert Room.objects.get().options == make_rules("mexican-train", 4, chosen).options()
    assert "A run of tiles on their own train" in page.text


def test_teams_seat_four_with_the_friend_opposite(client, db):
    start(client, "fives", rule_teams="yes", rule_finish_hand="yes", friends="1")
    room = Room.objects.get()
    assert [bool(seat.bot) for seat in room.seated] == [False, True, False, True]
    assert room.options["finish-hand"] == "yes"


@pytest.mark.parametrize(
    ("size", "words"), [("0", "greater than or equal to 1"), ("20", "cannot be dealt to 2 players")]
)
def test_a_bad_rule_is_refused_and_what_was_typed_is_kept(client, db, size, words):
    page = start(client, "block", rule_hand_size=size, rule_target="77")
    assert words in page.text
    assert 'value="77"' in page.text
    assert not Room.objects.exists()
