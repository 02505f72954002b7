"""Whatever happens in a season, and in whatever order, the site agrees with a recount on paper."""

import os
from collections import Counter, deque
from random import Random

import pytest
from icalendar import Calendar

from tests.tournaments.standings.test_exports import download, store
from tests.tournaments.teams.recount import ranks
from tests.tournaments.teams.secretary import NotNow, Secretary
from tournaments.leagues import manage

STEPS = Counter(
    card=10,
    cup_tie=7,
    captains_report=3,
    correction=7,
    void=1,
    walkover=2,
    transfer=6,
    ringer=2,
    change_of_pub=3,
    change_of_name=3,
    rearrangement=2,
    postponement=2,
    drop_out=2,
    imported_score=3,
    next_season=1,
)
COLUMNS = ("played", "won", "drawn", "lost", "for", "against", "points")


def figures(rows):
    return {name: [row[key] for key in COLUMNS] for name, row in rows.items()}


def check_tables(api, pk, tournament):
    def listed(query):
        return {row["name"]: row for row in api.table(pk, query)}

    teams, players = listed(""), listed("by=player")
    assert figures(teams) == figures(tournament.table())
    if not tournament.is_cup:
        expected = ranks(tournament.table(), "points", "difference")
        assert {name: row["rank"] for name, row in teams.items()} == expected
    assert figures(players) == figures(tournament.averages())
    expected = ranks(tournament.averages(), "points")
    for name, row in players.items():
        assert row["rank"] == expected[name]
        assert set(row["team"].split(", ")) == tournament.teams_of(name)
    assert figures(listed("by=club")) == figures(tournament.clubs())


def check_fixtures(api, pk, tournament):
    for match, fixture in zip(api.matches(pk), tournament.fixtures, strict=True):
        result = fixture.result
        expected = {
            "sides": [[team.name] if team else [] for team in fixture.teams],
            "date": fixture.date and str(fixture.date),
            "venue": fixture.venue or None,
            "scores": result and result.scores,
            "winner": result and result.winner,
            "postponed": not (fixture.date or result),
        }
        assert {key: match[key] for key in expected} == expected


def check_team_page(client, season, tournament, team, today):
    page = client.get(f"/tournaments/{tournament.id}/teams/{team.id}/")
    assert f"<h1>{team.name}" in page.text
    assert team.venue in page.text
    shown, own = page.context, season.fixtures_of(team)
    expected = {}
    for _tournament, fixture in own:
        side = fixture.teams.index(team)
        other, scores = fixture.teams[1 - side], (fixture.result and fixture.result.scores) or []
        outcome = {team: "won", None: "drawn"}.get(fixture.winner, "lost") if scores else ""
        score = "–".join(map(str, scores[::-1] if side else scores))
        expected[fixture.id] = (other.name if other else "", fixture.day, score, outcome)
    listed = {f.match.pk: (f.opponent, f.match.day, f.score, f.outcome) for f in shown["fixtures"]}
    assert listed == expected

    to_come = [f.day for t, f in own if not f.result and not t.is_off(f) and f.day >= today]
    assert (shown["next"] and shown["next"].match.day) == min(to_come, default=None)
    past = [f.day for _t, f in own if f.result and f.result.scores]
    past = [day for day in past if day <= today]
    assert (shown["last"] and shown["last"].match.day) == max(past, default=None)

    division = next(each for each in season.tournaments if team in each.teams)
    assert shown["place"].row.rank == ranks(division.table(), "points", "difference")[team.name]
    squad = {player.name: row.as_dict() for player, row in shown["squad"]}
    assert figures(squad) == figures(tournament.averages(only=team))


def check_calendar(secretary, client, season, tournament, team):
    home = client.get(f"/captains/{secretary.code_of(tournament, team)}/")
    answer = client.get(home.context["calendar"]["path"])
    events = {
        int(event["uid"].split("-")[1]): event
        for event in Calendar.from_ical(answer.content).walk("VEVENT")
    }
    own = season.fixtures_of(team)
    assert events.keys() == {fixture.id for _tournament, fixture in own}
    for each, fixture in own:
        event = events[fixture.id]
        lost_its_date = each.is_off(fixture) and not fixture.date
        assert event["dtstart"].dt == (fixture.drawn_for if lost_its_date else fixture.day)
        assert event["status"] == ("CANCELLED" if each.is_off(fixture) else "CONFIRMED")
        assert event.get("location", "") == fixture.venue
        assert all(side.name in event["summary"] for side in fixture.teams if side)


def check(secretary, client, teams_looked_at):
    entries = []
    for season in secretary.seasons:
        for tournament in season.tournaments:
            check_fixtures(secretary.api, tournament.id, tournament)
            check_tables(secretary.api, tournament.id, tournament)
            entries += [(season, tournament, team) for team in tournament.teams]
    for entry in teams_looked_at(entries):
        check_team_page(client, *entry, secretary.today)
        check_calendar(secretary, client, *entry)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [pytest.param(1, marks=pytest.mark.postgresql), 2, 3])
def test_a_season_in_random_order_agrees_with_a_recount(api, league, organiser, visit, seed):
    dice = Random(f"{seed}{os.environ.get('TEST_SEED', '')}")
    secretary, client = Secretary(api, league, dice), visit("player")
    steps = deque(dice.sample(list(STEPS.elements()), STEPS.total()))
    done, put_off = set(), 0
    while put_off < len(steps):
        step = steps.popleft()
        try:
            getattr(secretary, step)()
        except NotNow:
            steps.append(step)
            put_off += 1
        else:
            print(step)  # Pytest shows the steps that led to a failure.
            done.add(step)
            put_off = 0
            check(secretary, client, lambda entries: dice.sample(entries, 1))
    assert done == STEPS.keys()
    check(secretary, client, list)

    copy = manage.create_league("Copy", organiser)
    store(copy, download(api, "/leagues/club/exports/results.csv"))
    for season in secretary.seasons:
        for tournament in season.tournaments:
            pk = copy.tournaments.get(season__name=season.name, name=tournament.name).pk
            check_fixtures(api, pk, tournament)
            check_tables(api, pk, tournament)
