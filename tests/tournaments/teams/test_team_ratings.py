import csv
import io
from dataclasses import replace

import pytest

from analytics import odds
from tests.tournaments.club import refit
from tests.tournaments.teams.pubs import fixture, legs, play, team, walk_over
from tournaments.models import Forecast, Player, Ranking, Tournament
from tournaments.rankings import prospects, rated
from tournaments.rankings.strengths import Strengths
from tournaments.rankings.web.views import TITLES
from tournaments.standings import stored_results

TEAMS = [team("Lion"), team("Swan"), team("Bull")]
CARD = [1, 1, 2]


def played(api, game="block"):
    refit()
    items = api.get(f"/leagues/club/ratings?game={game}")["items"]
    return {row["name"]: row["played"] for row in items}


def sheet(answer):
    return list(csv.reader(io.StringIO(answer.content.decode("utf-8-sig"))))


def chances(pk):
    refit()
    names = {each.pk: str(each) for each in Tournament.objects.get(pk=pk).entrants.all()}
    return {names[entrant]: row[0] for entrant, row in Forecast.objects.get(pk=pk).chances}


def test_each_leg_rates_its_players_in_its_own_game_and_never_a_team(api):
    pk = api.start(TEAMS, card=[1, 1, {"players": 2, "game": "draw"}])
    match = fixture(api, pk, "Lion", "Swan")
    card = legs(match, CARD, {"Lion": [61, 61, 61], "Swan": [3, 4, 5]})
    api.put(match, legs=[card[0], {"forfeit": [1]}, card[2]])
    walk_over(api, pk, "Lion", "Bull")
    api.put(fixture(api, pk, "Swan", "Bull"), scores=[2, 1])
    api.play_out(api.start(["Lion", "Swan"], name="Friendly"))
    assert played(api) == {"Lion 1": 1, "Swan 1": 1}
    assert played(api, "draw") == dict.fromkeys(["Lion 3", "Lion 4", "Swan 3", "Swan 4"], 1)


def test_corrections_and_merges_refit(api):
    pk = api.start(TEAMS, card=[1, 1])
    match = play(api, pk, [1, 1], "Lion", 2, "Swan")
    assert next(iter(played(api))).startswith("Lion")
    card = legs(match, [1, 1], {"Lion": [0, 0], "Swan": [61, 61]})
    api.put(match, legs=card, revision=match["revision"], reason="Swapped")
    assert next(iter(played(api))).startswith("Swan")
    api.send("POST", "/leagues/club/merges", {"keep": "Swan 1", "drop": "Swan 2"})
    assert played(api) == {"Swan 1": 2, "Lion 1": 1, "Lion 2": 1}


def test_a_tapped_leg_is_a_win_without_a_margin(api, league):
    pk = api.start(TEAMS, card=[1, 1])
    match = fixture(api, pk, "Lion", "Swan")
    api.put(match, legs=legs(match, [1, 1], {"Lion": [1, 61], "Swan": [0, 60]}))
    matches = Tournament.objects.get().matches.all()
    tapped, scored = rated.rated_results(league, matches, stored_results.played(matches))
    assert tapped.result.outcomes() == scored.result.outcomes()
    assert [side.score for side in tapped.result.sides] == [0, 0]
    assert sorted(side.score for side in scored.result.sides) == [60, 61]


@pytest.mark.slow
def test_the_dashboards_of_a_league_of_teams(api, league, visit):
    pk = api.start(TEAMS, card=CARD, leg_points=1, season="2026", matches_per_pair=2)
    client, charts = visit("nobody"), f"/tournaments/{pk}/charts/"
    assert "once a fixture has a result" in client.get(charts).text
    api.put(fixture(api, pk, "Swan", "Bull"), scores=[0, 0])
    assert played(api) == {}
    play(api, pk, CARD, "Lion", 2, "Swan")
    play(api, pk, CARD, "Lion", 3, "Swan")
    walk_over(api, pk, "Bull", "Lion")
    refit()
    for name in TITLES:
        assert charts in client.get(f"/leagues/club/dashboards/{name}/").text
    season = f"/leagues/club/dashboards/?season={league.seasons.get().pk}"
    client.get(season)
    refit()
    assert "from 6 matches" in client.get(season).text
    assert Ranking.objects.count() == 2
    names, *_rounds, last = sheet(client.get(f"{charts}?csv=race"))
    assert dict(zip(names[1:], map(float, last[1:]), strict=True)) == {
        row["name"]: row["points"] for row in api.table(pk)
    }
    assert ["Lion", "Swan", "2.0", "0.0"] in sheet(client.get(f"{charts}?csv=head-to-head"))
    page = client.get(Player.objects.get(name="Lion 1").get_absolute_url()).text
    assert "Swan 1" in page
    assert ">Lion</a>" in page
    of_team = client.get(Player.objects.get(name="Bull").get_absolute_url(), follow=True)
    assert of_team.status_code == 200
    assert of_team.redirect_chain[0][0].startswith(f"/tournaments/{pk}/")
    assert "rated by their fixtures" in client.get(f"/tournaments/{pk}/chances/").text


def test_a_new_team_is_as_strong_as_its_squad_and_an_old_one_as_its_fixtures(api):
    last = api.start(TEAMS[:2], card=[1] * 6, matches_per_pair=4)
    for _ in range(4):
        play(api, last, [1] * 6, "Lion", 6, "Swan")
    again = api.create(TEAMS[:2], card=[1] * 6)["id"]
    moved = [TEAMS[1] | {"name": "Crown"}, TEAMS[0] | {"name": "Plough"}]
    new = api.create(moved, card=[1] * 6)["id"]
    assert chances(again)["Lion"] > 0.8
    assert chances(new)["Plough"] > 0.8
    assert ["fixtures" in Forecast.objects.get(pk=pk).basis for pk in (again, new)] == [True, False]


@pytest.mark.slow
@pytest.mark.parametrize("score", ["legs", "points"])
@pytest.mark.parametrize("format", ["round-robin", "swiss", "double-elimination"])
def test_a_forecast_of_teams_starts_from_their_table(api, format, score):
    pk = api.start(TEAMS, format=format, card=CARD, card_score=score, leg_points=0.5)
    (one,), (other,) = api.matches(pk, "ready")[0]["sides"]
    play(api, pk, CARD, one, 2, other)
    assert sum(chances(pk).values()) == pytest.approx(1, abs=0.01)
    _entrants, state = prospects.state(Tournament.objects.get(), Strengths())
    points = sorted(row["points"] for row in api.table(pk))
    assert sorted(each.totals.points for each in state.contenders) == points
    assert list(state.scores if score == "points" else [(61, 40)] * 3) == [(61, 40)] * 3
    assert odds.simulate(replace(state, ties=())).chances.sum() == pytest.approx(3)


def test_fixtures_lend_no_scores_to_a_tournament_of_people(api):
    play(api, api.start(TEAMS, card=CARD), CARD, "Lion", 2, "Swan")
    people = Tournament.objects.get(pk=api.start())
    assert prospects.state(people, Strengths())[1].scores == []
