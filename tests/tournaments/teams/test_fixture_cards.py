import pytest

from tests.tournaments.teams.pubs import SOLIHULL, fixture, legs, play, team, walk_over
from tournaments.models import Player

TEAMS = [team("Lion"), team("Swan"), team("Bull")]
COLUMNS = ("name", "played", "won", "for", "against", "points")


def table(api, pk, query=""):
    return [tuple(row[key] for key in COLUMNS) for row in api.table(pk, query)]


def test_solihull_gives_three_for_a_win_and_one_for_losing_by_a_leg(api):
    bonus = {"within": 1, "points": 1}
    pk = api.start(TEAMS, card=SOLIHULL, points=[3, 0, 0], losing_bonus=bonus, walkover=[5, 4])
    play(api, pk, SOLIHULL, "Lion", 5, "Swan")
    play(api, pk, SOLIHULL, "Lion", 6, "Bull")
    walk_over(api, pk, "Swan", "Bull")
    assert table(api, pk) == [
        ("Lion", 2, 2, 11, 7, 6),
        ("Swan", 2, 1, 9, 9, 4),
        ("Bull", 2, 0, 7, 11, 0),
    ]


def test_leek_gives_one_a_leg_and_two_for_the_win_and_the_absent_nothing(api):
    card = [2] * 9
    pk = api.start(TEAMS, card=card, points=[2, 0, 0], leg_points=1, walkover=[5, 4])
    play(api, pk, card, "Lion", 7, "Swan")
    play(api, pk, card, "Bull", 5, "Lion")
    assert sorted(walk_over(api, pk, "Swan", "Bull")["scores"]) == [4, 5]
    assert table(api, pk) == [
        ("Lion", 2, 1, 11, 7, 13),
        ("Swan", 2, 1, 7, 11, 9),
        ("Bull", 2, 1, 9, 9, 7),
    ]


def test_northallerton_plays_two_games_and_a_withdrawal_is_six_nil(api):
    card = [2] * 4 + [{"players": 2, "game": "other"}] * 4
    pk = api.start(TEAMS, card=card, walkover=[6, 0])
    play(api, pk, [2] * 8, "Lion", 4, "Swan")
    play(api, pk, [2] * 8, "Bull", 5, "Lion")
    api.withdraw(pk, "Bull")
    assert table(api, pk) == [
        ("Swan", 2, 1, 10, 4, 3),
        ("Bull", 2, 1, 5, 9, 2),
        ("Lion", 2, 0, 7, 9, 1),
    ]


def test_a_caribbean_match_adds_up_its_tables_whoever_won_more_of_them(api):
    pk = api.start(TEAMS[:2], game="partners", card=[2, 2, 2], card_score="points", leg_points=0.5)
    match = fixture(api, pk, "Lion", "Swan")
    api.put(match, legs=legs(match, [2] * 3, {"Lion": [200, 200, 20], "Swan": [190, 180, 210]}))
    assert table(api, pk) == [("Swan", 1, 1, 580, 420, 2.5), ("Lion", 1, 0, 420, 580, 1)]


def test_a_bye_in_a_swiss_is_worth_a_walkover(api):
    pk = api.start(TEAMS, format="swiss", card=[1, 1, 1], leg_points=1)
    assert table(api, pk)[0] == ("Bull", 1, 1, 3, 0, 5)


@pytest.fixture
def match(api):
    return api.matches(api.start(TEAMS[:2], card=[1, 2, 1]))[0]


@pytest.fixture
def card(match):
    return legs(match, [1, 2, 1], {"Lion": [61, 61, 30], "Swan": [40, 61, 61]})


def test_level_and_conceded_legs_and_the_averages(api, match, card):
    card[0]["sides"][0] = ["Newcomer"]
    stored = api.put(match, legs=[*card[:2], {"forfeit": [1]}])
    assert stored["scores"] == [2, 0]
    assert [leg["winner"] for leg in stored["legs"]] == [0, None, 0]
    assert stored["legs"][1]["sides"] == [["Lion 2", "Lion 3"], ["Swan 2", "Swan 3"]]
    pk = api.get("/leagues/club/tournaments")["items"][0]["id"]
    rows = {row["name"]: row for row in api.table(pk, "by=player")}
    assert [rows["Newcomer"][key] for key in ("rank", "team", "won", "for")] == [1, "Lion", 1, 61]
    assert (rows["Lion 3"]["played"], rows["Lion 3"]["drawn"], rows["Lion 1"]["played"]) == (
        1,
        1,
        0,
    )
    assert api.get("/leagues/club/standings")["items"] == []


@pytest.mark.parametrize(
    ("sides", "said"),
    [
        (
            [["Swan 1"], ["Swan 1"]],
            "Leg 3: Swan 1 is in the squad of Swan, and cannot play for Lion",
        ),
        ([["Zoe"], ["Zoe"]], "Leg 3: Zoe is in the squad of Lion"),
        ([["Zoe", "Lion 1"], ["Swan 1"]], "Leg 3: This is a singles leg"),
        ([["Zoe"], ["Lion"]], "Leg 3: “Lion” is a team"),
        ([], "Leg 3: This is a singles leg"),
    ],
)
def test_a_card_that_cannot_be_right_names_its_leg_and_stores_nothing(
    api, match, card, sides, said
):
    card[2]["sides"] = sides
    assert said in api.put(match, 422, legs=card)["detail"]
    assert not Player.objects.filter(name="Zoe").exists()


def test_other_cards_and_scores_that_are_refused(api, match, card):
    assert "Leg 3 is missing" in api.put(match, 422, legs=card[:2])["detail"]
    assert "no leg 4" in api.put(match, 422, legs=card * 2)["detail"]
    assert "the card has 3" in api.put(match, 422, scores=[61, 40])["detail"]
    assert "give its legs" in api.put(match, 422, hands=[[1, 0]])["detail"]
    card[1]["sides"][0] = ["Lion 1", "lion 1"]
    assert "Leg 2: Lion 1 is named twice" in api.put(match, 422, legs=card)["detail"]


def test_legs_can_follow_a_bare_score_and_changing_a_player_is_a_correction(api, match, card):
    api.put(match, scores=[1, 1])
    assert api.put(match, legs=card)["revision"] == api.put(match, legs=card)["revision"] == 2
    assert api.put(match, scores=[1, 1])["legs"]
    card[0]["sides"][0] = ["Lion 6"]
    api.put(match, 409, legs=card)
    corrected = api.put(match, legs=card, revision=2, reason="The wrong name")
    assert corrected["legs"][0]["sides"][0] == ["Lion 6"]


def test_merging_a_misspelt_name_moves_its_legs(api, match, card):
    card[0]["sides"][0] = ["Loin 1"]
    api.put(match, legs=card)
    api.send("POST", "/leagues/club/merges", {"keep": "Lion 2", "drop": "Lion 3"}, 409)
    api.send("POST", "/leagues/club/merges", {"keep": "Lion 1", "drop": "Loin 1"})
    assert api.again(match)["legs"][0]["sides"][0] == ["Lion 1"]


@pytest.mark.parametrize(
    ("plan", "said"),
    [
        ({"card": []}, "from 1 to 50 legs"),
        ({"card": [1, 3]}, "Leg 2"),
        ({"card": [{"players": 1, "game": "chess"}]}, "is not a game"),
        ({"card": [1], "walkover": [0, 1]}, "the winner first"),
        ({"card": [1], "walkover": [2, 0]}, "more than 1 legs"),
        ({"card": [1], "format": "ladder"}, "A card is for teams"),
        ({"card": [1], "best_of": 3}, "decided by its card"),
        ({"leg_points": 1}, "needs a card"),
        ({"card": [1], "entrants": [team("A"), {"name": "B", "players": ["A 1"]}]}, "squad of A"),
    ],
)
def test_a_card_that_cannot_be_played_is_refused(api, plan, said):
    assert said in api.create(**{"entrants": TEAMS} | plan, status=422)["detail"]


def test_after_the_start_the_legs_are_fixed_and_their_worth_is_not(api):
    pk = api.start(TEAMS, card=[1, 1, 1])
    play(api, pk, [1, 1, 1], "Lion", 2, "Swan")
    api.send("PATCH", f"/tournaments/{pk}", {"card": [1, 1]}, 409)
    api.send("PATCH", f"/tournaments/{pk}", {"leg_points": 2})
    assert [row["points"] for row in api.table(pk)] == [6, 2, 0]


@pytest.mark.parametrize("format", ["single-elimination", "double-elimination"])
def test_a_cup_can_be_drawn_by_lot(api, format):
    def first_round(**plan):
        pk = api.start(list("ABCDEFGH"), format=format, card=[1], **plan)
        return str([each["sides"] for each in api.matches(pk, "ready")])

    assert first_round(seed=1) == first_round(seed=2, draw="seeded")
    assert len({first_round(seed=seed, draw="random") for seed in (1, 1, 2, 3)}) == 3
