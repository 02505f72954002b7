from pathlib import Path
from random import Random

import pytest

from analytics.figures import bars, grids, theme
from analytics.figures.lines import Series, lines
from analytics.summaries.careers import WinRecord

MARIAS = [f"María del Carmen Rodríguez {last}" for last in ("Pérez", "López", "Gil")]


@pytest.mark.parametrize(
    ("names", "longest", "labels"),
    [
        (MARIAS, 20, ["María…Pérez", "María…López", "María…Gil"]),
        ([MARIAS[0], "Ana"], 20, ["María del Carmen Ro…", "Ana"]),
        (["Pedro Gil (Norte)", "Pedro Gil (Sur)"], 12, ["Pedr…(Norte)", "Pedr…(Sur)"]),
        ([" + ".join(MARIAS[:2])], 20, ["María…Pérez +<br>María…López"]),
        (["<b>", "<b>"], 20, ["&lt;b&gt;", "&lt;b&gt;"]),
    ],
)
def test_a_label_keeps_what_tells_its_name_from_the_others(names, longest, labels):
    assert theme.labels(names, longest) == labels


def test_different_names_never_share_a_label():
    dice, words = Random(1), ["María", "Mario", "del", "Rodríguez", "Rodrígues", "+", "x" * 30]
    for _ in range(300):
        names = list({" ".join(dice.choices(words, k=dice.randint(1, 6))) for _ in range(12)})
        assert len(set(theme.labels(names, 12))) == len(names)


def test_rows_columns_and_lines_all_tell_long_names_apart():
    grid = grids.head_to_head(MARIAS, [[None] * 3] * 3, str).layout
    chart = lines(
        [Series(theme.Subject(name), [0, 1], [0, 1]) for name in MARIAS], "", "", 0
    ).layout
    for labels in (grid.xaxis.ticktext, grid.yaxis.ticktext, [a.text for a in chart.annotations]):
        assert [label.split("…")[1] for label in labels] == ["Pérez", "López", "Gil"]


def test_equal_names_keep_a_row_each():
    figure = bars.amounts([(theme.Subject("Ana"), 1, ""), (theme.Subject("Ana"), 2, "")], "")
    assert (figure.data[0].y, figure.layout.yaxis.ticktext) == ((0, 1), ("Ana", "Ana"))


def test_the_sides_of_a_match_differ_in_colour_and_grey_lines_stay_grey():
    subjects = [*map(theme.Subject, "ABCD"), *(theme.Subject(name, theme.GREY) for name in "EF")]
    figure = lines([Series(who, [0, 1], [0, 1]) for who in subjects], "", "", 0)
    assert [line.line.color for line in figure.data] == [theme.GREY] * 2 + list(theme.SIDES)


def test_a_grid_s_cell_has_only_the_row_s_wins():
    records = [[WinRecord(11, won, 0, 0) for won in (0, 0.5, 10.5)] + [None]]
    figure = grids.head_to_head(list("ABCD"), records * 4, str)
    assert list(figure.data[0].text[0]) == ["0", "½", "10½", ""]


def test_the_page_s_script_knows_each_colour_that_means_something():
    script = Path(__file__).parents[2] / "tournaments/static/doublesix/charts.js"
    for colour in (theme.BLUE, theme.ORANGE, theme.GOLD, theme.GREY):
        assert f'"{colour}": "--' in script.read_text()
