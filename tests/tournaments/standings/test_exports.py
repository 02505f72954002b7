import csv
import io
import json
import random
import zipfile
from decimal import Decimal

import pytest
from django.template.loader import render_to_string

from analytics.files import read_results, writer
from doublesix.cli import main
from tests.tournaments.club import Api
from tournaments.errors import Conflict
from tournaments.imports import batches, importing
from tournaments.imports.batches import Destination
from tournaments.imports.changes import Policy
from tournaments.leagues import manage
from tournaments.models import League, Match, Penalty, Player, Season, Tournament
from tournaments.standings import tables

PEOPLE = [
    {"name": "Ana", "club": "Norte"},
    {"name": "Ana", "club": "Sur", "number": "007"},
    *("=1+1", "'=Ben", "Peña, José", '<r>"&"</r>', "Bye", "Total", "Ida"),
]
PLANS = [
    {"format": "swiss", "rounds": 3},
    {"format": "round-robin", "best_of": 3},
    {"format": "rotating", "game": "partners", "rounds": 3},
    {"format": "rotating", "game": "trains", "table_size": 5, "rounds": 2},
    {"format": "single-elimination"},
]


@pytest.fixture
def played(api, league):
    """A season of every shape of result. The tournaments all have one name."""
    lots = random.Random(4)
    for plan in PLANS:
        pk = api.start(PEOPLE, **plan)
        while api.status(pk) != "finished":
            for match in api.matches(pk, "ready"):
                scores = lots.sample(range(100), len(match["sides"]))
                if lots.random() < 0.2:
                    api.put(match, forfeit=[1])
                elif "best_of" in plan:
                    api.put(match, games=[[100, 99], [0, 100], scores])
                else:
                    api.put(match, scores=scores)
            if api.status(pk) != "finished" and not api.matches(pk, "ready"):
                api.next_round(pk)
    swiss = Tournament.objects.earliest("pk")
    swiss.scoring = {"points": [3, 1.5, 0], "order": ["buchholz", "wins"], "bye_score": 7}
    swiss.season = league.seasons.create(name="2026")
    swiss.save()
    Penalty.objects.create(
        tournament=swiss,
        player=Player.objects.get(club="Sur"),
        points=Decimal("0.5"),
        reason="Late",
    )
    League.objects.update(scoring={"order": ["points", "effectiveness"]}, revision=10_000)
    return swiss


def download(api, path):
    answer = api.client.get(f"/api/v1{path}")
    assert answer.status_code == 200, answer.content
    return answer.content


def resaved(data):
    """As a Spanish spreadsheet saves it, after sorting."""
    head, *rows = csv.reader(io.StringIO(data.decode("utf-8-sig")))
    for row in rows:
        if day := row[head.index("date")]:
            row[head.index("date")] = "{2}/{1}/{0}".format(*day.split("-"))
        row[head.index("penalty")] = row[head.index("penalty")].replace(".", ",")
        row[:] = [cell.lstrip("0") if cell == "007" else cell for cell in row]
    out = io.StringIO()
    csv.writer(out, delimiter=";").writerows([["Liga"], [], head, *sorted(rows), [""] * 9])
    return out.getvalue().encode("cp1252")


def store(league, data, policy=None, **to):
    batch = batches.from_results(read_results(data, "out"), "out", Destination(**to))
    return importing.store(league, batch, None, policy or Policy())


def in_order(rows):
    return sorted(json.dumps(row) for row in rows)


def table(rows):
    return in_order(row.as_dict() for row in rows)


def standings(data, tmp_path, capsys, *flags):
    (tmp_path / "out").write_bytes(data)
    assert main(["standings", str(tmp_path / "out"), "--format", "json", *flags]) == 0
    return in_order(json.loads(capsys.readouterr().out))


@pytest.mark.slow
def test_an_export_gives_the_same_table_everywhere(api, league, played, tmp_path, capsys):
    league.refresh_from_db()
    as_csv, as_xlsx = (download(api, f"/leagues/club/exports/results.{f}") for f in ("csv", "xlsx"))
    for number, data in enumerate([as_csv, as_xlsx, resaved(as_csv)]):
        copy = manage.create_league(f"Copy {number}", None)
        added = store(copy, data).counts["added"]
        unchanged = {"added": 0, "changed": 0, "removed": 0, "unchanged": added}
        assert store(copy, data).counts == store(league, data).counts == unchanged
        for by in ("player", "side"):
            expected = table(tables.league_table(league, by))
            assert standings(data, tmp_path, capsys, "--by", by) == expected
            assert table(tables.league_table(copy, by)) == expected
        first = copy.tournaments.earliest("pk")
        assert table(tables.tournament_table(first)) == table(tables.tournament_table(played))
        assert (copy.tournaments.count(), str(first.season)) == (len(PLANS), "2026")
    assert league.players.count() == len(PEOPLE)


@pytest.mark.slow
def test_a_tournament_imports_beside_itself_under_another_name(api, league, played):
    data = download(api, f"/tournaments/{played.pk}/exports/results.csv")
    store(league, data, Policy(skip_repeats=False), tournament="Again")
    assert api.table(Tournament.objects.get(name="Again").pk) == api.table(played.pk)
    assert league.players.count() == len(PEOPLE)


def test_those_who_have_not_played_stay_in_a_tournaments_table(api, tmp_path, capsys):
    pk = api.start([["Ana", "Ben"], ["Cleo", "Dev"], ["Eva", "Fay"]], game="partners")
    api.put(api.matches(pk, "ready")[0], scores=[200, 10])
    data = download(api, f"/tournaments/{pk}/exports/results.csv")
    (changes,) = store(manage.create_league("Copy", None), data).changes
    assert api.table(changes.tournament.pk, "by=side") == api.table(pk, "by=side")
    assert standings(data, tmp_path, capsys) == in_order(api.table(pk))


def test_an_edited_export_does_not_change_a_tournament_paired_on_the_site(api, league):
    pk = api.start()
    api.put(api.matches(pk)[0], scores=[100, 55])
    data = download(api, "/leagues/club/exports/results.csv")
    with pytest.raises(Conflict, match="paired on the site"):
        store(league, data.replace(b",55,", b",56,"))


def test_a_plain_files_bye_is_credited_as_the_command_credits_it(api, league, tmp_path, capsys):
    data = b"Home,Away,Home score,Away score\nAna,Ben,100,50\nCleo,BYE,100,0\n"
    store(league, data)
    assert store(league, data).counts["unchanged"] == 2
    assert Match.objects.filter(status="bye").count() == 1
    site = api.get("/leagues/club/standings")["items"]
    assert in_order(site) == standings(data, tmp_path, capsys)
    assert (
        store(league, data.replace(b"Cleo,BYE,100,0", b""), Policy(replace=True)).counts["removed"]
        == 1
    )
    assert api.get("/leagues/club/standings")["count"] == 2


@pytest.mark.parametrize("sheet", ["standings", "pairings", "results"])
def test_names_are_never_formulas(api, sheet):
    pk = api.start(["=1+1", "@Ben"], name='Copa "Ñ"; x=/..')
    api.play_out(pk)
    path = f"/tournaments/{pk}/exports/{sheet}"
    assert b"'=1+1" in download(api, f"{path}.csv")
    book = zipfile.ZipFile(io.BytesIO(download(api, f"{path}.xlsx")))
    cells = book.read("xl/worksheets/sheet1.xml")
    assert b"<t>=1+1</t>" in cells
    assert b"<f>" not in cells
    header = api.client.get(f"/api/v1{path}.csv")["Content-Disposition"]
    assert header == f"attachment; filename*=utf-8''copa-%C3%B1-x-{sheet}.csv"


def test_an_export_that_a_sheet_would_cut_is_refused(api, played, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(writer, "_XLSX_ROWS", 5)
    assert "as CSV" in api.get("/leagues/club/exports/results.xlsx", 413)["detail"]
    assert main(["export", "--league", "club", "--output", str(path := tmp_path / "all.xlsx")]) == 1
    assert "as CSV" in capsys.readouterr().err
    assert not path.exists()


def test_a_season_has_only_its_own_results(api, visit, league):
    for name in ("Ana", "Cleo"):
        api.play_out(pk := api.start([name, "Ben"]))
    season = league.seasons.create(name="2026")
    Tournament.objects.filter(pk=pk).update(season=season)
    foreign = Season.objects.create(league=manage.create_league("Other", None), name="2026")
    for sheet in ("standings", "results"):
        text = visit("nobody").get(f"/leagues/club/{sheet}.csv?season={season.pk}").text
        assert ("Cleo" in text, "Ana" in text) == (True, False)
        for wrong in (foreign.pk, "x", "9" * 30):
            assert (
                visit("nobody").get(f"/leagues/club/{sheet}.csv?season={wrong}").status_code == 404
            )


def test_a_private_league_stays_private(api, visit, person, league, rf):
    tournament = Tournament.objects.get(pk=api.start())
    League.objects.update(is_public=False)
    links = []
    for more in ({}, {"tournament": tournament}, {"season": league.seasons.create(name="2026")}):
        html = render_to_string(
            "standings/exports/links.html", {"league": league, **more}, rf.get("/")
        )
        links += [part.split('"')[0] for part in html.split('href="')[1:]]
    assert len(set(links)) == 14
    for role, status in (("nobody", 404), ("outsider", 404), ("player", 200)):
        client = visit(role)
        assert {client.get(link).status_code for link in links} == {status}
    for path in ("/leagues/club", f"/tournaments/{tournament.pk}"):
        Api(person("outsider")).get(f"{path}/exports/results.csv", 404)


def test_an_exported_penalty_counts_against_the_pair(api, tmp_path, capsys):
    pk = api.start([["Ana", "Ben"], ["Cleo", "Dev"]], game="partners")
    api.play_out(pk)
    api.send("POST", f"/tournaments/{pk}/penalties", {"name": "Ben", "points": 3, "reason": "x"})
    data, rows = download(api, f"/tournaments/{pk}/exports/results.csv"), api.table(pk, "by=side")
    assert [row["points"] for row in rows] == [0, -1]
    assert standings(data, tmp_path, capsys, "--by", "side") == in_order(rows)
