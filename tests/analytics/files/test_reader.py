import codecs
import random
import re
import shlex
from datetime import date
from pathlib import Path

import pytest

from analytics.files import MAX_BYTES, MAX_ROWS, Columns, ResultsFileError, read_results, write_csv

CASES = Path(__file__).parents[1] / "results"
HEAD = "Home,Away,Home score,Away score\n"
CLEAN = "Date,Home,Away,Home score,Away score\n2026-03-14,Peña,María,200,150\n"
SINGLES = [("Ana", 200), ("Ben", 150)]
PAIRS = [("Ana+Ben", 200), ("Cleo+Dev", 150)]


def read(text, **flags):
    return read_results(text.encode() if isinstance(text, str) else text, "r.csv", Columns(**flags))


def matches(text, **flags):
    results = read(text, **flags).results
    return [[("+".join(side.players), side.score) for side in each.sides] for each in results]


def refusal(text, **flags):
    with pytest.raises(ResultsFileError) as caught:
        read(text, **flags)
    return str(caught.value)


def test_a_sheet_as_an_organiser_keeps_it():
    found = read((CASES / "jornada.csv").read_bytes())
    assert found.rows == [4, 5, 7, 9]
    assert [side.players for side in found.results[1].sides] == [("La Tranca",), ("Los Peña",)]
    assert found.results[0].day == date(2026, 3, 14)
    assert found.columns == Columns("Pareja A,Pareja B", "Puntos A,Puntos B", "Fecha", True)
    assert found.warnings == ["Skipped 1 row with no score yet: row 8."]
    assert "Date: Fecha, day first." in found.notes


@pytest.mark.parametrize(
    ("headings", "row", "expected"),
    [
        *(
            (headings, "Ana,Ben,200,150", SINGLES)
            for headings in (
                "home_team,away_team,home_score,away_score",
                "HOMETEAM,AWAYTEAM,HOMESCORE,AWAYSCORE",
                "playerA,playerB,scoreA,scoreB",
                "p1,p2,s1,s2",
                "Player #1,Player #2,Player 1's score,Player 2's score",
                "Team One,Team Two,Pts (1),Pts (2)",
                "Home,Visitor,Score 1,Score 2",
                "Home,Away,H,A",
                "Home,Away,Home,Away",
                "Home,Away,For,Against",
                "Home,Away,Score,",
                "Home,Away,,",
                "Home,Away,Score,Score.1",
                "Team A,Team B,A,B",
                "Winner,Loser,Winning score,Losing score",
                "Winner,Loser,W pts,L pts",
                "Player,Opponent,Score,Opponent score",
                "Team,Opponent,Points for,Points against",
                "Local,Visitante,Goles local,Goles visitante",
                "Equipo local,Equipo visitante,Pts L,Pts V",
                "Jugador/a 1,Jugador/a 2,Puntuación 1,Puntuación 2",
                "Pareja Nº 1,Pareja Nº 2,Tantos 1,Tantos 2",
                "Ganadores,Perdedores,Puntos ganador,Puntos perdedor",
                "Jugador,Rival,Puntos a favor,Puntos en contra",
            )
        ),
        *(
            (headings, "Ana,Ben,Cleo,Dev,200,150", PAIRS)
            for headings in (
                "a1,a2,b1,b2,score_a,score_b",
                "A1,A2,B1,B2,Score 1,Score 2",
                "Player 1A,Player 1B,Player 2A,Player 2B,Score 1,Score 2",
                "Player 1A,Player 2A,Player 1B,Player 2B,Score A,Score B",
                "Team 1 Player 1,Team 1 Player 2,Team 2 Player 1,Team 2 Player 2,Pts 1,Pts 2",
                "t1p1,t1p2,t2p1,t2p2,t1_score,t2_score",
                "Home 1,Home 2,Away 1,Away 2,Home pts,Away pts",
                "Winner 1,Winner 2,Loser 1,Loser 2,Winner score,Loser score",
                "Player 1,Partner,Player 2,Partner,Score 1,Score 2",
                "Player,Partner,Opponent,Opponent's partner,For,Against",
                "Jugador,Pareja,Rival 1,Rival 2,Nosotros,Ellos",
                "Jugador 1 Pareja A,Jugador 2 Pareja A,Jugador 1 Pareja B,Jugador 2 Pareja B,A,B",
                "North,South,East,West,N-S,E-W",
                "Team A,,Team B,,Score A,Score B\nPlayer 1,Player 2,Player 1,Player 2,,",
            )
        ),
        ("Norte,Este,Sur,Oeste,Puntos NS,Puntos EO", "Ana,Cleo,Ben,Dev,200,150", PAIRS),
        ("b2,score_b,a1,b1,score_a,a2", "Cleo,150,Ana,Dev,200,Ben", PAIRS),
        ("Team,Score,Team,Score", "Ana,200,Ben,150", SINGLES),
        ("Equipo,Puntos,Puntos,Equipo", "Ana,200,150,Ben", SINGLES),
        ("Home,,v,,Away", "Ana,200,v,150,Ben", SINGLES),
        ("Home,,Away,\nName,Score,Name,Score", "Ana,200,Ben,150", SINGLES),
        ("Local,Resultado,Visitante", "Ana,200 a 150,Ben", SINGLES),
        ("Winner,Loser,Score", "Ana,Ben,200-150", SINGLES),
        ("Home,Away,Score,Result,Winner", "Ana,Ben,200-150,H,Ana", SINGLES),
        ("Home,Away,Result,Home pts,Away pts", "Ana,Ben,200-150,200,150", SINGLES),
        ("Local,Visita,Tantos L,Tantos V,Puntos L,Puntos V", "Ana,Ben,200,150,2,0", SINGLES),
        ("Mesa,Pareja A,Pareja B,Puntos A,Puntos B", "1,7,12,200,150", [("7", 200), ("12", 150)]),
        ("P1,S1,P2,S2,P3,S3", "Ana,200,Ben,150,Cleo,9", [*SINGLES, ("Cleo", 9)]),
        ("P1,S1,P2,S2,P3,S3", "Ana,200,Ben,150,,", SINGLES),
        ("Player 1,Player 2,Player 3,Score", "Ana,Ben,Cleo,200-150-9", [*SINGLES, ("Cleo", 9)]),
    ],
)
def test_headings_are_understood_and_can_be_handed_back(headings, row, expected):
    text = f"{headings}\n{row}\n"
    assert matches(text) == [expected]
    found = read(text)
    assert read_results(text.encode(), "r.csv", found.columns).results == found.results


@pytest.mark.parametrize(
    "text",
    [
        (CASES / "four-players.csv").read_text(),
        "Player 1,Player 2,Player 3,Player 4,Score\nAna,Ben,Cleo,Dev,200-150",
        "P1,P2,P3,P4,S1,S2,S3,S4\nAna,Ben,Cleo,Dev,200,150,200,150",
        "Player 1A,Player 1B,Player 2A,Player 2B,Score A,Score B\nAna,Ben,Cleo,Dev,200,150",
        "Home,Home player,Away,Away player,Score\nSwan,Ana,Crown,Ben,200-150",
        "Team A,,Team B,,Score A,Score B\nAna,Ben,Cleo,Dev,200,150",
        "Player 1,Player 2,Score,Player 1,Player 2,Score\nAna,Ben,200,Cleo,Dev,150",
        "Away,Score,Home\nAna,200-150,Ben",
        "Away,Home,Score 1,Score 2\nAna,Ben,200,150",
        "Home,Away,Home games,Away games,Home points,Away points\nAna,Ben,2,1,250,270",
        "Date,Match date,Home,Away,Score\n2026-03-14,2026-03-15,Ana,Ben,200-150",
    ],
)
def test_two_readings_are_offered_as_flags_that_work(text):
    offers = re.findall(r"^  (--.*)", refusal(text), re.MULTILINE)
    assert len(offers) == 2
    readings = []
    for offer in map(shlex.split, offers):
        flags = {flag[2:]: value for flag, value in zip(offer[::2], offer[1::2], strict=True)}
        readings.append(read(text, **flags).results)
    assert readings[0] != readings[1]


@pytest.mark.parametrize(
    ("text", "flag"),
    [
        ("Who,Whom,This,That\nAna,Ben,200,150", "--sides"),
        ("Who,Whom,This,That\nTeam A,Team B,,\nTeam B,Team C,2,1", "--sides"),
        ("Home,Away,Game 1,Game 2\nAna,Ben,200,150", "--scores"),
        ("Home,Away,Winning score,Losing score\nAna,Ben,200,150", "--scores"),
    ],
)
def test_unknown_headings_are_listed(text, flag):
    with pytest.raises(ResultsFileError, match=flag) as caught:
        read(f"Spring league\n{text}")
    assert caught.value.headings == text.partition("\n")[0].split(",")


def test_flags_name_columns_in_any_case_and_order():
    text = "League\nWho,Whom,This,That\nBen,Ana,150,200"
    assert matches(text, sides="whom, WHO", scores="That,This") == [SINGLES]
    assert matches(HEAD + "Ben,Ana,150,200", scores="Away score,Home score") == [SINGLES]
    assert matches(HEAD + "Ben,Ana,150,200", sides="Away,Home") == [SINGLES]
    assert 'no column "Nobody"' in refusal(text, sides="Who,Nobody")
    assert "named twice" in refusal(text, sides="Who,Whom", scores="This,This")
    assert "two or more sides" in refusal(text, sides="Who")


def test_a_pair_in_one_cell_is_split_only_when_asked():
    assert matches(HEAD + "Ana / Ben,Cleo/Dev,200,150", split="/") == [PAIRS]
    assert matches(HEAD + "Mary y Ben,Cleo Y Dev,2,1", split="y")[0][0] == ("Mary+Ben", 2)
    assert read(HEAD + "Ana / Ben,Cleo/Dev,200,150").advice.endswith("give --split /")
    assert not read(HEAD + "Ana / Ben,Ana / Dev,200,150").advice
    assert matches(HEAD + "Jo-Ann - Ben,Cleo - Dev,2,1", split=" - ")[0][0] == ("Jo-Ann+Ben", 2)
    assert matches(HEAD + "Trinidad and Tobago,Ben,2,1")[0][0] == ("Trinidad and Tobago", 2)


@pytest.mark.parametrize(
    "data",
    [
        *(
            CLEAN.encode(encoding)
            for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252", "mac-roman", "cp850")
        ),
        *(CLEAN.replace(",", separator) for separator in (";", "\t", "|", " , ")),
        *(CLEAN.replace("\n", end) for end in ("\r", "\r\n", "\r\r\n", ",,\n")),
        codecs.BOM_UTF8 + b"sep=;\r\n" + CLEAN.replace(",", ";").encode(),
        "".join(f'"{line}"\n' for line in CLEAN.splitlines()),
        "League, spring, 2026\nSeason,2026\n\n" + CLEAN + "Total,,,200,150\n",
        CLEAN + "\nWeek 2\n" + CLEAN.partition("\n")[0].upper(),
        CLEAN + ",,,,\n" * (MAX_ROWS + 1),
    ],
    ids=range(19),
)
def test_a_file_as_people_save_it_reads_as_a_clean_one(data):
    found = read(data)
    assert (found.results, found.warnings) == (read(CLEAN).results, [])


def test_encodings_that_look_alike():
    assert matches("Home,Score,Away\nO’Neil,200 – 150,King’s".encode("cp1252")) == [
        [("O’Neil", 200), ("King’s", 150)]
    ]
    cyrillic = "Home,Away,Score\nИванов,Петров,3-2\nСидоров,Кузнецов,1-2"
    assert matches(cyrillic.encode("cp1251")) == matches(cyrillic)


def test_a_guessed_encoding_is_noted_with_an_accented_name():
    text = HEAD + "Ana,Peña,1,0\nJosé Muñoz,Ben,1,0\n"
    assert 'Windows-1252. If "José Muñoz" looks wrong' in read(text.encode("cp1252")).notes[0]
    assert "guessed" not in "".join(read(text).notes)
    mixed = text.encode() + "Ramón,Ben,1,0\n".encode("cp1252")
    assert '"JosÃ© MuÃ±oz"' in read(mixed).notes[0]
    assert "Row 4 is damaged, or is not utf-8 text" in refusal(mixed, encoding="utf-8")


def test_a_given_encoding_is_used_and_kept():
    data = (HEAD + "Łukasz,Michał,1,0\n").encode("cp1250")
    found = read(data, encoding="windows-1250")
    assert found.results[0].sides[0].players == ("Łukasz",)
    assert "guessed" not in "".join(found.notes)
    assert read_results(data, "r.csv", found.columns).results == found.results
    assert 'The encoding "polish" is not known' in refusal(data, encoding="polish")


def test_headings_repeated_in_another_order_are_followed():
    text = HEAD + "Ana,Ben,200,150\nAway,Home,Home score,Away score\nBen,Ana,200,150"
    assert matches(text) == [SINGLES, SINGLES]


@pytest.mark.parametrize(
    "score",
    ["200-150", "200 – 150", "200:150", "200 x 150", "'200-150", "２００－１５０", "200/150"],
)
def test_scores_in_one_cell(score):
    assert matches(f"Home,Score,Away\nAna,{score},Ben") == [SINGLES]


@pytest.mark.parametrize("score", ["1200", "1200.0", "1200,00", "1,200", "1.200", "1 200 pts"])
def test_scores_in_their_own_cells(score):
    assert matches(f'{HEAD}Ana,Ben,"{score}",0') == [[("Ana", 1200), ("Ben", 0)]]


@pytest.mark.parametrize("score", ["06-Mar", "Mar-06", "6-mar.", "2026-03-06", "6/3/26", "46087"])
def test_a_score_that_became_a_date_is_named(score):
    message = refusal(f"Home,Score,Away\nAna,5-4,Ben\nAna,{score},Ben")
    assert "Row 3" in message
    assert "turned it into a date" in message


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Ana,Ben,200,", 'score of "Ben" is missing'),
        (",Ben,200,150", 'name under "Home" is missing'),
        (",,200,150", "is missing"),
        ("Ana,ANA,200,150", "twice"),
        ("Ana,Ben,2OO,150", '"2OO" is not a whole number'),
        ("Ana,Ben,12.5,150", "not a whole number"),
        ("Ana,Ben,1.23E+03,150", "not a whole number"),
        ("Ana,Ben,-5,150", "not a whole number"),
        (f"Ana,Ben,{'9' * 5000},150", "not a whole number"),
        ("Ana,Ben,1,200,150", "5 cells under 4 headings"),
        ("Ana;Ben;200;150", "in one cell"),
        ('"Ana,Ben,200,150\nAna,Ben,200,150', "quotation mark"),
        ("#REF!,Ben,200,150", "spreadsheet's error"),
        (f"{'A' * 201},Ben,200,150", "longer than"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_row_is_refused_by_number(row, cause):
    message = refusal(f"{HEAD}Ana,Ben,1,0\n\n{row}\n")
    assert message.startswith("r.csv: Row 4: ")
    assert cause in message


def test_scores_in_scientific_notation():
    assert matches(HEAD + "Ana,Ben,2E+02,1.50E+02") == [SINGLES]


def test_a_missing_partner_is_refused_but_singles_are_not():
    head = "a1,a2,b1,b2,score_a,score_b\n"
    assert '"b2" is missing' in refusal(head + "Ana,Ben,Cleo,,200,150")
    assert matches(head + "Ana,,Ben,,200,150") == [SINGLES]


def test_a_winner_with_the_lower_score_is_not_passed_in_silence():
    assert "lower score" in refusal("Winner,Loser,Score\nAna,Ben,150-200")
    assert "lower score" in refusal("Winner,Loser,Score\nAna,Ben,150-200", sides="Winner,Loser")
    text = "Home,Away,Score,Winner\nAna,Ben,150-200,Ana"
    assert "best score in row 2" in refusal(text)
    assert "row 2" in read(text, winner="").warnings[0]


def test_rows_without_a_score_and_byes_are_counted():
    found = read(HEAD + "Ana,Ben,,\nAna,Ben,-,-\nAna,Ben\nAna,Ben,0,0\nAna,BYE,100,0")
    assert [len(result.sides) for result in found.results] == [2, 1]
    assert found.warnings == [
        "Skipped 3 rows with no score yet: rows 2, 3, 4.",
        "Counted as a bye: row 6.",
    ]


def test_names_keep_their_commonest_spelling_and_near_ones_stay_apart():
    text = HEAD + "PEÑA,Ben,1,0\nPen\u0303a ,BEN,1,0\nPeña,Pena,1,0"
    assert [[name for name, _ in match] for match in matches(text)] == [
        ["Peña", "Ben"],
        ["Peña", "Ben"],
        ["Peña", "Pena"],
    ]
    assert read(text).warnings == ['"Peña" and "Pena" look alike, and are counted as two names.']


def dated(*days):
    return "Date,Home,Away,Score\n" + "".join(f'"{day}",Ana,Ben,2-1\n' for day in days)


@pytest.mark.parametrize(
    "text",
    [
        *("2026-03-17", "2026/3/17", "17/03/2026", "3/17/26", "17.03.2026", "17-Mar-26"),
        *("Tue Mar 17 2026", "Tuesday, 17th March 2026", "martes, 17 de marzo de 2026"),
        *("mar 17 mar 2026", "2026-03-17T21:30:00+01:00", "3/17/2026 9:30 PM", "46098", "20260317"),
    ],
)
def test_spellings_of_a_date(text):
    assert read(dated(text)).results[0].day == date(2026, 3, 17)


def test_day_and_month_are_settled_by_the_file_or_a_flag():
    assert "--day-first or --month-first" in refusal(dated("01/02/2026"))
    assert read(dated("01/02/2026"), day_first=False).results[0].day == date(2026, 1, 2)
    assert read(dated("01/02/2026", "13/02/2026")).results[0].day == date(2026, 2, 1)
    assert read(dated("01/02/2026"), date="").results[0].day is None
    assert "one way" in refusal(dated("13/02/2026", "02/13/2026"))
    assert "month first" in refusal(dated("13/02/2026"), day_first=False)
    assert 'Row 3: "31/02/2026" is not a date' in refusal(dated("13/02/2026", "31/02/2026"))


def test_a_date_without_a_year_is_left_out_with_a_warning():
    found = read(dated("14-Mar"))
    assert found.results[0].day is None
    assert "without a date" in found.warnings[0]


def test_rounds():
    rows = "".join(f"{r},Ana,Ben,2-1\n" for r in ("1", "Jornada 2", "R3", "Final", "Round of 16"))
    found = read("Ronda,Home,Away,Score\n" + rows)
    assert [result.round for result in found.results] == [1, 2, 3, None, None]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: HEAD, "no results"),
        (lambda: random.Random(1).randbytes(4000), "not a CSV"),
        (lambda: "<html><table></table></html>", "web page"),
        (lambda: bytes(MAX_BYTES + 1), "limit of 100 MB"),
        (lambda: HEAD + "a,b,1,0\n" * (MAX_ROWS + 1), "limit of 1,000,000 rows"),
        (lambda: "a," * 2000 + "a", "limit of 1,000 columns"),
    ],
)
def test_what_is_no_results_file_is_refused(make, cause):
    assert cause in refusal(make())


@pytest.mark.slow
def test_a_damaged_file_is_read_or_refused_and_its_text_never_reaches_a_terminal_raw():
    rng = random.Random(7)
    samples = [path.read_bytes() for path in sorted(CASES.glob("*.csv"))]
    for _ in range(400):
        data = bytearray(rng.choice(samples))
        for _ in range(rng.randint(1, 5)):
            at = rng.randrange(len(data))
            data[at : at + rng.randint(0, 3)] = rng.choices(b',;"\n\r\x1b\x00\xb2\xff -/019aA', k=2)
        try:
            found = read(bytes(data))
            said = "".join(found.notes + found.warnings)
        except ResultsFileError as error:
            said = str(error).replace("\n", "")
        assert said
        assert "\x1b" not in said


@pytest.mark.parametrize("name", ["=1+1", "+Ana", "-Ana", "@Ana", "'=Ana", "'Ana", 'A "B", C'])
def test_written_names_are_no_formulas_and_read_back_as_they_were(name):
    text = write_csv(HEAD.strip().split(","), [[name, "Ben", 200, 150]])
    assert text.splitlines()[1][0] not in "=+-@"
    assert matches(text) == [[(name, 200), ("Ben", 150)]]


def test_negative_numbers_are_written_as_numbers():
    assert write_csv(["difference"], [[-84]]) == "difference\r\n-84\r\n"
