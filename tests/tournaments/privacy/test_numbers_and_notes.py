"""What is left of a league's data when its numbers and notes are withheld."""

import json
from importlib import import_module

import pytest
from django.apps import apps

from analytics.files import read_results
from doublesix.cli import main
from tests.tournaments.club import RECORDS, Api
from tests.tournaments.pages import asked, press
from tests.tournaments.teams.pubs import team
from tests.tournaments.worker import work
from tournaments.imports import batches, importing
from tournaments.leagues import manage
from tournaments.models import Match, Penalty, Player, Result, RoomSeat

ANAS = [{"name": "Ana", "number": number} for number in ("DNI-1", "DNI-2")]


@pytest.fixture
def public_export(api, client):
    pk = api.start([*ANAS, "Ben"])
    for match in api.matches(pk):
        api.put(match, scores=[100, 10 * match["round"]])
    api.send("POST", f"/tournaments/{pk}/penalties", {"name": "Ben", "points": 1, "reason": "Late"})
    data = client.get("/leagues/club/results.csv").content
    assert b"DNI" not in data
    assert b"Late" not in data
    return data


def store(league, data):
    batch = batches.from_results(read_results(data, "all.csv"), "all.csv", batches.Destination())
    return importing.store(league, batch)


def test_standings_keeps_the_namesakes_of_a_public_export_apart(
    api, public_export, tmp_path, capsys
):
    (tmp_path / "all.csv").write_bytes(public_export)
    main(["standings", str(tmp_path / "all.csv"), "--format", "json"])
    table = json.loads(capsys.readouterr().out)
    assert sorted(row["name"] for row in table) == ["Ana", "Ana", "Ben"]
    assert table == api.get("/leagues/club/standings")["items"]


def test_so_does_an_import_into_another_league_however_often(api, public_export):
    copy = manage.create_league("Copy", None)
    store(copy, public_export)
    assert store(copy, public_export).counts["unchanged"] == 3
    assert api.get("/leagues/copy/standings") == api.get("/leagues/club/standings")


def test_importing_it_into_its_own_league_changes_nothing(league, public_export):
    assert store(league, public_export).counts["unchanged"] == 3
    assert [each.number for each in league.players.order_by("pk")] == ["DNI-1", "DNI-2", ""]
    assert Penalty.objects.get().reason == "Late"


def test_an_organiser_chooses_among_namesakes_by_number_and_a_scorer_without(api, visit):
    api.create(ANAS)
    pk = api.create([], format="ladder")["id"]
    page = press(visit("organiser").get(f"/tournaments/{pk}/organise/"), "Add", entrants="Ana")
    assert "Ana (#2), DNI-2" in page.text
    page = visit("scorer").get(f"/tournaments/{pk}/log/")
    page = press(page, "Save the result", sides="Ana\nBen", scores="100 50")
    assert "Ana (#2)" in page.text
    assert "DNI" not in page.text


@pytest.mark.parametrize("is_public", [True, False])
def test_a_captain_is_not_told_a_number_or_a_private_leagues_clubs(api, client, is_public):
    dave = {"name": "Dave", "club": "North", "number": "DNI-1"}
    api.create([{"name": "Bull", "players": [dave]}, "Crown"], card=[1], season="2026")
    api.create(ANAS)
    pk = api.start([team("Lion"), team("Swan")], card=[1], season="2026")
    api.send("PATCH", "/leagues/club", {"public": is_public})
    code = api.get(f"/tournaments/{pk}/team-links")["items"][0]["code"]
    path = f"/captains/{code}/fixtures/{api.matches(pk)[0]['id']}"
    typed = {"leg1": "home", "leg1_player_0_0": "new", "leg1_player_0_0_new": "Dave"}
    typed |= {"leg1_player_1_0": "new", "leg1_player_1_0_new": "Eve"}
    page = press(client.get(f"{path}/"), "Send", **typed)
    assert "already has a “Dave”" in asked(page)[0]
    assert ("DNI-1" in page.text, "North" in page.text) == (False, is_public)
    card = {"legs": [{"sides": ["Ana", "Eve"], "scores": [61, 0]}]}
    answer = Api().client.put(f"/api/v1{path}/card", card, content_type="application/json")
    assert "Ana (#2)" in answer.text
    assert "DNI" not in answer.text


def test_an_upgrade_takes_numbers_out_of_tags_and_their_copies(api):
    first, second = api.matches(api.start(ANAS, rules={"target": 40}, matches_per_pair=2))
    for player in Player.objects.all():
        Player.objects.filter(pk=player.pk).update(tag=player.number)
    record = (RECORDS / "block-match.dom").read_text()
    api.put(first, record=record.replace("Ana", "Ana (DNI-1)").replace("Ben", "Ana (DNI-2)"))
    api.put(second, record=record)
    work()
    Result.objects.update(reason="Back in: Ana (DNI-1)")
    error = Match.objects.get(pk=second["id"]).error
    api.send("POST", f"/matches/{second['id']}/room")
    Match.objects.filter(pk=second["id"]).update(error=error)
    migration = import_module("tournaments.migrations.0012_tags_without_numbers")
    migration.take_numbers_out_of_tags(apps, None)
    labels = ["Ana (#1)", "Ana (#2)"]
    assert [str(each) for each in Player.objects.order_by("pk")] == labels
    assert sorted(RoomSeat.objects.values_list("name", flat=True)) == labels
    result = Result.objects.get()
    assert result.record == record.replace("Ana", labels[0]).replace("Ben", labels[1])
    assert result.reason == "Back in: Ana (#1)"
    assert labels[1] in Match.objects.get(pk=second["id"]).error
