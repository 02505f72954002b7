import pytest

from tests.tournaments.club import refit
from tests.tournaments.federations.events import play, rated, unsettled
from tests.tournaments.pages import press
from tournaments.leagues import players
from tournaments.leagues.roster import PlayerRef, number_key


def settle(api, licence, status=None, **answer):
    return api.send("PUT", f"/leagues/club/licences/{licence['player']['id']}", answer, status)


def roster(league):
    return list(league.players.order_by("pk").values_list("name", "club", "number"))


def test_a_new_licence_is_enrolled_once(api, league, north, south):
    play(api, "north", ["Ana", "Ben"])
    play(api, "south", [{"name": "ANA", "number": "l 1"}, "Cleo"])
    assert rated(api)[0] == ("Ana", 2)
    assert roster(league) == [
        ("Ana", "North", "L-1"), ("Ben", "North", "L-2"), ("Cleo", "South", "L-3"),
    ]  # fmt: skip
    south.players.filter(name="ANA").update(sex="f", born=1990)
    api.send("PATCH", "/leagues/south", {"name": "Sur"})
    refit()
    assert league.players.values_list("sex", "born").get(name="Ana") == ("f", 1990)


@pytest.mark.parametrize(
    ("who", "state", "candidates"),
    [
        ({"name": "Zoe"}, "no-number", []),
        ({"name": "Ana"}, "no-number", ["Ana"]),
        ({"name": "Anita", "number": "L-1"}, "other-name", ["Ana"]),
        ({"name": "Ana", "number": "L-9"}, "other-number", ["Ana"]),
    ],
)
def test_one_in_doubt_counts_for_nothing_until_settled(
    api, league, north, south, who, state, candidates
):
    play(api, "north", ["Ana", "Ben"])
    play(api, "south", [who, "Cleo"])
    (licence,) = unsettled(api)
    assert (licence["state"], [each["name"] for each in licence["candidates"]]) == (
        state, candidates,
    )  # fmt: skip
    assert dict(rated(api)) == {"Ana": 1, "Ben": 1, "Cleo": 1}
    ana = league.players.get(name="Ana")
    assert settle(api, licence, counts_as=ana.pk)["state"] == "settled"
    assert (dict(rated(api))["Ana"], unsettled(api)) == (2, [])
    settle(api, licence, leave_out=True)
    assert (dict(rated(api))["Ana"], unsettled(api)) == (1, [])
    assert [each["state"] for each in unsettled(api, "settled=true")] == ["left-out"]
    settle(api, licence, new=True)
    assert [played for _name, played in rated(api)] == [1, 1, 1, 1]
    assert league.players.filter(number="L-1").count() == 1


def test_a_licence_that_the_federation_holds_twice_is_in_doubt(api, league, north):
    for _twice in range(2):
        league.players.create(name="Ana", key="ana", number="L-1")
    play(api, "north", ["Ana", "Ben"])
    assert [each["state"] for each in unsettled(api)] == ["held-twice"]


@pytest.mark.slow
def test_an_unsettled_player_is_named_nowhere(api, league, north, visit):
    pairs = [["Ana", "Zoe"], ["Ben", "Cleo"]]
    play(api, "north", pairs, game="partners", matches_per_pair=2, rules={"target": 100})
    assert dict(rated(api)) == {"Ana": 2, "Ben": 2, "Cleo": 2}
    assert api.get("/leagues/club/ratings")["items"][0]["rank"] == 1
    names = ("ranking", "improving", "race", "head-to-head", "partnerships", "more")
    paths = [f"/leagues/club/dashboards/{name}/" for name in names]
    for player in league.players.all():
        paths += [f"/players/{player.pk}/", f"/players/{player.pk}/matches/"]
    for path in paths:
        page = visit("nobody").get(path)
        assert page.status_code == 200
        assert "Zoe" not in page.text, path
        assert ("Unlisted player" in page.text) == path.startswith("/players/")


def test_a_league_of_nobody_but_the_unsettled_has_no_ratings(api, north, visit):
    play(api, "north", ["Yan", "Zoe"])
    assert rated(api) == []
    for path in ("", "dashboards/", "dashboards/race/", "dashboards/head-to-head/"):
        assert visit("nobody").get(f"/leagues/club/{path}").status_code == 200


def test_two_at_one_table_are_not_one_person(api, league, north):
    play(api, "north", ["Ana", "Ben", "Zoe"])
    settle(api, unsettled(api)[0], counts_as=league.players.get(name="Ana").pk)
    assert dict(rated(api)) == {"Ana": 2, "Ben": 2}


def test_a_rename_keeps_the_person_and_a_new_number_asks_again(api, league, north):
    play(api, "north", ["Ana", "Zoe"])
    settle(api, unsettled(api)[0], new=True)
    for name, change in (("Ana", {"name": "Ana Gil"}), ("Zoe", {"number": "L-9"})):
        player = north.players.get(name=name)
        details = {"name": name, "club": "", "number": player.number} | change
        players.update_player(player, **details)
    assert rated(api) == [("Ana", 1)]
    assert [each["state"] for each in unsettled(api)] == ["other-number"]


def test_merges_on_both_sides_are_followed(api, league, north):
    play(api, "north", ["Ana", "Ben"])
    play(api, "north", ["Anita", "Ben"])
    play(api, "north", ["Benny", "Cleo"])
    anita, benny = unsettled(api)
    players.merge(north, keep=PlayerRef("Ana"), drop=PlayerRef("Anita"))
    assert dict(rated(api)) == {"Ana": 2, "Ben": 2, "Cleo": 1}
    settle(api, anita, 404, new=True)
    settle(api, benny, new=True)
    players.merge(league, keep=PlayerRef("Ben"), drop=PlayerRef("Benny"))
    assert dict(rated(api)) == {"Ana": 2, "Ben": 3, "Cleo": 1}


def test_a_wrong_answer_is_refused(api, north):
    play(api, "north", ["Ana", "Zoe"])
    (licence,) = unsettled(api)
    settle(api, licence, 422)
    settle(api, licence, 422, new=True, leave_out=True)
    settle(api, licence, 422, counts_as=north.players.get(name="Ana").pk)


def test_settling_on_the_page(api, north, visit):
    play(api, "north", ["Ana", "Zoe"])
    browser, zoe = visit("organiser"), north.players.get(name="Zoe")
    assert "1 player of a club" in browser.get("/leagues/club/clubs/").text
    assert "gives no licence" in browser.get("/leagues/club/licences/").text
    page = press(browser.get(f"/leagues/club/licences/{zoe.pk}/"), "Save", answer="new")
    assert "There are none" in page.text
    assert rated(api) == [("Ana", 1), ("Zoe", 1)]


def test_numbers_fold_alike_in_any_script():
    assert number_key("V-12.345 a") == number_key("Ｖ１２３４５Ａ") == "v12345a"
    assert number_key("--") != number_key("")


def test_settling_as_new_again_adds_nobody(api, league, north, south):
    one, other = (
        club.players.create(name="Zoe", key="zoe", club="Port") for club in (north, south)
    )
    for answer in ("new", "new", "leave_out", "new"):
        api.send("PUT", f"/leagues/club/licences/{one.pk}", {answer: True})
    assert list(map(str, league.players.all())) == ["Zoe"]
    for _again in range(2):
        api.send("PUT", f"/leagues/club/licences/{other.pk}", {"new": True})
    assert league.players.count() == 2
