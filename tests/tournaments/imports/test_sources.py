"""What an import remembers: how the last file was read, and who its names are."""

import importlib
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from analytics.files import ResultsFileError
from doublesix.commands import Refused
from tests.tournaments.imports.doors import counts, run_command, store
from tests.tournaments.pages import press
from tournaments.leagues.players import update_player
from tournaments.models import Match, Player, Source, Tournament
from tournaments.questions import Unanswered

ODD = "Uno,Otro,X,Y,V,W\nAna,Ben,100,50,2,0\nBen,Cleo,100,90,2,0\n"
COLUMNS = {"sides": "Uno,Otro", "scores": "X,Y"}
HEAD = "date,home,away,score\n"
PAIRS = HEAD + "2026-03-14,Ana / Ben,Cleo / Dev,200-145\n"
MARTA = HEAD + "2026-03-14,Marta Gil,Ben,100-50\n"


def scores():
    return [match.result.scores for match in Match.objects.detailed().order_by("pk")]


def roster():
    return sorted(map(str, Player.objects.all()))


def rename(player, name):
    update_player(player, name=name, club=player.club, number="")


@pytest.mark.parametrize("name", ["night.csv", "night, corrected.csv"])
def test_a_file_with_the_same_headings_is_read_the_same_way(league, name):
    store(league, ODD, **COLUMNS)
    assert counts(store(league, ODD.replace(",90", ",95"), name)) == (0, 1, 0, 1)
    assert scores() == [[100, 50], [100, 95]]
    with pytest.raises(ResultsFileError):
        store(league, ODD, name, fresh=True)


def test_headings_that_were_read_in_two_ways_are_a_question(league):
    store(league, ODD, "points.csv", **COLUMNS)
    sets = store(league, ODD.replace("Ben", "Dev"), "sets.csv", scores="V,W")
    with pytest.raises(Unanswered):
        store(league, ODD.replace("Ben", "Eva"), "third.csv")
    store(league, ODD.replace("Ben", "Eva"), "third.csv", answer=sets.changes[0].tournament.pk)
    assert scores()[-1] == [2, 0]
    assert counts(store(league, ODD, "points.csv")) == (0, 0, 0, 2)


def test_the_order_in_dates_is_recalled_only_where_it_is_in_doubt(league):
    store(league, HEAD + "14/03/2026,Ana,Ben,100-50")
    store(league, HEAD + "04/05/2026,Ana,Cleo,100-50")
    store(league, HEAD + "05/24/2026,Ana,Dev,100-50")
    days = [str(match.result.played_on) for match in Match.objects.detailed().order_by("pk")]
    assert days == ["2026-03-14", "2026-05-04", "2026-05-24"]


def test_a_year_is_recalled_for_the_same_file_and_not_for_the_next_seasons(league):
    text = "Date,Home,Away,Result\n19th January,Otter,Heron,3 - 1\n26th January,Stoat,Otter,\n"
    assert counts(store(league, text, year=2027)) == (2, 0, 0, 0)
    assert counts(store(league, text)) == (0, 0, 0, 2)
    with pytest.raises(ResultsFileError, match="no year"):
        store(league, text.replace("19th", "18th").replace("26th", "25th"))


def test_lowest_wins_is_recalled_but_not_for_a_game_that_says_otherwise(league):
    store(league, HEAD + "2026-03-14,Ana,Ben,10-50", "one.csv", lowest_wins=True)
    store(league, HEAD + "2026-03-21,Ana,Ben,10-60", "two.csv")
    store(league, HEAD + "2026-03-28,Ana,Ben,10-70", "three.csv", game="block")
    assert [match.winner for match in Match.objects.detailed().order_by("pk")] == [0, 0, 1]


@pytest.mark.parametrize("mark", ["/", "y"])
def test_pairs_that_were_read_as_one_name_are_put_right(league, mark):
    text = PAIRS.replace("/", mark)
    store(league, text, split="")
    assert counts(store(league, text, split=mark)) == (0, 1, 0, 0)
    assert counts(store(league, text, "copy.csv")) == (0, 0, 0, 1)
    assert roster() == ["Ana", "Ben", "Cleo", "Dev"]


def test_names_that_join_the_leagues_players_are_pairs(league, api):
    api.create(["Ana", "Ben", "Cleo", "Dev"])
    store(
        league,
        PAIRS + "2026-03-21,Ana / Cleo,Ben / Dev,200-90\n2026-03-28,Ana / Dev,Ben / Cleo,200-9\n",
    )
    assert roster() == ["Ana", "Ben", "Cleo", "Dev"]


@pytest.fixture
def martas(api):
    api.create([{"name": "Marta Gil", "club": club} for club in ("Norte", "Sur")])
    return list(Player.objects.order_by("pk"))


def test_a_namesake_is_asked_about_once(league, martas):
    with pytest.raises(Unanswered):
        store(league, MARTA)
    store(league, MARTA, answer=martas[1].pk)
    store(league, MARTA + "2026-03-21,Marta Gil (Norte),Marta Gil,100-0", "copy.csv")
    assert Match.objects.last().side_names == ["Marta Gil (Norte)", "Marta Gil (Sur)"]
    assert (Match.objects.count(), Player.objects.count()) == (2, 3)


def test_renaming_one_namesake_settles_the_name(league, martas):
    rename(martas[0], "Marta Gil Soto")
    store(league, MARTA)
    assert martas[1].seats.count() == 1


def test_a_later_namesake_takes_no_earlier_match(league, api):
    store(league, MARTA)
    first = Player.objects.get(name="Marta Gil")
    rename(first, "Marta Gil Soto")
    rename(Player.objects.create(league=league, name="Other", key="other"), "Marta Gil")
    assert (counts(store(league, MARTA)), first.seats.count()) == ((0, 0, 0, 1), 1)


def test_without_a_terminal_a_question_names_its_flags(league, martas, tmp_path):
    with pytest.raises(Refused, match="could be more than one player") as refusal:
        run_command(tmp_path, MARTA, "night.csv")
    flag = next(line.split()[:2] for line in str(refusal.value).splitlines() if "Sur" in line)
    run_command(tmp_path, MARTA, "night.csv", *flag)
    assert martas[1].seats.count() == 1


def test_on_a_terminal_it_is_asked(league, martas, tmp_path, monkeypatch):
    monkeypatch.setattr("sys.stdin", SimpleNamespace(isatty=lambda: True, readline=lambda: "2\n"))
    assert "2. Marta Gil, Sur" in run_command(tmp_path, MARTA, "night.csv")
    assert martas[1].seats.count() == 1


def test_only_a_player_without_matches_can_be_deleted(league, api):
    store(league, MARTA + "2026-03-21,Ben,Cleo,100-0")
    store(league, MARTA, replace=True)
    path = {each.name: f"/api/v1/leagues/club/players/{each.pk}" for each in Player.objects.all()}
    assert api.client.delete(path["Ben"] + "?confirm=true").status_code == 409
    assert (api.client.delete(path["Cleo"]).status_code, Match.objects.count()) == (409, 2)
    assert api.client.delete(path["Cleo"] + "?confirm=true").status_code == 204
    assert (roster(), Match.objects.count()) == (["Ben", "Marta Gil"], 1)


def test_an_old_spelling_can_be_forgotten(league, api, visit):
    store(league, MARTA)
    ben = Player.objects.get(name="Ben")
    for name in ("Benito", "Benjamin"):
        rename(ben, name)
    press(visit("organiser").get(f"/leagues/club/players/{ben.pk}/edit/"), "Save", forget="ben")
    path = f"/leagues/club/players/{ben.pk}/spellings"
    (left,) = api.get(path)["items"]
    assert left["name"] == "benito"
    api.client.delete(f"/api/v1{path}/{left['id']}")
    store(league, HEAD + "2026-06-14,Ben,Benito,100-7")
    assert roster() == ["Ben", "Benito", "Benjamin", "Marta Gil"]


def as_the_last_release_stored_it():
    Match.objects.update(file_row="")
    Source.objects.all().delete()
    migration = importlib.import_module("tournaments.migrations.0015_rows_of_earlier_imports")
    migration.remember_imports(apps, SimpleNamespace(connection=connection))


def test_an_earlier_releases_import_is_merged_like_any_other(league, api):
    text = MARTA + "2026-03-21,Ben,Cleo,100-0\n2026-03-21,Ana,Bye,100-0\n2027-03-28,Cleo,Ana,\n"
    store(league, text)
    played, *_rest, due = api.matches(Tournament.objects.get().pk)
    api.put(played, scores=[100, 9], revision=1, reason="Misread")
    api.send("PATCH", f"/matches/{due['id']}", {"date": "2027-04-04"})
    as_the_last_release_stored_it()
    assert counts(store(league, text.replace("Cleo,100-0", "Cleo,100-5"))) == (0, 1, 0, 3)
    assert (api.again(played)["scores"], api.again(due)["date"]) == ([100, 9], "2027-04-04")


def test_columns_that_an_earlier_release_forgot_do_not_replace_the_scores_unasked(league):
    text = "home,away,home score,away score,X,Y\nAna,Ben,2,0,100,50\nBen,Cleo,2,0,100,90\n"
    dated = "date," + text.replace("\n", "\n2026-03-14,", 2)
    store(league, dated, scores="X,Y")
    as_the_last_release_stored_it()
    with pytest.raises(Unanswered):
        store(league, dated)
    assert counts(store(league, dated, scores="X,Y")) == (0, 0, 0, 2)
    assert counts(store(league, dated)) == (0, 0, 0, 2)
