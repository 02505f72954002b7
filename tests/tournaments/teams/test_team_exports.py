import csv
import io
import json
from collections import Counter
from datetime import date, time, timedelta

import pytest

from analytics.files import ResultsFileError, read_results
from doublesix.cli import main
from tests.tournaments.standings.test_exports import download, store
from tests.tournaments.teams.one_season import OneSeason, id_of
from tests.tournaments.teams.pubs import fixture, legs, play, team, walk_over
from tournaments.errors import Conflict, Invalid
from tournaments.leagues import manage
from tournaments.models import Match, Player, Registration, Team, Tournament

CARD = [1, 1, 2]
TEAMS = [team("Lion", "=Red Lion"), team("Swan", "Peña"), team("Bull"), team("Crown"), team("Oak")]
ALL = "/leagues/club/exports/results.csv"


@pytest.fixture
def division(api):
    plan = {"name": "First", "season": "2026", "division": 1, "starts": "2026-09-01"}
    card = [1, {"players": 1, "game": "trains"}, 2]
    bonus = {"within": 1, "points": 0.5}
    pk = api.start(TEAMS, card=card, leg_points=1, losing_bonus=bonus, walkover=[2, 1], **plan)
    for match in Match.objects.all():
        match.date = date(2026, 9, 1) + timedelta(match.round)
        match.venue = f"Hall, {match.table}"
        match.save()
    play(api, pk, CARD, "Lion", 2, "Swan")
    match = fixture(api, pk, "Lion", "Bull")
    played = legs(match, CARD, {"Lion": [1, 5, 7], "Bull": [0, 5, 7]})
    api.put(match, legs=[*played[:2], {"forfeit": [0]}])
    api.put(fixture(api, pk, "Swan", "Bull"), scores=[2, 1])
    api.put(fixture(api, pk, "Crown", "Bull"), void=True)
    walk_over(api, pk, "Crown", "Swan")
    api.withdraw(pk, "Oak")
    penalty = {"name": "Swan", "points": 1, "reason": "Late"}
    api.send("POST", f"/tournaments/{pk}/penalties", penalty)
    return pk


@pytest.fixture
def season(api, division):
    """Beside the division: a cup, a Swiss with a bye, next season's division, and two people."""
    cup = api.start(TEAMS, format="single-elimination", card=CARD, draw="random", season="2026")
    swiss = api.start(TEAMS[:3], name="Swiss", format="swiss", card=CARD, card_score="points")
    for pk in (cup, swiss):
        (one,), (other,) = api.matches(pk, "ready")[0]["sides"]
        play(api, pk, CARD, one, 2, other)
    namesakes = [{"name": "Ana", "club": club} for club in ("Norte", "Sur")]
    teams = [{"name": name, "players": [ana]} for name, ana in zip("XY", namesakes, strict=True)]
    api.create(teams, name="First", season="2027", card=CARD, breaks=["2027-12-25"])
    api.play_out(api.start(["Ben", "Cleo"], name="Night"))


@pytest.fixture
def empty(organiser):
    return manage.create_league("Copy", organiser)


def all_of(api, league, **which):
    """All that can be seen of the league's tournaments of teams, without ids."""
    seen = []
    for each in league.tournaments.filter(**which).exclude(card={}).order_by("pk"):
        settings = "name format game status rules options scoring card_spec division starts breaks"
        teams = [
            (str(team), team.venue, team.has_withdrawn, sorted(str(m) for m in team.squad))
            for team in each.entrants.all()
        ]
        matches = [
            [match.side_names, match.round, match.table, match.date, match.venue, match.status]
            + [match.key, match.feeds, match.rules, match.draw, match.stage]
            + [getattr(match.result, name, None) for name in ("played_on", "is_walkover", "scores")]
            for match in Match.objects.filter(tournament=each).in_order().detailed()
        ]
        cards = [
            [leg | {"player_ids": None} for leg in match["legs"] or ()]
            for match in api.matches(each.pk)
        ]
        tables = [
            [{key: value for key, value in row.items() if "id" not in key} for row in rows]
            for rows in (api.table(each.pk), api.table(each.pk, "by=player"))
        ]
        seen.append([[getattr(each, name) for name in settings.split()], str(each.season)])
        bracket = list(each.matches.exclude(key="").order_by("pk").values_list("key"))
        seen += [teams, matches, cards, tables, bracket]
    return seen


def rows_of(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def saved(rows):
    out = io.StringIO()
    writer = csv.DictWriter(out, list(rows[0]), delimiter=";")
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue().encode()


def resaved(data):
    """As a spreadsheet in the United States saves it, after sorting."""
    rows = sorted(rows_of(data), key=lambda row: row["a1"], reverse=True)
    for row in rows:
        for name in ("date", "due"):
            row[name] = row[name] and "{1}/{2}/{0}".format(*row[name].split("-"))
    return saved(rows)


@pytest.mark.slow
@pytest.mark.postgresql
@pytest.mark.usefixtures("season")
@pytest.mark.parametrize("format", ["csv", "xlsx", "resaved"])
def test_a_team_league_comes_back_whole_and_goes_on(api, league, empty, format):
    data = download(api, ALL.replace("csv", "xlsx") if format == "xlsx" else ALL)
    data, before = resaved(data) if format == "resaved" else data, all_of(api, league)
    added = store(empty, data).counts["added"]
    for place in (empty, league):
        again = store(place, data)
        assert again.counts == {"added": 0, "changed": 0, "removed": 0, "unchanged": added}
        assert (again.warnings, again.names.new) == ([], [])
        assert all_of(api, place) == before
    for each in empty.tournaments.exclude(card={}).filter(status="running", format__contains="i"):
        while ready := api.matches(each.pk, "ready"):
            (one,), (other,) = ready[0]["sides"]
            play(api, each.pk, CARD, one, 3, other)
        assert api.status(each.pk) == ("running" if each.format == "swiss" else "finished")
    assert store(empty, data).counts["unchanged"] == added


def test_a_tournament_that_is_here_is_not_changed_by_a_file(api, division, empty):
    store(empty, download(api, ALL))
    Match.objects.filter(tournament=division).update(venue="Elsewhere")
    assert "keeps its own dates" in store(empty, download(api, ALL)).warnings[0]
    play(api, division, CARD, "Lion", 3, "Crown")
    with pytest.raises(Conflict, match=r"Row \d+ differs from “First”"):
        store(empty, download(api, ALL))
    store(empty, download(api, ALL), tournament="Later")
    assert api.table(Tournament.objects.get(name="Later").pk)[0]["played"] == 4


def test_a_score_typed_beside_a_fixture_is_its_result(api, division, empty):
    rows = rows_of(download(api, ALL))
    due = next(row for row in rows if row["kind"] == "fixture" and "void" not in row["details"])
    due |= {"score_a": "3", "score_b": "0"}
    store(empty, saved(rows))
    assert api.status(empty.tournaments.get().pk) == "finished"


def test_a_season_s_teams_come_back_with_their_transfers_and_old_names(api, empty):
    season = OneSeason(api)
    Player.objects.filter(name="Lion 1").update(club="Lion")
    season.transfer("Lion 1", "Swan", "2026-01-10")
    Registration.objects.create(
        team=Team.objects.get(player__name="Oak"), player_id=id_of("Swan 2")
    )
    Tournament.objects.filter(pk=season.first).update(time=time(20))
    first, second = api.matches(season.first)
    Match.objects.filter(pk=first["id"]).update(time=time(19, 30))
    Match.objects.filter(pk=second["id"]).update(date=None, is_postponed=True)
    api.put(season.cup_tie("Lion"), scores=[0, 0], winner=1)
    new = season.make_next()
    api.send("PATCH", f"/leagues/club/seasons/{new.pk}/teams/{id_of('Lion')}", {"name": "Griffin"})
    store(empty, download(api, ALL))

    def facts(league):
        teams = ("team__season__name", "team__player__name", "team__name", "team__venue")
        members = Registration.objects.filter(team__league=league)
        matches = Match.objects.filter(tournament__league=league)
        return (
            Counter(members.values_list(*teams, "player__name", "joined", "left", "club")),
            Counter(
                matches.values_list(
                    "time", "tournament__time", "is_postponed", "results__decided_for"
                )
            ),
            league.teams.count(),
        )

    assert facts(empty) == facts(new.league)
    assert all_of(api, empty, season__name="2026") == all_of(api, new.league, season__name="2026")


def test_rows_that_cannot_be_right_are_refused_by_number(api, division, empty):
    data = download(api, ALL)
    setup = json.loads(rows_of(data)[0]["details"])
    for kind, change, cause in (
        ("tournament", None, "has lost its row"),
        ("tournament", {"details": "{"}, "cannot be read"),
        ("tournament", {"details": json.dumps(setup | {"format": "ladder"})}, "A card is for"),
        ("tournament", {"details": json.dumps(setup | {"options": {"groups": 0}})}, "range"),
        ("tournament", {"game": "chess"}, "is not a game"),
        (
            "tournament",
            {"game": "other", "details": json.dumps(setup | {"rules": {"teams": "sí"}})},
            "yes or no",
        ),
        ("team", None, 'no row of the kind "team"'),
        ("team", {"venue": "x" * 101}, "100"),
        ("squad", {"b1": "Swan 1", "b1_id": ""}, "in a squad already"),
        ("squad", {"details": '{"joined":"2026-09-02","left":"2026-09-01"}'}, "before joining"),
        ("squad", {"details": '{"joined":"0001-01-01"}'}, "not in the years"),
        ("match", {"details": '{"decided_for":0}'}, "only a level match"),
        ("fixture", {"details": '{"time":"20:00:00Z"}'}, "range"),
        ("fixture", {"b1": "", "b1_id": "", "details": ""}, "between two teams"),
        ("fixture", {"details": '{"key":"F","feeds":[["winner","W"],null]}'}, "bracket"),
        ("leg", None, "leg 1 is missing"),
        ("leg", {"a2": "Extra"}, "leg 1 takes 1 a side"),
        ("leg", {"score_a": "9", "score_b": "9"}, "the legs make the score"),
        ("leg", {"fixture": "0"}, "a match that was played"),
    ):
        rows = rows_of(data)
        at = next(index for index, row in enumerate(rows) if row["kind"] == kind)
        rows[at : at + 1] = [rows[at] | change] if change else []
        with pytest.raises((ResultsFileError, Invalid), match=rf"Row \d+: .*{cause}"):
            store(empty, saved(rows))
    assert not empty.players.exists()


@pytest.mark.slow
@pytest.mark.usefixtures("season")
def test_the_command_line_gives_each_table_of_teams_and_rates_players(
    api, division, tmp_path, capsys
):
    def run(command, path):
        (file := tmp_path / "out.csv").write_bytes(download(api, path))
        assert main([command, str(file), "--format", "csv"]) == 0
        return rows_of(capsys.readouterr().out.encode())

    for pk in (division, Tournament.objects.get(name="Swiss").pk):
        path = f"/tournaments/{pk}/exports"
        table = rows_of(download(api, f"{path}/standings.csv"))
        assert run("standings", f"{path}/results.csv") == table
    rows = run("standings", ALL)
    assert [row for row in rows if row.pop("tournament") == "Swiss"] == table
    rated = {row["name"] for row in run("ratings", ALL)}
    assert rated & {"Lion", "Lion 1", "Ben"} == {"Lion 1", "Ben"}


@pytest.mark.parametrize("final", [[2, 1], [1, 1]])
def test_the_command_line_ranks_a_cup_by_how_far_each_team_got(api, final, tmp_path, capsys):
    cup = api.start(TEAMS[:3], format="single-elimination", card=CARD, draw="seeded")
    play(api, cup, CARD, "Swan", 3, "Bull")
    decider = {"winner": 0} if final == [1, 1] else {}
    api.put(fixture(api, cup, "Lion", "Swan"), scores=final, **decider)
    table = rows_of(download(api, f"/tournaments/{cup}/exports/standings.csv"))
    assert [row["name"] for row in table] == ["Lion", "Swan", "Bull"]
    for path in (f"/tournaments/{cup}/exports/results.csv", ALL):
        (file := tmp_path / "out.csv").write_bytes(download(api, path))
        assert main(["standings", str(file), "--format", "csv"]) == 0
        assert rows_of(capsys.readouterr().out.encode()) == table


def test_the_pairings_have_dates_and_the_averages_have_teams(api, division):
    path = f"/tournaments/{division}/exports"
    first = rows_of(download(api, f"{path}/pairings.csv"))[0]
    assert (first["date"], first["venue"]) == ("2026-09-02", "Hall, 1")
    averages = download(api, f"{path}/averages.csv")
    assert averages == download(api, f"{path}/standings.csv?by=player")
    assert [(row["name"], row["team"], float(row["points"])) for row in rows_of(averages)] == [
        (row["name"], row["team"], row["points"]) for row in api.table(division, "by=player")
    ]


@pytest.mark.usefixtures("division")
def test_an_export_without_teams_has_the_same_version_and_the_first_is_still_read(api):
    api.play_out(pk := api.start())
    data = download(api, f"/tournaments/{pk}/exports/results.csv")
    assert [(row["doublesix_version"], "venue" in row) for row in rows_of(data)] == [("2", True)]
    own_columns = {"doublesix_version": "1", "fixture": "Final", "due": "Soon"}
    found = read_results(saved([row | own_columns for row in rows_of(data)]), "out.csv")
    assert (len(found.results), found.notes[-1]) == (1, "This is a Doublesix export, version 1.")
    assert "date" not in rows_of(download(api, f"/tournaments/{pk}/exports/pairings.csv"))[0]
    assert api.client.get(f"/api/v1/tournaments/{pk}/exports/averages.csv").status_code == 404
