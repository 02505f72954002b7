import json

import pytest

from engine.games import GAMES
from tests.tournaments.pages import asked, forms, press
from tournaments.leagues import manage
from tournaments.models import Match, Tournament

CARD = {"id": "1-2-3", "game": "block", "sides": [["Ana"], ["Ben"]], "hands": [[60, 0], [45, 0]]}


def save(client, typed=None, **changes):
    pad = CARD | changes
    wins = "&wins=lowest" if pad.get("lowest_wins") else ""
    page = client.get(f"/score/save/?game={pad['game']}{wins}")
    return press(page, "Save the result", pad=json.dumps(pad), **typed or {})


def result():
    return Match.objects.detailed().get().result


def test_the_pad_knows_each_games_players_and_end(visit):
    games = visit("nobody").get("/score/").context["games"]
    ends = {name: {k: s["end"] for k, s in g["seatings"].items()} for name, g in games.items()}
    assert games.keys() == {*GAMES, "other"}
    assert ends["fives"] == {"2": 250, "3": 200, "4": 200, "pairs": 200}
    assert ends["cuban"] == {"pairs": 150}
    assert ends["jamaican"] == {"4": 6, "pairs": 6}
    assert ends["mexican-train"] == dict.fromkeys("2345678", 13)
    special = {(name, rule) for name, g in games.items() for rule, on in g["rules"].items() if on}
    assert special == {
        ("dominican", "shared"),
        ("fives-and-threes", "exact"),
        ("jamaican", "wipes"),
        ("mexican-train", "lowest"),
    }


@pytest.mark.parametrize("game", [*GAMES, "other"])
def test_a_pad_of_any_game_is_saved_in_a_new_ladder(visit, game):
    client = visit("organiser")
    offered = client.get("/score/").context["games"][game]
    usual_and_last = dict.fromkeys([offered["usual_seating"], [*offered["seatings"]][-1]])
    for number, seating in enumerate(usual_and_last):
        names = [[name] for name in "ABCDEFGHIJ"]
        sides = [["Ana", "Ben"], ["Us"]] if seating == "pairs" else names[: int(seating)]
        hand = [0, *[1] * (len(sides) - 1)] if offered["rules"]["lowest"] else [1]
        hands = [hand + [0] * (len(sides) - len(hand))]
        pad = {"sides": sides, "hands": hands, "end": 1, "in_pairs": seating == "pairs"}
        assert "The pad is saved" in save(client, id=str(number), game=game, **pad).text
        match = Match.objects.detailed().latest("pk")
        assert (match.game, match.result.hands, match.winner) == (game, hands, 0)
    assert Tournament.objects.get().is_ladder


def test_a_pad_is_saved_once_from_two_tabs(visit):
    client = visit("organiser")
    for tab in [client.get("/score/save/?game=block") for _ in range(2)]:
        assert "The pad is saved" in press(tab, "Save", pad=json.dumps(CARD)).text
    assert (Tournament.objects.count(), result().scores) == (1, [105, 0])


def test_a_pad_that_was_changed_corrects_its_match(visit):
    client = visit("organiser")
    save(client)
    page = save(client, hands=[[60, 0], [0, 7], [45, 0]])
    assert "already saved: Ana – Ben, 105–0" in asked(page)[0]
    press(page, "Correct the match")
    assert result().scores == [105, 7]


@pytest.mark.parametrize(
    ("sides", "names"),
    [
        ([["Ben"], ["Ana"]], ["Ben", "Ana"]),
        ([["Cleo"], ["Ben"]], ["Cleo", "Ben"]),
        ([["Ana", "Cleo"], ["Ben", "Flor"]], ["Ana + Cleo", "Ben + Flor"]),
    ],
)
def test_names_that_were_changed_reach_the_league(visit, sides, names):
    client = visit("organiser")
    save(client)
    page = save(client, sides=sides, in_pairs=len(sides[0]) == 2)
    assert f"Change that match to {' – '.join(names)}, 105–0?" in asked(page)[0]
    assert result().match.side_names == ["Ana", "Ben"]
    press(page, "Correct the match")
    match = Match.objects.detailed().get()
    assert (match.side_names, match.winner, match.revision) == (names, 0, 2)
    assert match.rules["teams"] == ("yes" if len(sides[0]) == 2 else "no")
    assert "The pad is saved" in save(client, sides=sides, in_pairs=len(sides[0]) == 2).text
    assert Match.objects.get().revision == 2


def test_a_changed_target_reaches_the_league(visit):
    client = visit("organiser")
    save(client, end=100)
    press(save(client, end=105), "Correct the match")
    assert result().match.rules["target"] == 105


def test_a_pad_whose_winner_changes_with_its_game_replaces_its_match(visit):
    client = visit("organiser")
    save(client, game="other")
    press(save(client, game="other", lowest_wins=True), "Replace the match")
    save(client, game="other", lowest_wins=True)
    matches = Match.objects.detailed().order_by("pk")
    assert [(match.status, match.winner) for match in matches] == [("void", None), ("finished", 1)]


def test_each_league_takes_the_pad_once(visit, person):
    other, client = manage.create_league("Elsewhere", person("organiser")), visit("organiser")
    for slug in ("club", other.slug, other.slug):
        save(client, {"place": slug})
    saved = Match.objects.values_list("tournament__league__slug", flat=True)
    assert sorted(saved) == ["club", other.slug]


def test_a_scorer_needs_an_open_ladder_and_the_pad_keeps_its_target_and_day(api, visit):
    client = visit("scorer")
    api.start([], format="ladder", game="draw")
    closed = api.start([], format="ladder")
    Tournament.objects.filter(pk=closed).update(status="finished")
    page = client.get("/score/save/?game=block")
    assert "Club has no open ladder" in page.text
    assert not any("Save the result" in form.buttons for form in forms(page))
    client.post("/score/save/?game=block", {"place": "club", "pad": json.dumps(CARD)})
    assert not Match.objects.exists()
    pk = api.start([], format="ladder", rules={"target": 200, "count": "all"})
    save(client, end=105, played_at="2024-05-01T20:00:00Z")
    match = result().match
    assert (match.tournament_id, match.rules["target"], match.rules["count"]) == (pk, 105, "all")
    assert str(result().played_on) == "2024-05-01"


def test_any_of_a_scorers_own_ladders_can_be_chosen(api, visit, organiser):
    older, _newer = (api.start([], format="ladder") for _ in range(2))
    manage.create_league("Elsewhere", organiser)
    client = visit("scorer")
    assert "Elsewhere" not in client.get("/score/save/?game=block").text
    assert "This field is required" in save(client).text
    save(client, {"place": f"club/{older}"})
    assert result().match.tournament_id == older


def test_where_the_lowest_wins_another_game_has_its_own_ladder(api, visit):
    highest = api.start([], format="ladder", game="other")
    save(visit("organiser"), game="other", lowest_wins=True, end=100)
    assert result().winner == 1
    assert result().match.tournament_id != highest


@pytest.mark.parametrize(
    ("game", "question"), [("block", "Nobody has reached"), ("mexican-train", "still to play")]
)
def test_an_unfinished_pad_is_asked_about(visit, game, question):
    page = save(visit("organiser"), game=game, hands=[[20, 0]])
    assert question in asked(page)[0]
    assert not Tournament.objects.exists()
    press(page, "Save it as it is")
    assert result().scores == [20, 0]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"hands": [[1.5, 0]]}, "cannot be read"),
        ({"hands": [[100, 0], [1]]}, "Hand 2: give one number"),
        ({"hands": [[100, 0], [-1, 0]]}, "Hand 2: a score is from 0"),
        ({"hands": [[1, 0]] * 501}, "from 1 to 500"),
        ({"sides": [["Ana"], []]}, "Side 2 has no name"),
        ({"sides": [["Ana"]]}, "from 2 to 10 sides"),
        ({"end": 0}, "target must be"),
    ],
)
def test_a_bad_pad_is_refused_and_leaves_no_ladder(visit, changes, words):
    assert words in save(visit("organiser"), **changes).text
    assert not Tournament.objects.exists()
