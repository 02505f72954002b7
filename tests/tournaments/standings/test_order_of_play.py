"""Every list and count has one order of play, and a result that states no day gets a fair one."""

from datetime import datetime, time, timedelta

import pytest

from tests.tournaments.club import names, refit
from tests.tournaments.leagues.test_honours import roll
from tests.tournaments.rankings.test_dashboards import ladder
from tests.tournaments.rankings.test_races import race
from tests.tournaments.standings.test_trends import shown
from tournaments.models import League, Player, Result
from tournaments.rankings import appearances, highlights, honours


def win(api, match, name, **more):
    api.put(match, scores=[100 if name in side else 50 for side in match["sides"]], **more)


def own(api, pk):
    return [match for match in api.matches(pk) if ["Al"] in match["sides"]]


def listed():
    return [each.match for each in appearances.listed(Player.objects.get(name="Al"))]


def last():
    return [line["match"] for line in highlights.latest(League.objects.get())]


def runs():
    (book,) = honours.current(League.objects.get()).books
    return {each["kind"]: each["figure"] for each in book["records"] if "streak" in each["kind"]}


def test_a_cup_that_was_made_first_and_played_last_is_last_everywhere(api, client):
    (final,) = own(api, api.start(["Al", "Bo"], format="single-elimination"))
    matches = own(api, api.start(["Al", "Bo", "Cy", "Di"], name="League"))
    for match in reversed(matches):
        win(api, match, "Al")
    win(api, final, "Bo")
    api.put(matches[0], scores=[0, 0], revision=1, reason="Misread")
    win(api, matches[0], "Al", revision=2, reason="Misread again")
    refit()
    assert last() == listed() == [each["id"] for each in (final, *reversed(matches))]
    assert shown()["Al"] == ("wwwl", 0)
    assert runs() == {"longest-streak": 3}
    panel, _ends = race(client)
    column = list(map(str, panel.columns)).index("Al")
    assert [row[column] for row in panel.rows] == [2, 4, 6, 6]


def test_a_ladder_s_matches_go_on_either_side_of_a_cup(api):
    pk = ladder(api, game="block")
    (final,) = own(api, api.start(["Al", "Bo"], format="single-elimination", name="Shield"))
    body = {"sides": ["Al", "Bo"], "scores": [100, 4]}
    api.send("POST", f"/tournaments/{pk}/matches", body)
    win(api, final, "Bo")
    for _match in range(2):
        api.send("POST", f"/tournaments/{pk}/matches", body)
    refit()
    assert shown()["Al"][0] == "wlww"
    assert runs() == {"longest-streak": 2, "current-streak": 2}
    assert last() == listed()
    assert last()[2] == final["id"]


def test_a_night_that_is_typed_up_late_keeps_its_day(api):
    pk = api.start(names(4), held_on="2025-11-05")
    api.withdraw(pk, "P4")
    api.play_out(pk)
    assert {match["played_on"] for match in api.matches(pk)} == {"2025-11-05"}


@pytest.mark.parametrize("sign", ["entered on time", "played later"])
def test_a_cup_that_runs_for_weeks_is_dated_as_it_is_entered(api, league, sign):
    pk = api.start(names(4), held_on=str(league.today - timedelta(14)))
    first, second, *_rest = api.matches(pk)
    api.put(first, scores=[100, 50])
    if sign == "entered on time":
        that_night = datetime.combine(league.today - timedelta(14), time(20), league.zone)
        Result.objects.update(entered_at=that_night)
    else:
        Result.objects.update(played_on=league.today - timedelta(7))
    api.put(second, scores=[100, 50])
    assert api.again(second)["played_on"] == str(league.today)


def test_an_earlier_season_s_late_result_does_not_end_a_later_one(api):
    spring = api.start(season="Spring")
    (match,) = api.matches(api.start(season="Autumn", name="Shield"))
    win(api, match, "Ana", played_at="2025-10-01T20:00")
    api.play_out(spring)
    assert {event for event, *_rest in roll()} == {"Cup", "Shield"}


def test_an_old_season_that_is_added_last_is_over_by_the_tournaments_dates(api):
    api.play_out(api.start(season="Autumn", held_on="2025-10-01"))
    api.play_out(api.start(season="Spring", name="Shield", held_on="2025-03-01"))
    assert {event for event, *_rest in roll()} == {"Cup", "Shield", "Spring"}
