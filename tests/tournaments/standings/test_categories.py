import csv
from datetime import date

import pytest

from tests.tournaments.club import Api, refit
from tests.tournaments.pages import form_with, press
from tournaments.models import League, Player, Result, Tournament
from tournaments.standings import categories

WOMEN = {"name": "Women", "sex": "f"}
YOUNG = {"name": "Under 18", "to_age": 17}
SENIORS = {"name": "Senior men", "sex": "m", "from_age": 60}
PEOPLE = {
    "Abe": ("m", 1960),
    "Bea": ("f", 2003),
    "Cal": ("m", 1961),
    "Dee": ("f", 2002),
    "Eli": ("", None),
}


def describe(people):
    for name, (sex, born) in people.items():
        Player.objects.filter(name=name).update(sex=sex, born=born)


def places(rows):
    return [(int(row["rank"]), row["name"]) for row in rows]


def shown(page):
    return [(row.rank, row.name) for row in page.context["table"]]


@pytest.fixture
def pk(api):
    """They finish in the order of the alphabet."""
    api.send("PATCH", "/leagues/club", {"categories": [WOMEN, YOUNG, SENIORS]})
    pk = api.start(list(PEOPLE), held_on="2020-06-01", season="Summer")
    describe(PEOPLE)
    api.play_out(pk)
    return pk


def test_a_category_keeps_its_players_with_all_their_results_at_every_door(api, pk, client):
    wanted = [(1, "Bea"), (2, "Dee")]
    season = League.objects.get().seasons.get().pk
    assert [row["won"] for row in api.table(pk, "category=women")] == [3, 1]
    for path, more in (
        (f"/tournaments/{pk}", ""),
        ("/leagues/club", ""),
        ("/leagues/club", f"&season={season}"),
    ):
        query = f"?category=Women{more}"
        assert places(api.get(f"{path}/standings{query}")["items"]) == wanted
        assert shown(client.get(f"{path}/{query}")) == wanted
        for folder in (path, f"/api/v1{path}/exports"):
            file = client.get(f"{folder}/standings.csv{query}")
            assert places(csv.DictReader(file.content.decode("utf-8-sig").splitlines())) == wanted


def test_what_is_shared_or_downloaded_from_a_category_is_of_that_category(pk, client):
    page = client.get(f"/tournaments/{pk}/?category=Women").text
    assert "?category=Women&amp;png=table" in page
    assert "standings.csv?category=Women" in page
    assert "results.csv?category" not in page
    frame = client.get(f"/tournaments/{pk}/?category=Women&embed=1&part=table").text
    assert "Bea" in frame
    assert "Abe" not in frame


def test_a_circuit_and_the_ratings_take_a_category(api, pk, client):
    api.send("PATCH", "/leagues/club", {"place_points": [10, 8, 6, 4]})
    query = f"?category=Women&season={League.objects.get().seasons.get().pk}"
    rows = api.get(f"/leagues/club/standings{query}")["items"]
    assert [(row["rank"], row["points"]) for row in rows] == [(1, 8), (2, 4)]
    lines = client.get(f"/leagues/club/{query}").context["circuit_page"]
    assert [(line.rank, line.name) for line in lines] == [(1, "Bea"), (2, "Dee")]
    refit()
    ratings = api.get("/leagues/club/ratings?category=Women")["items"]
    assert places(ratings) == [(1, "Bea"), (2, "Dee")]
    page = "/leagues/club/dashboards/?category=Women"
    assert "Bea has the highest rating in this category" in client.get(page).text
    file = client.get(f"{page}&csv=ranking").content.decode("utf-8-sig")
    assert places(csv.DictReader(file.splitlines())) == [(1, "Bea"), (2, "Dee")]


def test_an_age_is_the_one_reached_in_the_year_of_the_event(api, pk):
    assert places(api.table(pk, "category=Under 18")) == [(1, "Bea")]
    assert places(api.table(pk, "category=Senior men")) == [(1, "Abe")]
    Tournament.objects.update(held_on=None)
    Result.objects.update(played_on=date(2021, 1, 1))
    assert api.table(pk, "category=Under 18") == []
    assert places(api.table(pk, "category=Senior men")) == [(1, "Abe"), (2, "Cal")]


def test_a_category_with_nobody_in_it_says_so(api, pk, client):
    api.send("PATCH", f"/tournaments/{pk}", {"categories": [{"name": "Tots", "to_age": 5}]})
    assert "Nobody in this category" in client.get(f"/tournaments/{pk}/?category=Tots").text


def test_a_pair_belongs_if_both_do_and_a_tie_stays_a_tie(api, client):
    pairs = [["A", "B"], ["C", "D"], ["E", "F"], ["G", "H"], ["I", "J"], ["K", "L"]]
    pk = api.start(pairs, format="swiss", game="partners", categories=[WOMEN], order=["wins"])
    Player.objects.update(sex="f")
    describe({"B": ("m", None)})
    matches = api.matches(pk)
    winners = sorted(" + ".join(min(match["sides"])) for match in matches)
    for match in matches:
        api.put(match, scores=[200 * (side == min(match["sides"])) for side in match["sides"]])
    rows = api.table(pk, "by=side&category=Women")
    assert [row["rank"] for row in rows] == [1, 1, 3, 3, 3]
    assert [row["name"] for row in rows[:2]] == winners[1:]
    overall, women = client.get(f"/tournaments/{pk}/print/prizes/?top=1").context["lists"]
    assert [row.name for row in overall.rows] == winners
    assert [row.name for row in women.rows] == winners[1:]


def test_the_prize_list_has_the_first_three_overall_and_in_each_category(pk, client, visit):
    assert "Prize list" in visit("organiser").get(f"/tournaments/{pk}/hall/").text
    lists = client.get(f"/tournaments/{pk}/print/prizes/").context["lists"]
    assert {each.title: [row.name for row in each.rows] for each in lists} == {
        "Overall": ["Abe", "Bea", "Cal"],
        "Women": ["Bea", "Dee"],
        "Under 18": ["Bea"],
        "Senior men": ["Abe"],
    }
    assert "greater than or equal to 1" in client.get(f"/tournaments/{pk}/print/prizes/?top=0").text


def test_teams_of_four_have_a_prize_list_of_their_own(api, client):
    teams = [{"name": team, "players": [f"{team}{n}" for n in range(4)]} for team in "ABCD"]
    pk = api.start(teams, format="rotating", game="partners", rounds=1)
    for match in api.matches(pk):
        api.put(match, scores=[200 * (min(side)[0] == "A") for side in match["sides"]])
    _overall, by_team = client.get(f"/tournaments/{pk}/print/prizes/?top=1").context["lists"]
    assert (by_team.title, [row.name for row in by_team.rows]) == ("Teams", ["A"])


def test_what_has_no_such_category_is_refused(api, pk, client):
    refusal = api.get(f"/tournaments/{pk}/standings?category=Girls", 422)
    assert "Women, Under 18, Senior men" in str(refusal)
    api.get(f"/tournaments/{pk}/standings?category=Women&by=club", 422)
    api.get(f"/tournaments/{pk}/exports/results.csv?category=Women", 422)
    assert client.get(f"/tournaments/{pk}/?category=Girls").status_code == 422
    api.create(name="Teams", card=[1, 1], categories=[WOMEN], status=422)
    assert not Tournament.objects.filter(name="Teams").exists()


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ([{"name": "All"}], "needs a sex or an age"),
        ([{"name": "Odd", "from_age": 9, "to_age": 8}], "first age is above"),
        ([WOMEN, {"name": "WOMEN", "to_age": 9}], "Two categories"),
    ],
)
def test_wrong_categories_change_nothing(api, given, cause):
    refusal = api.send("PATCH", "/leagues/club", {"name": "Other", "categories": given}, 422)
    assert cause in str(refusal)
    assert api.get("/leagues/club")["name"] == "Club"


def test_only_organisers_read_the_conditions(api, pk, person):
    for path in ("/leagues/club", f"/tournaments/{pk}"):
        assert api.get(path)["categories"] == [WOMEN, YOUNG, SENIORS]
        for reader in (Api(), Api(person("scorer"))):
            assert [list(each) for each in reader.get(path)["categories"]] == [["name"]] * 3


def test_a_club_night_shows_none_of_it(api, visit):
    pk = api.start()
    assert "categories" not in api.get("/leagues/club") | api.get(f"/tournaments/{pk}")
    assert "Overall" not in visit("organiser").get(f"/tournaments/{pk}/").text
    assert "Prize list" not in visit("organiser").get(f"/tournaments/{pk}/desk/").text


@pytest.mark.parametrize("model", [League, Tournament])
def test_the_settings_take_a_line_for_each(api, visit, model):
    pk = api.create()["id"]
    path = "/leagues/club/settings/" if model is League else f"/tournaments/{pk}/settings/"
    owner, lines = visit("owner"), "Women: f\nUnder 18: -17\nSenior men: m 60-"
    page = press(owner.get(path), "Save", categories="Women: f\nUnder 18: 17")
    assert "Line 2 should be" in page.text
    press(owner.get(path), "Save", categories=lines)
    assert [each.as_dict() for each in categories.of(model.objects.get())] == [
        WOMEN,
        YOUNG,
        SENIORS,
    ]
    assert form_with(owner.get(path), "Save").fields["categories"] == lines
    press(owner.get(path), "Save", categories="")
    assert model.objects.get().categories == []


def test_a_category_has_its_own_champion(pk, client):
    assert "Champion: <strong>Abe<" in client.get(f"/tournaments/{pk}/").text
    assert "Champion (Women): <strong>Bea<" in client.get(f"/tournaments/{pk}/?category=Women").text
