import io
from datetime import date
from itertools import repeat
from pathlib import Path

import pytest
from xlsxwriter import Workbook

from analytics.files import (
    Columns,
    ResultsFileError,
    TooLongForASheet,
    columns_for,
    read_results,
    workbooks,
    write_xlsx,
)
from analytics.results import MatchResult, Side
from tests.zips import zipped

HEADINGS = ["Date", "Home", "Away", "Home score", "Away score"]
MATCH = [date(2026, 3, 14), "Peña", "María", 200, 150]
RESULT = MatchResult((Side(("Peña",), 200), Side(("María",), 150)), date(2026, 3, 14))
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def xlsx_rows(rows):
    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{value}</t></is></c>'
        return f'<c t="{"d" if isinstance(value, date) else "n"}"><v>{value}</v></c>'

    return "".join(
        f'<row r="{number}">{"".join(map(cell, row))}</row>' for number, row in enumerate(rows, 1)
    )


def xlsx(hidden=(), **sheets):
    listed = "".join(
        f'<sheet name="{n}" r:id="{n}" state="{"hidden" if n in hidden else "visible"}"/>'
        for n in sheets
    )
    links = "".join(
        f'<Relationship Id="{n}" Type="{OFFICE}/worksheet" Target="worksheets/{n}.xml"/>'
        for n in sheets
    )
    return zipped(
        {
            "_rels/.rels": f'<Relationships><Relationship Id="book" Type="{OFFICE}/officeDocument"'
            ' Target="xl/workbook.xml"/></Relationships>',
            "xl/workbook.xml": f'<workbook xmlns:r="{OFFICE}"><sheets>{listed}</sheets></workbook>',
            "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
        }
        | {
            f"xl/worksheets/{name}.xml": "<worksheet><sheetData>"
            f"{rows if isinstance(rows, str) else xlsx_rows(rows)}</sheetData></worksheet>"
            for name, rows in sheets.items()
        }
    )


def ods(rows, repeat=1):
    def cell(value):
        kind = {str: "string-value", int: "value", date: "date-value"}[type(value)]
        return f'<table:table-cell office:{kind}="{value}" table:number-columns-repeated="{wide}"/>'

    wide = min(repeat, 3000)
    body = "".join(
        f'<table:table-row table:number-rows-repeated="{repeat}">{"".join(map(cell, row))}'
        "</table:table-row>"
        for row in rows
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f'<table:table table:name="Sample">{body}</table:table>',
        }
    )


@pytest.mark.parametrize(
    "data",
    [
        xlsx(Sample=[[], HEADINGS, MATCH]),
        ods([["Sample results"], HEADINGS, MATCH]),
        (Path(__file__).parents[1] / "results" / "sample.xls").read_bytes(),
    ],
    ids=["xlsx", "ods", "xls"],
)
def test_a_workbook_is_known_by_its_content(data):
    found = read_results(data, "wrong.csv")
    assert (found.results, found.rows, found.sheets) == ([RESULT], [3], ["Sample"])


def test_every_visible_sheet_of_results_is_read():
    spanish = [["Local", "Visitante", "Resultado"], ["PEÑA", "Ana", "2-1"]]
    data = xlsx(Notes=[["Hi"]], One=[HEADINGS, MATCH], Two=spanish, Old=spanish, hidden=["Old"])
    found = read_results(data, "r.xlsx")
    assert found.sheets == ["One", "Two"]
    assert found.results[1].sides[0] == Side(("Peña",), 2)
    assert 'sheet "Notes"' in found.warnings[0]
    assert '"Old" is hidden' in found.notes[0]
    assert read_results(data, "r.xlsx", found.columns).results == found.results


def test_a_sheet_that_repeats_another_is_read_only_when_asked():
    data = xlsx(One=[HEADINGS, MATCH], Copy=[HEADINGS, MATCH])
    with pytest.raises(ResultsFileError, match='"Copy" repeats matches'):
        read_results(data, "r.xlsx")
    assert read_results(data, "r.xlsx", Columns(skip_sheets="copy")).sheets == ["One"]
    found = read_results(data, "r.xlsx", Columns(skip_sheets=""))
    assert found.sheets == ["One", "Copy"]
    assert '"Copy" repeats matches' in found.warnings[0]
    with pytest.raises(ResultsFileError, match='no sheet "Cpy"'):
        read_results(data, "r.xlsx", Columns(skip_sheets="Cpy"))


def test_an_error_cell_in_xls_is_a_bad_row():
    data = (Path(__file__).parents[1] / "results" / "error-cell.xls").read_bytes()
    with pytest.raises(ResultsFileError, match='row 3: under "Score", "#REF!"'):
        read_results(data, "r.xls")


@pytest.mark.parametrize("saved", ["with no value", "with zero", "calculated"])
def test_formulas_that_were_never_calculated_are_bad_rows(saved):
    out = io.BytesIO()
    with Workbook(out, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([HEADINGS[1:], ["Ada", "Bo", 5, 4], ["Bo", "Cy"]]):
            sheet.write_row(number, 0, row)
        values = {"with no value": ("", ""), "with zero": (0, 0), "calculated": (9, 0)}[saved]
        for column, value in enumerate(values, 2):
            sheet.write_formula(2, column, "=SUM(Legs!A:A)", None, value)
    if saved == "calculated":
        assert str(read_results(out.getvalue(), "r.xlsx").results[1]) == "Bo 9 – Cy 0"
    else:
        with pytest.raises(ResultsFileError, match=r"row 3: .* never calculated"):
            read_results(out.getvalue(), "r.xlsx")


def test_a_table_that_a_sheet_would_cut_is_refused():
    assert write_xlsx(["n"], repeat((), 1_048_575))
    with pytest.raises(TooLongForASheet, match="1,048,576 rows"):
        write_xlsx(["n"], repeat((), 1_048_576))
    with pytest.raises(TooLongForASheet, match="Row 2"):
        write_xlsx(["n"], [["x" * 40_000]])


CORNERS = '<row r="1"><c r="A1"><v>1</v></c></row><row r="{1}"><c r="{0}{1}"><v>1</v></c></row>'


@pytest.mark.slow
@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (xlsx(S=[["Home", "Score", "Away"], ["A", date(2026, 3, 6), "B"]]), "row 2.*into a date"),
        (xlsx(S=[HEADINGS, [*MATCH[:4], 2.125]]), 'Sheet "S", row 2.*not a whole number'),
        (xlsx(S=CORNERS.format("XFD", 1048576)), "past the limit"),
        (xlsx(S=CORNERS.format("ZZ", 100000)), "past the limit"),
        (ods([MATCH], repeat=1_000_000), "past the limit"),
        (xlsx(S=[]), "empty"),
        (xlsx(S=[HEADINGS])[:300], "damaged"),
        (zipped({"notes.txt": "Hi"}), "damaged"),
    ],
    ids=["date", "fraction", "corners", "far", "repeats", "empty", "cut", "zip"],
)
def test_refusals(data, cause):
    with pytest.raises(ResultsFileError, match=cause):
        read_results(data, "r.xlsx")


def test_a_workbook_that_unpacks_past_the_limit_is_refused_unopened(monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_UNPACKED_BYTES", 10**6)
    with pytest.raises(ResultsFileError, match="unpacks to more than the limit of 1 MB"):
        read_results(xlsx(S=" " * 10**6), "r.xlsx")


def night(headings, *rows):
    return [headings.split(), *(row.split() for row in rows)]


WITH_MAO = night("Ana Ben Mao", "100 62 40", "35 71 104", "58 102 77")


@pytest.mark.parametrize(
    ("may", "doubts"),
    [
        (night("Ana Ben Cleo", "101 20 44", "63 100 12", "110 45 81"), 1),
        (night("Ana Ben Mao Cy", "31 138 91 140", "63 100 12 8", "10 45 101 77"), 1),
        (night("Eva Max Luis", "101 20 44", "63 100 12", "11 45 108"), 2),
    ],
)
def test_an_answer_about_one_player_leaves_out_no_other_player_or_sheet(may, doubts):
    data, columns = xlsx(May=may, June=WITH_MAO), Columns()
    for _ in range(doubts):
        with pytest.raises(ResultsFileError, match="may hold a player's scores") as refusal:
            read_results(data, "r.xlsx", columns)
        columns = columns.following(refusal.value.readings[0])
    found = read_results(data, "r.xlsx", columns)
    seated = [[side.players[0] for side in each.sides] for each in found.results]
    assert seated == [may[0]] * 3 + [WITH_MAO[0]] * 3


def test_the_menus_of_one_sheet_leave_out_no_player_of_another():
    may = night("Ana Ben Ref", "101 20 44", "63 100 12", "110 45 81")
    data = xlsx(May=may, June=night("Ana Cy Ref Eva", "31 138 91 140", "63 100 12 8"))
    columns = columns_for(may[0], ["player_score", "player_score", ""], Columns())
    found = read_results(data, "r.xlsx", columns)
    seated = [[side.players[0] for side in each.sides] for each in found.results]
    assert seated == [["Ana", "Ben"]] * 3 + [["Ana", "Cy", "Eva"]] * 2


def test_columns_in_doubt_are_settled_one_at_a_time():
    data = xlsx(May=night("Ana Ben Mao Bet", "100 62 40 33", "35 71 104 107", "58 102 77 12"))
    with pytest.raises(ResultsFileError, match='"Bet"') as refusal:
        read_results(data, "r.xlsx", Columns(players="mao"))
    found = read_results(
        data, "r.xlsx", Columns(players="mao").following(refusal.value.readings[1])
    )
    assert [side.players for side in found.results[0].sides] == [("Ana",), ("Ben",), ("Mao",)]


def test_a_column_that_sums_the_others_in_portuguese_is_no_player():
    data = xlsx(May=night("Ana Ben Soma", "100 62 162", "35 104 139", "102 58 160"))
    assert {len(each.sides) for each in read_results(data, "r.xlsx").results} == {2}
