"""Substitutions, sexes and years of birth in an export: read by the library, and imported."""

import pytest

from analytics.files import ResultsFileError
from doublesix.library.rankings import standings
from tests.tournaments.club import Api
from tests.tournaments.events.test_substitutes import PAIRS, play_round, substitute
from tests.tournaments.imports.doors import store
from tests.tournaments.imports.test_sanctions import export, imported
from tournaments.errors import Invalid
from tournaments.leagues import manage
from tournaments.models import Substitution

ZOE = {"name": "Zoe", "sex": "f", "born": 1987}


def read(tmp_path, text, by="side"):
    (tmp_path / "cup.csv").write_text(text, "utf-8")
    return list(standings(tmp_path / "cup.csv", by=by))


@pytest.fixture
def cup(api):
    pk = api.start(PAIRS, game="partners")
    play_round(api, pk)
    substitute(api, pk, "Ben", ZOE)
    return pk


@pytest.mark.slow
@pytest.mark.parametrize("format", ["round-robin", "single-elimination"])
def test_the_tables_agree_with_the_site_at_each_stage(api, league, organiser, tmp_path, format):
    pk, other = (
        api.start(PAIRS, game="partners", format=format),
        manage.create_league("B", organiser),
    )

    def check():
        heading, *rows = export(api, pk).splitlines()
        text = "\n".join([heading, *reversed(rows)])
        for into in (other, other, league):
            store(into, text)
        for by in ("player", "side"):
            site = api.table(pk, f"by={by}")
            assert read(tmp_path, text, by) == site
            assert imported(other, by) == site

    play_round(api, pk)
    substitute(api, pk, "Ana", "Abe")
    check()
    substitute(api, pk, "Ben", "Zoe")
    api.send("POST", f"/tournaments/{pk}/penalties", {"name": "Ana", "points": 1, "reason": "Late"})
    api.play_out(pk)
    check()
    assert Substitution.objects.count() == 4


def test_a_leagues_export_keeps_the_line_ups_as_they_played(api, cup, tmp_path):
    play_round(api, cup)
    text = api.client.get("/api/v1/leagues/club/exports/results.csv").text
    assert read(tmp_path, text) == api.get("/leagues/club/standings?by=side")["items"]


def test_only_an_organisers_export_has_sex_and_born(api, cup, organiser):
    assert "_sex" not in export(Api(), cup)
    assert ",1987," not in export(Api(), cup)
    other, text = manage.create_league("Other", organiser), export(api, cup)
    with pytest.raises(Invalid, match=r"Row \d+: The year of birth of “Zoe”"):
        store(other, text.replace(",1987,", ",87,"))
    store(other, text)
    assert other.players.values_list("sex", "born").get(name="Zoe") == ("f", 1987)


def test_wrong_rows_are_refused_by_place(api, cup, tmp_path):
    text = export(api, cup)
    with pytest.raises(ResultsFileError, match=r'Row \d+: the sex of "Zoe"'):
        read(tmp_path, text.replace(",f,1987", ",x,1987"))
    with pytest.raises(ResultsFileError, match=r"Row \d+: a substitution changes one player"):
        read(tmp_path, text.replace(",match,", ",substitution,", 1))
