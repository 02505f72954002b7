import csv
import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

from doublesix.cli import main

CASES = Path(__file__).parents[1] / "analytics" / "results"


@pytest.fixture
def table(capsys):
    def run(file, *flags, show=("name",)):
        assert main(["standings", str(CASES / file), "--format", "csv", *flags]) == 0
        rows = csv.DictReader(io.StringIO(capsys.readouterr().out))
        return [" ".join(row[key] for key in show) for row in rows]

    return run


def test_results_go_to_standard_output_and_the_rest_to_standard_error(capsys):
    assert main(["standings", str(CASES / "jornada.csv")]) == 0
    out, err = capsys.readouterr()
    assert out.splitlines() == [
        "Rank  Name       Played  Won  Drawn  Lost  For  Against  Difference  Points",
        "   1  Los Peña        3    2      0     1  393      477         -84       4",
        "   2  La Tranca       2    1      0     1  424      278        +146       2",
        "   3  El Capicú       3    1      0     2  448      510         -62       2",
    ]
    assert "Sides: Pareja A against Pareja B." in err
    assert "Warning: Skipped 1 row" in err


def test_effectiveness_is_capped_at_the_target(table):
    flags = ("--target", "200", "--order", "wins,effectiveness")
    assert table("jornada.csv", *flags, show=["effectiveness"]) == ["-50", "117", "-67"]


def test_the_order_breaks_ties(table):
    assert table("three-way-tie.csv") == ["Ben", "Ana", "Cleo", "Dev"]
    ordered = table("three-way-tie.csv", "--order", "points,head-to-head")
    assert ordered == ["Ana", "Cleo", "Ben", "Dev"]


def test_points_and_adjustments_add_up(table):
    flags = ("--points", "3,1,0", "--adjust", "LOS PEÑA=-4", "--adjust", "los peña=0.5")
    assert table("jornada.csv", *flags, show=["name", "points"])[-1] == "Los Peña 2.5"


def test_pairs_by_side(table):
    flags = ("--sides", "Player 3+Player 1,Player 2+Player 4", "--by", "side")
    rows = table("four-players.csv", *flags, "--adjust", "dev+ben=1", show=["name", "points"])
    assert rows == ["Ana + Cleo 2", "Ben + Dev 1"]


def test_a_name_is_no_formula_in_csv_and_is_as_written_in_json(table, capsys):
    assert table("formula-name.csv") == ["'=1+1", "<b>Ben</b>"]
    main(["standings", str(CASES / "formula-name.csv"), "--format", "json"])
    first = json.loads(capsys.readouterr().out)[0]
    assert ",".join(first) == "rank,name,played,won,drawn,lost,for,against,difference,points"
    assert (first["name"], first["difference"]) == ("=1+1", 40)


@pytest.mark.parametrize(
    ("file", "flags", "cause"),
    [
        ("score-became-a-date.csv", [], "Row 3"),
        ("four-players.csv", [], "--sides 'Player 1+Player 3,Player 2+Player 4'"),
        ("nowhere.csv", [], "nowhere.csv"),
        ("jornada.csv", ["--month-first"], "month first"),
        ("jornada.csv", ["--adjust", "Los Pena=1"], 'nearest is "Los Peña"'),
    ],
)
def test_refused_input(file, flags, cause, capsys):
    assert main(["standings", str(CASES / file), *flags]) == 1
    out, err = capsys.readouterr()
    assert out == ""
    assert cause in err


@pytest.mark.parametrize(
    "flags",
    ["--points 3,1", "--points nan,1,0", "--order luck", "--target 0", "--adjust Ana"],
)
def test_wrong_calls(flags):
    with pytest.raises(SystemExit) as caught:
        main(["standings", str(CASES / "jornada.csv"), *flags.split()])
    assert caught.value.code == 2


def test_no_heavy_library_is_imported():
    code = (
        "import sys; from doublesix.cli import main; main(sys.argv[1:]);"
        "print(sorted({'django', 'numpy', 'plotly'} & set(sys.modules)))"
    )
    call = [sys.executable, "-c", code, "standings", CASES / "jornada.csv"]
    assert subprocess.run(call, capture_output=True, check=True).stdout.splitlines()[-1] == b"[]"
