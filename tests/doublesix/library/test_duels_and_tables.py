import json
from dataclasses import asdict
from pathlib import Path

import pytest

import doublesix
from doublesix.cli import main

ROOT = Path(__file__).parents[3]


def first(view):
    return view["legal"][0]


def test_a_duel_is_the_commands(capsys):
    main(["play", "heavy", "tidy", "--matches", "6", "--seed", "1", "--jobs", "1", "--json"])
    duel = doublesix.play("heavy", "tidy", matches=6, seed=1)
    for ours, theirs in zip(duel.bots, json.loads(capsys.readouterr().out)["bots"], strict=True):
        assert asdict(ours) | {"cpu_seconds": 0} == theirs | {"cpu_seconds": 0}


@pytest.mark.slow
def test_a_function_plays_as_its_file_does_and_on_any_number_of_processes(tmp_path):
    (tmp_path / "first.py").write_text("def play(view):\n    return view['legal'][0]\n")
    runs = [(first, 1), (first, 2), (tmp_path / "first.py", 1)]
    duels = [doublesix.play(b, "tidy", matches=2, seed=1, record=True, jobs=n) for b, n in runs]
    assert duels[0].records == duels[1].records == duels[2].records


@pytest.mark.parametrize(
    ("bot", "reason"), [(lambda view: 1 / 0, "ZeroDivisionError"), (lambda view: None, "None")]
)
def test_a_function_that_fails_forfeits(bot, reason):
    duel = doublesix.play(bot, "heavy", matches=2, seed=1)
    assert (duel.bots[0].forfeits, reason in str(duel)) == (2, True)
    assert [row["won"] for row in doublesix.standings(duel)] == [2, 0]


@pytest.mark.parametrize("game", ["block", "mexican-train"])
def test_sides_that_a_forfeit_leaves_level_draw(game):
    duel = doublesix.play(lambda view: None, "heavy", "tidy", game=game, matches=3, seed=1)
    assert [(bot.wins, bot.forfeits) for bot in duel.bots] == [(0, 3), (0, 0), (0, 0)]
    table = doublesix.standings(duel)
    assert [(row["won"], row["drawn"]) for row in table] == [(0, 3), (0, 3), (0, 0)]


def test_a_side_that_is_ahead_at_a_forfeit_wins():
    def gives_up(view):
        return None if any(view["scores"]) else first(view)

    duel = doublesix.play(gives_up, "heavy", "tidy", matches=12, seed=1)
    won = {row["name"]: row["won"] for row in doublesix.standings(duel)}
    assert won == {bot.name: bot.wins for bot in duel.bots}
    assert 0 < sum(won.values()) < duel.bots[0].forfeits == 12


@pytest.mark.parametrize(
    ("bots", "options", "reason"),
    [
        (["tidy"], {}, "a bot for each side"),
        (["tidy", "nobody"], {}, "unknown bot"),
        (["tidy", "heavy"], {"matches": 0}, "from 1 to"),
        (["tidy", "heavy"], {"matches": 2, "hands": 2}, "not both"),
        (["tidy", lambda view: None], {"jobs": 2}, "another process"),
    ],
)
def test_a_wrong_duel_is_refused(bots, options, reason):
    with pytest.raises(doublesix.DominoError, match=reason):
        doublesix.play(*bots, **options)


@pytest.mark.parametrize(("game", "rules"), [("partners", {}), ("mexican-train", {"hands": 1})])
def test_a_duel_and_its_records_give_one_table(game, rules):
    duel = doublesix.play(first, first, "tidy", matches=3, seed=1)
    assert [bot.name for bot in duel.bots] == ["first", "first 2", "tidy"]
    duel = doublesix.play(first, "tidy", game=game, rules=rules, matches=4, seed=1, record=True)
    table = doublesix.standings(duel)
    assert table == doublesix.standings("\n".join(duel.records))
    assert table == doublesix.standings(duel.records)
    assert {row["name"]: row["won"] for row in table} == {bot.name: bot.wins for bot in duel.bots}


@pytest.mark.parametrize("command", ["standings", "ratings"])
def test_a_file_gives_the_commands_rows_and_names_stay_text(command, tmp_path, capsys):
    path = tmp_path / "night.csv"
    path.write_text("Home,Away,Score\n<b>Ana,Ben,100-62\nBen,Cleo,100-91\nCleo,<b>Ana,45-100\n")
    main([command, str(path), "--format", "json"])
    table = getattr(doublesix, command)(path)
    assert [{key: row[key] for key in table.columns} for row in table] == json.loads(
        capsys.readouterr().out
    )
    assert "<td>&lt;b&gt;Ana</td>" in table._repr_html_()
    assert "<b>Ana" in str(table).splitlines()[1]
    assert "&lt;b&gt;Ana" in table.figure().layout.yaxis.ticktext


def test_a_bot_that_plays_itself_has_two_names_in_the_commands_records_too(tmp_path):
    path = tmp_path / "duel.dom"
    main(["play", "random", "random", "--matches=4", "--seed=1", "--jobs=1", f"--record={path}"])
    table = doublesix.standings(path)
    assert {row["name"]: row["played"] for row in table} == {"random": 4, "random 2": 4}
    assert table == doublesix.standings(doublesix.play("random", "random", matches=4, seed=1))


@pytest.mark.parametrize("count", [doublesix.standings, doublesix.ratings])
@pytest.mark.parametrize("game", ["block", "partners"])
def test_a_name_on_rival_sides_is_refused_with_its_line(count, game):
    good, bad = doublesix.play("heavy", "tidy", game=game, matches=2, seed=1, record=True).records
    line = good.count("\n") + 1
    with pytest.raises(doublesix.RecordError, match=f"line {line}: 'tidy' is on more than one"):
        count(good + bad.replace("heavy", "tidy", 1))


def test_one_record_or_result_needs_no_list():
    duel = doublesix.play("heavy", "random", matches=1, seed=1, record=True)
    (record,), (result,) = doublesix.read_records(duel.records[0]), duel.results
    assert doublesix.standings(record) == doublesix.standings(result) == doublesix.standings(duel)
    with pytest.raises(TypeError, match="'heavy' is not a result"):
        doublesix.standings(["heavy"])


def test_ratings_read_a_records_date_as_the_site_does():
    records = doublesix.play("tidy", "random", matches=6, seed=1, record=True).records

    def rated(form):
        years = enumerate(records, 2015)
        return doublesix.ratings("".join(f"Date: {form.format(n)}\n{text}" for n, text in years))

    dated, undated = rated("{}-03-31"), doublesix.ratings(records)
    assert dated != undated
    for clear in ("31/03/{}", "31 March {}", "{}-03-31 19:30"):
        assert rated(clear) == dated
    for unclear in ("03/04/{}", "The spring of {}", "2150-03-31"):
        assert rated(unclear) == undated


def test_a_chance_needs_rated_players():
    rated = doublesix.ratings(doublesix.play("tidy", "random", matches=20, seed=1))
    assert rated.chance("tidy", ["random"]) > 0.5
    with pytest.raises(ValueError, match="'Tidy' has no rating"):
        rated.chance("Tidy", "random")


def test_a_refused_record_raises_with_its_line():
    with pytest.raises(doublesix.RecordError, match=r"line \d+: .*does not hold"):
        doublesix.read_records(ROOT / "tests/engine/records/refused-not-held.dom")


def test_a_folder_that_is_still_in_use_does_not_lose_the_result(monkeypatch, tmp_path):
    def refuse(*_path, **_options):
        raise PermissionError  # As Windows does, while a bot is still ending.

    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr("os.rmdir", refuse)
    assert doublesix.play(first, "tidy", matches=2, seed=1).matches == 2
