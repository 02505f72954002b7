"""A past season's lists and honours name teams, and tell namesakes apart, as its tables do."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.tournaments.club import refit
from tests.tournaments.teams.one_season import OneSeason, id_of
from tests.tournaments.teams.pubs import team
from tournaments.leagues import past_names
from tournaments.leagues.roster import tag_namesakes
from tournaments.models import League, Match, Penalty, Player, Season, Tournament


@pytest.fixture
def season(api):
    """Lion and Swan each have an Ana."""
    season = OneSeason(api)
    for name in ("Lion 1", "Swan 1"):
        Player.objects.filter(name=name).update(name="Ana", key="ana")
    tag_namesakes(League.objects.get())
    return season


def ana_of(team_name):
    return Player.objects.get(name="Ana", tag=team_name)


def singles(api, **plan):
    entrants = [{"id": ana_of(name).pk} for name in ("Lion", "Swan")]
    return api.start(entrants, name="Singles", season="2026", **plan)


def rename_lion(api, new_season):
    path = f"/leagues/club/seasons/{new_season.pk}/teams/{id_of('Lion')}"
    api.send("PATCH", path, {"name": "Griffin"})


def pages_without(old, new, browser, paths):
    texts = {path: browser.get(path).text for path in paths}
    return [path for path, text in texts.items() if old not in text or new in text]


@pytest.mark.slow
@pytest.mark.parametrize("format", ["round-robin", "single-elimination"])
def test_a_finished_tournament_of_players_has_its_season_s_tags(api, season, visit, format):
    season.play(api.matches(season.first)[0], Lion="Ana", Swan="Ana")
    pk = singles(api, format=format, starts="2026-03-02")
    ana, rival, (match,) = ana_of("Lion"), ana_of("Swan"), api.matches(pk)
    Penalty.objects.create(tournament_id=pk, player=ana, points=1, reason="Late")
    api.put(match, scores=[100 * (ids == [ana.pk]) for ids in match["player_ids"]])
    past = Season.objects.get()
    rename_lion(api, season.make_next())
    refit()
    pages = ("", "fixtures/", "calendar.ics", "organise/", "seats/", "print/seating/")
    paths = [
        *(f"/tournaments/{pk}/{page}" for page in pages),
        *(f"/players/{rival.pk}/matches/", f"/matches/{match['id']}/", past.get_absolute_url()),
        "/",
    ]
    browser = visit("organiser")
    assert pages_without("Ana (Lion)", "Ana (Griffin)", browser, paths) == []
    context = browser.get("/leagues/club/honours/").context
    assert [str(each) for title in context["titles_page"] for each in title.first] == ["Ana (Lion)"]
    (widest,) = next(book for _, book, _ in context["books"] if not book["of_teams"])["widest_win"]
    assert {side["name"] for side in widest["sides"]} == {"Ana (Lion)", "Ana (Swan)"}
    assert "Ana (Griffin)" in browser.get(ana.get_absolute_url()).text


def test_a_tournament_that_is_still_being_played_has_today_s_tags(api, season, client):
    pk = singles(api)
    rename_lion(api, season.make_next())
    paths = [f"/tournaments/{pk}/{page}" for page in ("", "seats/")]
    assert pages_without("Ana (Griffin)", "Ana (Lion)", client, paths) == []


def test_more_matches_cost_no_more_queries(api, season):
    pk = singles(api, matches_per_pair=4)
    api.play_out(pk)
    rename_lion(api, season.make_next())

    def queries(count):
        matches = list(Match.objects.filter(tournament=pk).detailed()[:count])
        with CaptureQueriesContext(connection) as made:
            past_names.in_matches(matches)
        assert [sorted(m.side_names) for m in matches] == [["Ana (Lion)", "Ana (Swan)"]] * count
        return len(made)

    assert queries(1) == queries(4)


def test_a_later_transfer_leaves_the_club_that_told_a_namesake_apart(api, season, client):
    ana = ana_of("Lion")
    api.send("PATCH", f"/leagues/club/players/{ana.pk}", {"club": "Lion"})
    move = {"player": {"id": ana.pk}, "to": id_of("Oak"), "date": "2027-02-01"}
    api.send("POST", f"/leagues/club/seasons/{season.make_next().pk}/transfers", move)
    assert ana_of("Oak") == ana
    page = f"/tournaments/{season.first}/teams/{id_of('Lion')}/"
    assert pages_without("Ana (Lion)", "Ana (Oak)", client, [page]) == []


def test_a_club_that_is_a_team_s_old_name_follows_a_transfer(api, season):
    ana, new_season = ana_of("Lion"), season.make_next()
    api.send("PATCH", f"/leagues/club/players/{ana.pk}", {"club": "Lion"})
    rename_lion(api, new_season)
    move = {"player": {"id": ana.pk}, "to": id_of("Oak"), "date": "2027-02-01"}
    api.send("POST", f"/leagues/club/seasons/{new_season.pk}/transfers", move)
    assert ana_of("Oak") == ana


@pytest.mark.slow
def test_the_chances_of_a_past_season_have_its_names(api, season, client):
    rename_lion(api, season.make_next())
    refit()
    paths = [f"/tournaments/{season.first}/chances/{query}" for query in ("", "?csv=winner")]
    assert pages_without("Lion", "Griffin", client, paths) == []


def test_the_champions_of_a_circuit_of_teams_keep_that_season_s_name(api, client):
    api.send("PATCH", "/leagues/club", {"place_points": [10, 5]})
    for year, teams in (("2025", [team("Lion"), team("Swan")]), ("2026", ["Lion", "Swan"])):
        (match,) = api.matches(api.start(teams, season=year, card=[1]))
        scores = [int(side == ["Lion"]) for side in match["sides"]]
        api.put(match, scores=scores)
    rename_lion(api, Tournament.objects.latest("pk").season)
    titles = client.get("/leagues/club/honours/").context["titles_page"]
    assert [(str(each.event), str(*each.first)) for each in titles] == [
        ("Cup", "Griffin"),
        ("2025", "Lion"),
        ("Cup", "Lion"),
    ]
