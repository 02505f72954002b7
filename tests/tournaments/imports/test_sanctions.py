import pytest

from analytics.files import ResultsFileError
from doublesix.library.rankings import standings
from tests.tournaments.imports.doors import store
from tests.tournaments.results.referee import FEDERATION, PAIRS, give, rotating, table_of, win
from tournaments.leagues import manage
from tournaments.models import Match, Sanction
from tournaments.results import sanctions
from tournaments.standings import tables


def an_open(api):
    pk = rotating(api, 5)
    for number, sanction in enumerate([{"points": 80}, {"card": "yellow"}, {"absent": True}]):
        if number:
            api.next_round(pk)
        (match,) = api.matches(pk, "ready")
        seated = [name for side in match["sides"] for name in side]
        give(api, match, seated[0], **sanction)
        give(api, match, seated[3], points=40)
        if api.matches(pk, "ready"):
            win(api, match, seated[0])
    return pk


def a_cup(api):
    pk = api.start(PAIRS, format="single-elimination", **FEDERATION)
    for _match in range(3):
        match = api.matches(pk, "ready")[0]
        api.put(match, scores=[234, 170])
        give(api, match, match["sides"][0][0], points=70)
    return pk


def export(api, pk):
    return api.client.get(f"/api/v1/tournaments/{pk}/exports/results.csv").getvalue().decode()


def imported(league, by="player"):
    league.refresh_from_db()
    return [row.as_dict() for row in tables.tournament_table(league.tournaments.get(), by)]


@pytest.mark.parametrize("play", [an_open, a_cup])
def test_an_export_gives_the_same_tables_when_read_and_when_imported(
    api, league, organiser, tmp_path, play
):
    text = export(api, pk := play(api))
    (tmp_path / "open.csv").write_text(text, "utf-8")
    other, count = manage.create_league("Other", organiser), Sanction.objects.count()
    for into in (other, other, league):
        store(into, text)
    assert Sanction.objects.count() == 2 * count
    for by in ("player", "side"):
        site = api.table(pk, f"by={by}")
        assert list(standings(tmp_path / "open.csv", by=by)) == site
        assert imported(other, by) == site


def test_a_file_lifts_imported_sanctions_only_when_told_to(api, organiser):
    text, other = export(api, an_open(api)), manage.create_league("Other", organiser)
    own = Sanction.objects.filter(match__tournament__league=other)
    store(other, text)
    without_forties = "\n".join(line for line in text.splitlines() if ",40,Signalling" not in line)
    store(other, without_forties)
    assert own.count() == 6
    store(other, without_forties, replace=True)
    assert own.count() == 3
    absence = own.get(is_absence=True)
    sanctions.lift(absence.match, absence.pk)
    assert Match.objects.get(pk=absence.match_id).status == "ready"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("came_to=yellow", "green", "cannot be read"),
        ("came_to=yellow", "absent", "whole points, a card or an absence"),
        (",80,Signalling", ",0.5,Signalling", "whole points"),
    ],
)
def test_a_bad_sanction_is_refused_with_its_row(api, tmp_path, old, new, cause):
    match = table_of(api, pk := rotating(api), "P1")
    win(api, match, "P1")
    give(api, match, "P1", points=80)
    (tmp_path / "open.csv").write_text(export(api, pk).replace(old, new), "utf-8")
    with pytest.raises(ResultsFileError, match=f"Row 3: .*{cause}"):
        standings(tmp_path / "open.csv")
