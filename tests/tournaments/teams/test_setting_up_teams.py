from datetime import date

import pytest

from tests.tournaments.pages import press
from tests.tournaments.teams.pubs import fixture, play, team
from tournaments.models import Player, Tournament
from tournaments.teams.presets import PRESETS

TWO_DIVISIONS = """Rose & Crown A; Rose & Crown; Ana, Ben
Swan; The Swan; Cleo

Rose & Crown B; Rose & Crown; Dev
Bull"""


@pytest.fixture
def set_up(visit):
    def send(teams=TWO_DIVISIONS, **typed):
        page = visit("organiser").get("/leagues/club/divisions/new/")
        page = press(page, "Check the list", teams=teams, **typed)
        return press(page, "Create the divisions") if page.context["form"].divisions else page

    return send


@pytest.mark.parametrize("preset", PRESETS)
def test_a_pasted_list_and_a_preset_make_the_divisions(api, set_up, preset):
    set_up(preset=preset, starts="2027-09-02", breaks="23/12/2027 2027-12-30")
    top, second = Tournament.objects.order_by("pk")
    assert (second.name, second.division, second.season) == ("Division 2", 2, top.season)
    assert (second.card_spec, second.starts) == (PRESETS[preset].card, date(2027, 9, 2))
    assert second.breaks == ["2027-12-23", "2027-12-30"]
    first = api.get(f"/tournaments/{top.pk}/entrants")["items"][0]
    assert (first["venue"], first["players"]) == ("Rose & Crown", ["Ana", "Ben"])


def test_a_card_of_ones_own(set_up):
    typed = {"legs": "1,1 2 Block", "walkover": "2-1", "bonus_points": "0.5", "win": "3"}
    assert "Choose “Our own card”" in set_up(**typed).text
    set_up(preset="own", **typed)
    made = Tournament.objects.first()
    assert made.card_spec.legs == ((1, ""), (1, ""), (2, "block"))
    assert (made.card_spec.losing_bonus, made.card_spec.walkover) == ((1, 0.5), (2, 1))
    assert made.scoring["points"] == [3, 1, 0]


@pytest.mark.parametrize(
    ("teams", "said"),
    [
        ("Lion\nSwan\n\nBull", "Division 2: A tournament needs at least two"),
        ("Lion\nSwan\n\nBull\nLion", "Division 2: “Lion” is already in Division 1"),
        ("; Pub; Ana\nLion", "Line 1 does not begin with a team"),
    ],
)
def test_a_list_that_cannot_be_right_stores_nothing(set_up, teams, said):
    assert said in set_up(teams).text
    assert not Tournament.objects.exists()


def test_one_name_in_two_teams_is_asked_about(set_up):
    page = set_up("Lion;; Ana\nSwan\n\nBull;; Ana\nPlough")
    assert "Who is the one that plays for Bull?" in page.text
    press(page, "Someone else")
    assert sorted(map(str, Player.objects.filter(name="Ana"))) == ["Ana (Bull)", "Ana (Lion)"]


def test_a_cup_takes_every_team_of_the_season_with_its_squad(api, set_up, visit):
    set_up()
    season = Tournament.objects.first().season
    press(visit("organiser").get(f"/leagues/club/seasons/{season.pk}/cups/new/"), "Create the cup")
    cup = Tournament.objects.get(name="Cup")
    assert (cup.options, cup.card_spec) == ({"draw": "random"}, PRESETS["solihull"].card)
    squads = [each["players"] for each in api.get(f"/tournaments/{cup.pk}/entrants")["items"]]
    assert squads == [["Ana", "Ben"], ["Cleo"], ["Dev"], []]


@pytest.fixture
def pk(api):
    pk = api.start([team("Lion"), team("Swan"), team("Bull")], card=[1, 1, 2])
    play(api, pk, [1, 1, 2], "Lion", 2, "Swan")
    return pk


def test_a_player_moves_to_another_team_and_keeps_their_legs(api, pk, visit):
    def edit(name, **typed):
        path = f"/tournaments/{pk}/teams/{Player.objects.get(name=name).pk}/edit/"
        return press(visit("organiser").get(path), "Save", **typed)

    edit("Lion", leaving=Player.objects.get(name="Lion 1").pk)
    edit("Bull", joining="Lion 1\nZoe")
    rows = {row["name"]: (row["team"], row["won"]) for row in api.table(pk, "by=player")}
    assert (rows["Lion 1"], rows["Zoe"]) == (("Lion", 1), ("Bull", 0))
    assert "Lion 1" in api.get(f"/tournaments/{pk}/entrants")["items"][2]["players"]


def test_the_settings_change_what_legs_are_worth_and_keep_the_rest(api, pk, visit):
    before = Tournament.objects.get().card_spec.legs
    press(visit("organiser").get(f"/tournaments/{pk}/settings/"), "Save", leg_points="1")
    assert Tournament.objects.get().card_spec.legs == before
    assert [row["points"] for row in api.table(pk)] == [4, 1, 0]


def test_a_late_team_comes_with_its_squad(api, pk, visit):
    press(
        visit("organiser").get(f"/tournaments/{pk}/organise/"), "Add", entrants="Plough; Inn; Zoe"
    )
    assert fixture(api, pk, "Plough", "Lion")
    assert api.get(f"/tournaments/{pk}/entrants")["items"][-1]["players"] == ["Zoe"]


def test_averages_by_share_above_a_least_number_played(api, pk, client):
    play(api, pk, [1, 1, 2], "Bull", 1, "Lion")

    def names(query):
        rows = client.get(f"/tournaments/{pk}/averages/?{query}").context["rows"]
        return [(row.rank, name) for row, name, _team in rows]

    assert names("")[0] == (1, "Lion 2")
    assert names("order=share")[1] == (2, "Bull 1")
    assert names("order=share&least=2") == [
        (1, "Lion 2"),
        (2, "Lion 1"),
        (2, "Lion 3"),
        (2, "Lion 4"),
    ]
