import re
from datetime import date

import pytest

from tests.tournaments.pages import asked, press
from tests.tournaments.teams.pubs import play, team
from tests.tournaments.worker import work
from tournaments.models import Season, Tournament

TIERS = ["ABCD", "EFGH", "IJKL"]


def make_divisions(api, tiers=TIERS, **plan):
    """Teams finish in alphabetical order once they are played out."""
    plan = {"season": "2026-27"} | plan
    return [
        api.create(
            [team(n) for n in names] if "card" in plan else list(names),
            name=f"Division {tier}",
            division=tier,
            **plan,
        )["id"]
        for tier, names in enumerate(tiers, 1)
    ]


def finish(api, pks):
    for pk in pks:
        api.next_round(pk)
        api.play_out(pk)
    return pks


def follow(api, status=201, **body):
    return api.send("POST", "/leagues/club/seasons", {"name": "2027-28"} | body, status)


def teams_of(name="2027-28"):
    found = Tournament.objects.filter(season__name=name).order_by("division")
    return ["".join(map(str, each.entrants.all())) for each in found]


def marks(page):
    marked = r'>(\w)</a>[^\n]*?<small class="mark">(?:<span.*?span> )?([\w ]+)'
    return dict(re.findall(marked, page.text))


def next_page(visit):
    return visit("organiser").get(f"/leagues/club/seasons/{Season.objects.get().pk}/next/")


def test_a_stored_value_of_teams_that_meant_singles_is_carried_on_as_no(api):
    finish(api, make_divisions(api, ["AB"], game="other"))
    Tournament.objects.update(rules={"teams": "sí"})
    follow(api)
    assert Tournament.objects.get(season__name="2027-28").rules == {"teams": "no"}


def test_divisions_and_cups_are_never_added_up(api, visit):
    finish(api, make_divisions(api, ["AB", "CD"]))
    api.play_out(api.start(["A", "D"], format="single-elimination", season="2026-27"))
    season = Season.objects.get().pk
    assert api.get("/leagues/club/standings")["items"] == []
    rows = api.get(f"/leagues/club/standings?season={season}")["items"]
    assert [(r["division"], r["rank"], r["name"], r["played"]) for r in rows] == [
        (1, 1, "A", 1), (1, 2, "B", 1), (2, 1, "C", 1), (2, 2, "D", 1),
    ]  # fmt: skip
    sheet = visit("nobody").get(f"/leagues/club/standings.csv?season={season}").text.splitlines()
    assert sheet[0].endswith("points,division,tournament")
    assert sheet[3] == "1,C,1,1,0,0,100,50,50,2,2,Division 2"
    assert "Champion: A" in visit("nobody").get("/leagues/club/").text
    assert "never added up" in visit("nobody").get("/leagues/club/?season=all").text


def test_the_league_opens_on_its_divisions_with_the_lines_marked(api, visit):
    pks = make_divisions(api)
    Season.objects.update(swap=1)
    assert marks(visit("player").get("/leagues/club/")) == {}
    finish(api, pks)
    page = visit("player").get("/leagues/club/")
    assert marks(page) == {"D": "Relegation", "E": "Promotion", "H": "Relegation", "I": "Promotion"}
    assert "Next season" not in page.text


def test_one_button_starts_every_division_that_can_start(api, visit):
    pks = make_divisions(api, ["AB", "", "CD", "EF"])
    api.next_round(pks[3])
    press(visit("organiser").get("/leagues/club/"), "Start the season")
    work()
    page = visit("organiser").get("/leagues/club/")
    assert [api.status(pk) for pk in pks] == ["running", "open", "running", "running"]
    assert "Division 2: A tournament needs at least two entrants." in page.text


def test_the_next_season_swaps_teams_and_keeps_the_rest(api):
    settings = {"card": [1, 1, 2], "leg_points": 1, "points": [3, 1, 0], "every_days": 14}
    dates = {"starts": "2026-09-07", "breaks": ["2026-12-28", "2027-12-27"]}
    pks = make_divisions(api, ["AB", "CD"], **settings, **dates)
    for pk, (winner, loser) in zip(pks, ["BA", "DC"], strict=True):
        api.next_round(pk)
        play(api, pk, [1, 1, 2], winner, 2, loser)
    assert follow(api, after="2026-27", swap=1, starts="2027-09-06")["name"] == "2027-28"
    assert teams_of() == ["BD", "AC"]
    old, new = Tournament.objects.filter(division=1).order_by("pk")
    assert (new.status, new.card, new.every_days) == ("open", old.card, 14)
    assert (new.starts, new.breaks) == (date(2027, 9, 6), ["2027-12-27"])
    assert new.scoring["points"] == [3, 1, 0]
    promoted = api.get(f"/tournaments/{new.pk}/entrants")["items"][1]
    assert (promoted["venue"], promoted["players"]) == ("D", team("D")["players"])


def test_a_middle_division_gives_both_ways_and_a_team_that_withdrew_is_left_out(api):
    pks = make_divisions(api)
    api.next_round(pks[0])
    api.withdraw(pks[0], "D")
    api.play_out(pks[0])
    finish(api, pks[1:])
    follow(api, swap=1)
    assert teams_of() == ["ABE", "CFGI", "HJKL"]


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ({"swap": 3}, 422, "At most 2 can go up and down, given the teams in Division 2"),
        ({"name": " 2026-27"}, 409, "already has a season"),
        ({"name": " "}, 422, "cannot be empty"),
        ({"after": "1999"}, 422, "no season “1999”"),
    ],
)
def test_a_refused_season_leaves_nothing_behind(api, body, status, words):
    make_divisions(api)
    assert words in follow(api, status, **body)["detail"]
    assert (Season.objects.count(), Tournament.objects.count()) == (1, 3)


def test_divisions_of_one_tier_swap_nobody(api):
    make_divisions(api, ["AB", "CD"])
    api.create(["E", "F"], season="2026-27", division=2)
    assert "shares its tier" in follow(api, 422, swap=1)["detail"]
    follow(api.confirming, swap=0)
    assert sorted(teams_of()) == ["AB", "CD", "EF"]


def test_the_page_asks_about_an_unfinished_division_and_a_tie_at_the_line(api, visit):
    top, second = make_divisions(api, ["ABC", "DW"], starts="2026-09-07")
    finish(api, [top])
    api.next_round(second)
    api.put(api.matches(second)[0], scores=[50, 50])
    api.create(["X", "Y"], name="Third", season="2026-27", division=3)
    assert marks(visit("player").get("/leagues/club/"))["W"] == "Level at the line"
    page = press(next_page(visit), "Make the next season", breaks="2027-12-27")
    assert "No results yet: Third" in asked(page)[0]
    page = press(page, "anyway")
    assert asked(page) == ["D; W are level in Division 2. Who goes up?"]
    assert "Start the season" in press(page, "W").text
    assert teams_of() == ["ABW", "CD", "XY"]
    new = Tournament.objects.last()
    assert (new.starts, new.breaks) == (date(2027, 9, 6), ["2027-12-27"])


def test_a_break_that_is_no_date_is_named(api, visit):
    make_divisions(api, ["AB"])
    assert "“Christmas” is not a date" in press(next_page(visit), "Make", breaks="Christmas").text
