import csv
import io
import random
from datetime import date
from pathlib import Path

import pytest
from xlsxwriter import Workbook

from analytics.files import Columns, ResultsFileError, columns_for, read_results
from analytics.scoring import Scoring
from analytics.standings import standings
from tests.zips import zipped

CASES = Path(__file__).parents[1] / "results" / "layouts"
BIRDS = "Owls 2-0, Foxes 1-1, Hares 0-2"
THREE = "Ada 2-0, Bo 1-1, Cy 0-2"
BLOCKS = "Gus 1-0, Di 1-0, Ada 1-0, Flo 1-0, Ed 0-1, Bo 0-1, Cy 0-1, Hal 0-1"
HEADLESS = "Ada 2-1, Bo 1-1, Cy 1-2"
ADA = "Ada 1-0, Bo 0-1"
PAIRS = "Ada 1-0, Bo 1-0, Cy 0-1, Di 0-1"


def as_csv(rows, separator=","):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    return out.getvalue().encode()


def as_xlsx(rows, finish=lambda sheet: None):
    out = io.BytesIO()
    with Workbook(out, {"in_memory": True, "strings_to_numbers": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
        finish(sheet)
    return out.getvalue()


SAVED = {
    "csv": as_csv,
    "semicolons": lambda rows: as_csv(rows, ";"),
    "title": lambda rows: as_csv([["Spring league 2026"], [], *rows]),
    "padded": lambda rows: as_csv([["Spring league"] + [""] * (len(rows[0]) - 1), *rows]),
    "xlsx": as_xlsx,
}


def case(name):
    return list(csv.reader((CASES / f"{name}.csv").read_text(encoding="utf-8").splitlines()))


def typed(text):
    return as_csv(line.split(",") for line in text.replace("~", "\0").split("|")).replace(
        b"\0", b";"
    )


def read(data, **flags):
    return read_results(data, "r", Columns(**flags))


def table(found):
    rows = [row.as_dict() for row in standings(found.results, Scoring())]
    return ", ".join(f"{row['name']} {row['won']}-{row['lost']}" for row in rows)


def refusal(data, **flags):
    with pytest.raises(ResultsFileError) as caught:
        read(data, **flags)
    return caught.value


def check_handing_back(data, found):
    assert read_results(data, "r", found.columns).results == found.results
    by_roles = columns_for(found.grid.headings, found.grid.roles, found.columns)
    assert read_results(data, "r", by_roles).results == found.results


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize(
    ("name", "flags", "expected"),
    [
        ("side-by-side", {}, BLOCKS),
        ("side-by-side-with-gap", {}, BLOCKS),
        ("no-headings", {}, HEADLESS),
        ("no-headings", {"sides": "Column 2,Column 3", "scores": "Column 4,Column 5"}, HEADLESS),
        ("no-headings", {"sides": "Ada,Bo", "scores": "200,120"}, HEADLESS),
        ("games-in-one-cell", {}, BIRDS),
        ("column-per-game", {}, BIRDS),
        ("winner-has-fewer-points", {"winner": "Winner"}, BIRDS),
        ("winner-and-loser", {}, THREE),
        ("winner-and-loser", {"sides": "Winner,Loser"}, THREE),
        ("column-per-player", {}, "Ada 2-1, Bo 1-1, Di 0-2, Cy 0-2"),
        ("row-per-player", {}, "Bo 1-1, Ada 1-1, Cy 0-2"),
        ("walkover", {}, THREE),
        ("colours", {}, "Bo 2-1, Di 2-1, Ada 2-1, Cy 0-3"),
        ("lowest-wins", {"lowest_wins": True}, "Ada 2-1, Bo 1-2, Cy 0-3"),
        ("bad-rows", {"skip_bad_rows": True}, "Bo 1-1, Ada 1-0, Cy 0-1"),
    ],
)
def test_each_kind_of_sheet(name, flags, expected, saved):
    data = SAVED[saved](case(name))
    found = read(data, **flags)
    assert table(found) == expected
    if saved != "xlsx":
        check_handing_back(data, found)


@pytest.mark.parametrize("saved", SAVED)
def test_what_is_refused(saved):
    def data(name):
        return SAVED[saved](case(name))

    assert "table of standings" in str(refusal(data("cross-table")))
    error = refusal(data("bad-rows"))
    first, second = (each.row for each in error.bad_rows)
    assert second == first + 2
    assert all(f"ow {row}:" in str(error) for row in (first, second))
    assert "--skip-bad-rows" in error.advice
    assert error.grid.roles == ["side1", "side2", "scores"]
    either = [Columns(winner="Winner"), Columns(winner="")]
    assert refusal(data("winner-has-fewer-points")).readings == either
    assert refusal(data("lowest-wins")).readings == [Columns(lowest_wins=True), *either]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,Ada,200,v,Bo,120|2,Bo,200,v,Cy,10|3,Ada,200,v,Cy,5", THREE),
        ("Ada,200-120,Bo,Swan|Bo,200-10,Cy,Crown|Ada,200-5,Cy,Swan", THREE),
        ("Team A,Team B,2,1|Team B,Team A,0,3", "Team A 2-0, Team B 0-2"),
        ("Local,Visitante,Resultado|Ada,Bo,2-1 (100-95 10-100 100-90)", ADA),
        ("Winner,Loser,Score|Ada,Bo,11-9~ 0-11~ 11-9", ADA),
        ("Jugador 1,Jugador 2,Juego 1,Juego 2,Juego 3|Ada,Bo,100-95,10-100,100-90", ADA),
        ("Home,Away,Set 1,,Set 2,,Set 3,|Ada,Bo,6,4,0,6,6,4", ADA),
        ("Home,Away,G1 away,G1 home,G2 home,G2 away,G3 home,G3 away|Ada,Bo,4,6,0,6,6,4", ADA),
        ("P1,P2,Game 1,Game 2,Game 3,Total 1,Total 2|Ada,Bo,6-4,0-6,6-4,12,14", ADA),
        ("Perdedor,Notas,Ganador,Mesa|Bo,reñida,Ada,3", ADA),
        ("Who won?,Who lost?|Ada,Bo", ADA),
        ("Player 1,Player 2,Winner|Bo,Ada,Ada|Bo,Cy,", ADA),
        ("Home,Away,Winner|Bo,Ada,Away", ADA),
        ("Winner 1,Winner 2,Loser 1,Loser 2|Ada,Bo,Cy,Di", PAIRS),
        ("Partida,Ada,Bo,Total,Notas|1,100,50,150,lluvia|Total,100,50,150,", ADA),
        ("Ada score,Bo score,Winner|100,50,Ada|100,60,Ada|200,110,", "Ada 2-0, Bo 0-2"),
        ("Puntos,Jugador,Equipo,Partida|200,Ada,A,1|90,Cy,B,|200,Bo,A,|90,Di,B,", PAIRS),
        ("Round,Table,Name,Points|1,1,Ada,9|2,1,Bo,9|1,1,Bo,3|2,1,Cy,1|3,1,Ada,9|3,1,Cy,1", THREE),
        ("Match ID,Player,Result|7,Bo,L|7,Ada,W", ADA),
        ("Red attack,Red defence,Yellow attack,Yellow defence,Red,Yellow|Ada,Bo,Cy,Di,10,4", PAIRS),
        ("Verde 1,Verde 2,Azul 1,Azul 2,Puntos azules,Puntos verdes|Ada,Bo,Cy,Di,4,10", PAIRS),
        (
            "Red,Blue,Green,Red score,Blue score,Green score|Cy,Bo,Ada,1,2,3",
            "Ada 1-0, Bo 0-1, Cy 0-1",
        ),
        ("Home,Away,Score 1,Score 2|Bo,Ada,DQ,|Bo,Cy,W/O,", ADA),
        ("Home,Away,Score|Bo,Ada,Bo forfeit|Bo,Cy,forfeit", ADA),
        ("Winner,Loser,Score|Ada,Bo,W/O", ADA),
        (
            "Date,Home,Away,Score,,Date,Home,Away,Score|2026-03-01,Ada,Bo,9-1,,2026-03-02,Bo,Cy,9-1"
            "|2026-03-03,Ada,Cy,9-1,,,,,",
            THREE,
        ),
    ],
)
def test_sheets_as_people_keep_them(text, expected):
    found = read(typed(text))
    assert table(found) == expected
    check_handing_back(typed(text), found)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (",Ada,Bo,Cy|Ada,,3,1|Bo,2,,4|Cy,0,1,", "cross-table"),
        (",Ada,Bo,Cy|Ada,x,3-1,1-0|Bo,2-2,x,4-1|Cy,0-1,1-1,x", "cross-table"),
        ("Pos,Equipo,PJ,PG,PP,Puntos|1,Ada,2,2,0,4|2,Bo,2,0,2,0", "standings"),
        ("Name,Mon,Tue|Ada,3,4|Bo,5,6", "not found"),
        ("Date,Home,Away|2026-03-01,Ada,Bo", "list of fixtures"),
        ("Ada,Bo|1,0|2,1|3,1|3,2|4,2", "running totals"),
        ("Date,Ada,Bo|2026-03-01,5,|2026-03-02,5,4", "only one player"),
        ("Game,Player,Score|1,Ada,5|1,Bo,x1|2,Cy,3", 'for "Bo"'),
        ("Home,Away,Score|Ada,Bo,2-1 (1-0)", "not a score"),
        ("P1,P2,Winner|Ada,Bo,Cy", "not in the match"),
    ],
)
def test_a_refusal_has_a_cause_and_a_grid(text, cause):
    error = refusal(typed(text))
    assert cause in str(error)
    assert error.grid.rows


@pytest.mark.parametrize(
    "text",
    [
        "Team,Score,Team,Score,Team,Score,Team,Score|Ada,200,Bo,120,Cy,90,Di,180",
        "Ada,Bo,Cy,Di,200,120",
    ],
)
def test_two_readings_are_offered(text):
    one, other = (read_results(typed(text), "r", each) for each in refusal(typed(text)).readings)
    assert one.results != other.results


def test_sides_alone_do_not_make_winners_of_unknown_scores_or_of_fixtures():
    assert table(read(typed("Who,Whom|Ada,Bo"), sides="Who,Whom")) == ADA
    assert "--scores" in str(refusal(typed("Who,Whom,This,That|Ada,Bo,1,2"), sides="Who,Whom"))
    assert "--scores" in str(refusal(typed("Home,Away|Ada,Bo"), sides="Home,Away"))


def test_an_error_cell_is_a_bad_row_and_a_merged_date_holds_for_its_rows():
    def finish(sheet):
        sheet.merge_range(1, 0, 3, 0, "2026-03-01")
        sheet.write_formula(3, 3, "=NA()", None, "#N/A")

    rows = [["Date", "Home", "Away", "Score"], *[["", "Ada", "Bo", "20-1"]] * 3]
    data = as_xlsx(rows, finish)
    assert 'row 4: under "Score", "#N/A"' in str(refusal(data))
    assert [each.day for each in read(data, skip_bad_rows=True).results] == [date(2026, 3, 1)] * 2


def test_errors_and_merges_in_ods():
    def row(*texts, first=""):
        cells = (f'<table:table-cell office:string-value="{text}"/>' for text in texts)
        return f"<table:table-row>{first}{''.join(cells)}</table:table-row>"

    merged = '<table:table-cell office:string-value="2" table:number-rows-spanned="3"/>'
    covered = "<table:covered-table-cell/>"
    error = '<table:table-cell office:string-value="" calcext:value-type="error"/>'
    body = (
        row("Round", "Score", "Home", "Away")
        + row("2-1", "Ada", "Bo", first=merged)
        + row("2-1", "Ada", "Bo", first=covered)
        + row("Ada", "Bo", first=covered + error)
    )
    data = zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f'<table:table table:name="Sample">{body}</table:table>',
        }
    )
    found = read(data, skip_bad_rows=True)
    assert [each.round for each in found.results] == [2, 2]
    assert [each.row for each in found.bad_rows] == [4]


def test_every_bad_row_is_named_up_to_a_limit():
    good = "Home,Away,Score|Ada,Bo,2-1"
    assert ", 101, 102." in str(refusal(typed(good + "|Ada,Bo,2-" * 100)))
    assert "stopped" in str(refusal(typed(good + "|Ada,Bo,2-" * 2000), skip_bad_rows=True))


NAMES = ["Ada", "Bo", "Cy", "Di", "Peña", "O'Neil"]
WRITERS = {
    "no headings": lambda ms: [list(m) for m in ms],
    "blocks": lambda ms: [
        ["Local", "Visita", "Tantos L", "Tantos V"] * 2,
        *([*one, *other] for one, other in zip(ms[::2], ms[1::2], strict=True)),
    ],
    "colours": lambda ms: [["Green", "Pink", "Green score", "Pink score"], *ms],
    "player columns": lambda ms: [
        NAMES,
        *([{a: x, b: y}.get(name, "") for name in NAMES] for a, b, x, y in ms),
    ],
    "player rows": lambda ms: [
        ["Match", "Player", "Score"],
        *([n, m[side], m[side + 2]] for side in (0, 1) for n, m in enumerate(ms)),
    ],
    "winners": lambda ms: [
        ["Winner", "Loser"],
        *([a, b] if x > y else [b, a] for a, b, x, y in ms),
    ],
    "games in a cell": lambda ms: [
        ["P1", "P2", "Result"],
        *([a, b, f"{x}-{y}, {y * 3}-{x * 3}, {x}-{y}"] for a, b, x, y in ms),
    ],
    "game columns": lambda ms: [
        ["P1", "P2", *(f"Game {n} P{side}" for n in (1, 2, 3) for side in (1, 2))],
        *([a, b, x, y, y * 3, x * 3, x, y] for a, b, x, y in ms),
    ],
    "forfeits": lambda ms: [
        ["P1", "P2", "S1", "S2"],
        *([a, b, *((0, -1) if x > y else ("DQ", ""))] for a, b, x, y in ms),
    ],
}


@pytest.mark.parametrize("layout", WRITERS)
def test_random_results_are_read_back_from_each_layout(layout):
    def figures(found):
        keys = ["won", "lost"] + ["for", "against"] * (list(WRITERS).index(layout) < 5)
        rows = (row.as_dict() for row in standings(found.results, Scoring()))
        return {row["name"]: [row[key] for key in keys] for row in rows}

    lots = random.Random(layout)
    for _ in range(20):
        count = 2 * lots.randint(1, 10)
        matches = [(*lots.sample(NAMES, 2), *lots.sample(range(250), 2)) for _ in range(count)]
        plain = read(as_csv([["P1", "P2", "S1", "S2"], *matches]))
        save = SAVED[lots.choice(["csv", "semicolons", "title", "padded"])]
        assert figures(read(save(WRITERS[layout](matches)))) == figures(plain)


WITH_A_THIRD = "Date,Ada,Bo,{}|2026-01-05,10,55,100|2026-01-12,100,30,42|2026-01-19,61,7,100"


@pytest.mark.parametrize("name", ["Max", "Max P.", "Víctor", "Min", "Suma", "V", "X", "N", "Ada 2"])
def test_a_player_whose_name_is_also_a_word_is_not_left_out_unasked(name):
    data = typed(WITH_A_THIRD.format(name))
    with_them, without = (read_results(data, "r", each) for each in refusal(data).readings)
    assert table(with_them) == f"{name} 2-1, Ada 1-2, Bo 0-3"
    assert table(without) == "Ada 2-1, Bo 1-2"
    check_handing_back(data, with_them)


def test_such_a_player_may_be_the_only_opponent():
    data = typed("Date,Ada,Max|2026-01-05,10,100")
    (reading,) = refusal(data).readings
    assert table(read_results(data, "r", reading)) == "Max 1-0, Ada 0-1"


@pytest.mark.parametrize(
    "text",
    [
        "Ada,Bo,Max,Min,Suma|10,100,100,10,110|100,30,100,30,130|100,7,100,7,107",
        "N,Ada,Bo,Duration (min),Table 1|7,10,100,25,4|8,100,30,40,2|9,100,7,31,6",
    ],
)
def test_columns_that_are_plainly_not_players_raise_no_doubt(text):
    assert table(read(typed(text))) == "Ada 2-1, Bo 1-2"


def test_a_win_by_max_is_no_row_of_totals():
    data = typed("Winner,Ada,Bo,Max|Max,10,55,100|Ada,100,30,42|Total,110,85,142")
    assert table(read(data, scores="Ada,Bo,Max")) == "Max 1-1, Ada 1-1, Bo 0-2"


KNOWN_WORDS = ["Mao", "Mano", "Bet", "Won", "Meta", "Dia", "Ronda", "Mesa", "Campo", "Total", "Gol"]


@pytest.mark.parametrize("name", KNOWN_WORDS)
@pytest.mark.parametrize(
    ("text", "record"),
    [
        (WITH_A_THIRD, "2-1"),
        ("{},Ada,Bo|100,10,55|42,100,30|100,61,7", "2-1"),
        ("Ada,{},Bo|1,6,4|6,2,3|5,6,0", "2-1"),
        ("Ada,Bo,{}|10,55,100|48,30,100|61,7,100", "3-0"),
        ("Ada,Bo,{}|10,100,63|100,30,42|100,7,88", "0-3"),
        ("Ada,Bo,{}|10,55,100", "1-0"),
        ("Ada,Bo,{}|4,2,1|1,5,2|0,2,3", "1-2"),
        ("Game,Ada,Bo,{},Sum|1,10,55,100,165|2,100,30,42,172|3,61,7,100,168", "2-1"),
    ],
)
def test_scores_under_any_known_heading_are_a_doubt(name, text, record):
    data = typed(text.format(name))
    found = read_results(data, "r", refusal(data).readings[0])
    assert f"{name} {record}" in table(found)
    assert {len(result.sides) for result in found.results} == {3}
    check_handing_back(data, found)


@pytest.mark.parametrize("is_in_front", [True, False])
@pytest.mark.parametrize(
    "column",
    [
        "Round 1 2 3",
        "Ronda 3 1 2",
        "Game 101 102 103",
        "Partida 1 2 4",
        "Dia 5 12 19",
        "Meta 100 100 100",
        "Target 6 6 6",
        "Mesa 4 2 7",
        "Year 2025 2026 2026",
        "Date 46027 46034 46041",
        "Minutes 25 40 31",
        "Bet 5 5 5",
        "Division 2 1 2",
    ],
)
@pytest.mark.parametrize("scores", ["Ada,Bo|10,100|100,30|100,7", "Ada,Bo|1,6|6,3|6,0"])
def test_other_numbers_beside_the_players_raise_no_doubt(column, scores, is_in_front):
    rows = zip(column.split(), scores.split("|"), strict=True)
    text = "|".join(",".join(row if is_in_front else row[::-1]) for row in rows)
    assert table(read(typed(text))) == "Ada 2-1, Bo 1-2"


@pytest.mark.parametrize(
    "text",
    [
        "Ada,Bo,Total,Margin,Average|10,100,110,90,55|100,30,130,70,65|100,8,108,92,54",
        "Ada,Bo,Ada total,Bo total|10,100,10,100|100,30,110,130|100,7,210,137",
        "Ada,Bo,Target,Pot|10,104,100,20|153,30,150,50|211,7,200,10",
    ],
)
def test_figures_that_follow_from_the_scores_raise_no_doubt(text):
    assert table(read(typed(text))) == "Ada 2-1, Bo 1-2"


@pytest.mark.parametrize("name", ["Soma", "Suma", "Total"])
@pytest.mark.parametrize(
    "text",
    [
        "Game,Player,Score|1,Ada,45|1,Bo,55|1,{0},100|2,Ada,9|2,Bo,30|2,{0},100",
        "Player,Game,Score|{0},1,100|Ada,1,100|{0},2,100|Bo,2,5|{0},3,100|Ada,3,7",
        "Game,Player,Score|1,Ada,4|,{0},100|,Sum,104|2,Bo,9|,{0},100|,Sum,109",
        "Game,Player,Result|1,Ada,L|1,{0},W|2,Bo,L|2,{0},W",
    ],
)
def test_a_player_called_like_a_total_is_counted(name, text):
    found = table(read(typed(text.format(name))))
    assert found.startswith(f"{name} 2-0")
    assert "Sum " not in found


@pytest.mark.parametrize(
    "rows",
    [
        "1,Ada,9|1,Bo,4|1,Suma,13|2,Ada,8|2,Bo,2|2,Suma,10",
        "1,Ada,9|1,Bo,4|,Subtotal,13|2,Ada,8|2,Bo,2|,Subtotal,10|,Total,23|,Average,5.75",
        ",Total,23|1,Ada,9|1,Bo,4|2,Ada,8|2,Bo,2|,Promedio,6",
    ],
)
def test_rows_that_add_up_are_totals(rows):
    assert table(read(typed(f"Game,Player,Score|{rows}"), row_is="match")) == "Ada 2-0, Bo 0-2"


def test_a_total_that_does_not_add_up_is_a_bad_row():
    data = typed("Game,Player,Score|1,Ada,9|1,Bo,4|2,Ada,8|2,Bo,2|,Total,99")
    assert [each.row for each in refusal(data).bad_rows] == [6]
    assert table(read(data, skip_bad_rows=True)) == "Ada 2-0, Bo 0-2"


@pytest.mark.parametrize("name", ["Max", "Meta", "Bet"])
def test_low_scores_that_happen_to_count_up_are_still_a_doubt(name):
    data = typed(f"Ada,Bo,{name}|6,2,4|1,6,5|3,0,6")
    assert f"{name} 1-2" in table(read_results(data, "r", refusal(data).readings[0]))
