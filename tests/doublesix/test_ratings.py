import csv
import json
import subprocess
import sys

import pytest

import doublesix
from doublesix.cli import main

NIGHT = """a1,a2,b1,b2,score_a,score_b
Ana,Ben,Cy,Di,200,120
Ana,Cy,Ben,Di,200,80
Ben,Cy,Ana,Di,150,200
Ana,Ben,Cy,Di,200,10
"""


@pytest.fixture
def run(tmp_path, capsys):
    def run(text, *flags):
        path = tmp_path / "night.csv"
        path.write_text(text, encoding="utf-8")
        return main(["ratings", str(path), *flags]), *capsys.readouterr()

    return run


def test_csv_and_json_hold_the_same_ratings(run):
    status, out, _ = run(NIGHT, "--format", "csv")
    heading, *rows = csv.reader(out.splitlines())
    assert (status, heading) == (0, ["rank", "name", "rating", "low", "high", "played"])
    assert [(row[0], row[1], row[5]) for row in rows[:2]] == [("1", "Ana", "4"), ("2", "Ben", "4")]
    assert sum(float(row[2]) for row in rows) == pytest.approx(4 * 1500, abs=0.2)
    items = json.loads(run(NIGHT, "--format", "json")[1])
    assert [list(item) for item in items] == [heading] * 4
    assert [list(map(str, item.values())) for item in items] == rows


def test_names_stay_text(run):
    night = NIGHT.replace("Ana", "[red]:cat:").replace("Ben", "=1+1")
    assert "[red]:cat:" in run(night)[1]
    assert ",'=1+1," in run(night, "--format", "csv")[1]


def test_groups_that_never_met_are_reported(run):
    assert "never met" not in run(NIGHT)[2]
    err = run(NIGHT + "Ana,Eva,Cy,Di,200,0\nWil,Xan,Yul,Zoe,200,0\n")[2]
    assert "2 groups that never met (5 led by Ana; 4 led by Wil)" in err


def test_a_bad_row_is_refused(run):
    status, out, err = run(NIGHT + "Ana,Ben,Cy,Di,200,lots\n")
    assert (status, out) == (1, "")
    assert "lots" in err


def test_django_and_plotly_are_not_imported():
    code = "import sys, doublesix.commands.ratings; print({'django', 'plotly'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_the_advantage_of_home_is_under_the_table_and_in_the_library(run, tmp_path):
    rows = ["Ana,Ben,9,4", "Ben,Ana,9,4"] * 70 + ["Ana,Ben,4,9", "Ben,Ana,4,9"] * 30
    season = "\n".join(["home,away,home_score,away_score", *rows])
    out = run(season, "--row-is", "match")[1]
    rated = doublesix.ratings(doublesix.read_results(tmp_path / "night.csv", row_is="match"))
    assert f"is worth {rated.home:.0f} points" in out
    assert rated.chance("Ana", "Ben") == pytest.approx(0.5)
    assert rated.chance("Ana", "Ben", home=True) == pytest.approx(0.68, abs=0.02)
    assert len(run(season, "--row-is", "match", "--format", "csv")[1].splitlines()) == 3
    assert "at home" not in run(NIGHT)[1]
    assert doublesix.ratings(tmp_path / "night.csv").home == 0
