import io
import random
from datetime import date, timedelta
from itertools import combinations, permutations
from pathlib import Path

import pytest
from xlsxwriter import Workbook

from analytics.files import Columns, ResultsFileError, read_results
from tests.analytics.files.test_layouts import SAVED, as_csv, read, refusal, table, typed

CASES = Path(__file__).parents[1] / "results" / "doubts"
PAIRS = "Hal 2-1, Oda 2-1, Sia 2-1, Tom 0-3"
EVEN = "Hal 1-1, Oda 1-1, Sia 1-1"
THREE = "Hal 1-1, Oda 2-0, Sia 0-2"
SIA = "Hal 0-1, Oda 0-1, Sia 1-0"
ODA = "Hal 0-2, Oda 2-0, Sia 0-2"
FIXTURES = "Heron 1-0, Otter 0-2, Stoat 1-0"
FOUR = "Hal 0-1, Oda 1-0, Sia 0-1, Tom 1-0"


def records(found):
    return ", ".join(sorted(table(found).split(", ")))


def answer(data, flags, advised):
    """Read the file. If `advised` is not empty, it must stop first, and offer those flags."""
    columns = Columns(**flags)
    if advised:
        offered = {each.as_flags(): each for each in refusal(data, **flags).readings}
        assert advised in offered
        columns = columns.following(offered[advised])
    found = read_results(data, "r", columns)
    assert read_results(data, "r", found.columns).results == found.results
    return records(found)


def case(name):
    text = (CASES / f"{name}.csv").read_text(encoding="utf-8")
    return [line.split(";" if ";" in text else ",") for line in text.splitlines()]


@pytest.mark.parametrize("saved", ["csv", "padded", pytest.param("xlsx", marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    ("name", "flags", "advised", "expected"),
    [
        ("row-per-leg", {}, '--winner "" --row-is copy', FIXTURES),
        (
            "row-per-leg",
            {"sides": "winner_name,loser_name"},
            "",
            "Hal 1-0, Hana 0-1, Hugo 1-0, Oda 0-2, Olek 1-1, Orla 0-2, Sia 1-0, Suki 1-0, Sven 1-0",
        ),
        ("row-per-side", {}, "--row-is report", EVEN),
        ("score-pad", {"lowest_wins": True}, "--row-is hand", SIA),
        ("score-pad", {}, "--lowest-wins --row-is hand", SIA),
        ("not-yet-played", {}, "", "Heron 0-1, Otter 1-0"),
        ("changing-pairs", {}, "--split /", PAIRS),
        ("partners-unrecognised", {}, "", PAIRS),
        ("winner-id", {"sides": "jugador1_id,jugador2_id"}, "", "11 0-2, 12 2-0, 13 1-1"),
        (
            "winner-id",
            {},
            "--sides jugador1_id,jugador2_id --date fecha --winner ganador_id --layout winners",
            "11 0-2, 12 2-0, 13 1-1",
        ),
        ("placings", {}, "--lowest-wins", ODA),
        (
            "unknown-headings",
            {},
            "--sides spieler1,spieler2 --scores satz1+satz2+satz3 --date datum",
            "Hal 1-2, Oda 2-0, Sia 1-2",
        ),
        ("portuguese", {}, "", "Hal 0-2, Oda 1-0, Sia 1-0"),
        (
            "winner-misspelt",
            {},
            "--nearest-winner",
            "Hal 1-1, Katrin B 1-0, Oda 0-2, Søren Dahl 1-0",
        ),
    ],
)
def test_each_case(name, flags, advised, expected, saved):
    assert answer(SAVED[saved](case(name)), flags, advised) == expected


def test_portuguese_dates_are_read():
    assert [each.day.day for each in read(as_csv(case("portuguese"))).results] == [19, 20]


MISLEADING = [
    # Unused columns that hold names.
    (
        "Spieler 1,Mitspieler 1,Spieler 2,Mitspieler 2,Punkte 1,Punkte 2|Oda,Hal,Sia,Tom,200,145",
        {},
        "--sides 'Spieler 1+Mitspieler 1,Spieler 2+Mitspieler 2' --scores 'Punkte 1,Punkte 2'",
        "Hal 1-0, Oda 1-0, Sia 0-1, Tom 0-1",
    ),
    (
        "Player A,With,Player B,And,Score|Oda,Hal,Sia,Tom,200-145|Oda,Sia,Hal,Tom,200-100"
        "|Oda,Tom,Sia,Hal,120-200",
        {},
        "--sides 'Player A+With,Player B+And' --scores Score",
        PAIRS,
    ),
    (
        "Amigo visitante,Local,Visitante,Amigo local,Resultado"
        "|Tom,Oda,Sia,Hal,200-145|Tom,Oda,Hal,Sia,200-1"
        "|Hal,Oda,Sia,Tom,120-200",
        {},
        "--sides 'Local+Amigo local,Visitante+Amigo visitante' --scores Resultado",
        PAIRS,
    ),
    (
        "Player 1,Buddy 1,Player 2,Buddy 2,Score|Oda,Hal,Sia,Tom,9-1|Sia,Tom,Oda,Hal,2-9",
        {},
        "--sides 'Player 1+Buddy 1,Player 2+Buddy 2' --scores Score",
        "Hal 2-0, Oda 2-0, Sia 0-2, Tom 0-2",
    ),
    (
        "P1,S1,P2,S2,Extra,Extra tally|Oda,90,Hal,40,Sia,100|Sia,10,Hal,40,Oda,100",
        {},
        "--sides P1,P2,Extra --scores 'S1,S2,Extra tally'",
        "Hal 0-2, Oda 1-1, Sia 1-1",
    ),
    (
        "Winner,Helper,Loser,Other|Oda,Hal,Sia,Tom|Oda,Sia,Hal,Tom|Sia,Hal,Oda,Tom",
        {},
        "--sides Winner+Helper,Loser+Other",
        PAIRS,
    ),
    (
        "Player A,Amic A,Player B,Amic B,Score|1,2,3,4,9-1|1,3,2,4,9-2|4,1,3,2,9-3|2,4,1,3,9-5",
        {},
        "--sides 'Player A+Amic A,Player B+Amic B' --scores Score",
        "1 3-1, 2 2-2, 3 1-3, 4 2-2",
    ),
    # A winner that the scores contradict.
    (
        "P1,P2,Score,Sieger|Oda,Hal,5-9,Oda|Hal,Sia,1-7,Hal|Sia,Oda,8-2,Oda",
        {},
        "--lowest-wins",
        THREE,
    ),
    ("P1,P2,Score,Top|Oda,Hal,5-9,Oda|Hal,Sia,1-7,Hal|Sia,Oda,8-2,Oda", {}, "--lowest-wins", THREE),
    (
        "Player,Opponent,For,Against,W/L|Oda,Hal,5,9,W|Hal,Sia,1,7,W|Sia,Oda,8,2,L",
        {},
        "--lowest-wins",
        THREE,
    ),
    (
        "Home,Away,Score,Result|Oda,Hal,9-5,H|Hal,Sia,1-7,H|Sia,Oda,2-8,A",
        {},
        "--winner Result",
        THREE,
    ),
    ("P1,P2,Score,Winner|Odette,Hal,5-9,Odete", {}, "--lowest-wins", "Hal 0-1, Odette 1-0"),
    (
        "Game,Player,Score,Place|1,Oda,5,1|1,Hal,30,2|1,Sia,44,3|2,Hal,50,2|2,Oda,9,1|2,Sia,70,3",
        {},
        "--lowest-wins",
        ODA,
    ),
    (
        "Date,Oda,Hal,Sia,Winner|2026-03-01,5,30,44,Oda|2026-03-08,9,50,70,Oda",
        {},
        "--lowest-wins",
        ODA,
    ),
    (
        "x,y,z|Hal,Oda,Oda|Hal,Sia,Hal|Sia,Oda,Oda",
        {"sides": "x,y"},
        "--winner z --layout winners",
        THREE,
    ),
    (
        "kto1,kto2,kto|Hal,Oda,2|Hal,Sia,1|Sia,Oda,2",
        {"sides": "kto1,kto2"},
        "--winner kto --layout winners",
        THREE,
    ),
    ("P1,P2,Winner|Oda Berg,Hal Ek,Oda", {}, "--nearest-winner", "Hal Ek 0-1, Oda Berg 1-0"),
    *(
        (f"P1,P2,Score,{heading}|Oda,Hal,5-9,{a}|Hal,Sia,1-7,{b}|Sia,Oda,8-2,{c}", {}, flag, THREE)
        for heading, a, b, c, flag in (
            ("Loser", "Hal", "Sia", "Sia", "--lowest-wins"),
            ("Winner", 1, 1, 2, "--winner Winner"),
            ("P2 won", "no", "no", "yes", "--winner 'P2 won'"),
        )
    ),
    (
        "P1,P2,Score,Winner|Oda,Hal,9-5,Oda|Hal,Sia,7-1,Oda|Sia,Oda,2-8,Oda",
        {},
        '--winner ""',
        THREE,
    ),
    ("Player,Opponent,Result|Oda,Hal,W|Sia,Hal,L|Sia,Oda,L", {}, "", THREE),
    ("Team,Opponent,Result,GF,GA|Oda,Hal,W,2,1|Sia,Hal,L,0,3|Sia,Oda,L,1,4", {}, "", THREE),
    # Places.
    (
        "1st player,1st score,2nd player,2nd score,3rd player,3rd score|Oda,5,Hal,30,Sia,44"
        "|Oda,9,Sia,50,Hal,70",
        {},
        "--lowest-wins",
        ODA,
    ),
    ("1st,Pts,2nd,Pts,3rd,Pts|Oda,5,Hal,30,Sia,44|Oda,9,Sia,50,Hal,70", {}, "--lowest-wins", ODA),
    (
        "1er lugar,2do lugar,3er lugar,Puntos 1,Puntos 2,Puntos 3"
        "|Oda,Hal,Sia,5,30,44|Oda,Sia,Hal,9,50,70",
        {},
        "--lowest-wins",
        ODA,
    ),
    (
        "Winner,Score,Runner-up,Score,Third,Score|Oda,5,Hal,30,Sia,44|Oda,9,Sia,50,Hal,70",
        {},
        "--lowest-wins",
        ODA,
    ),
    ("Winner,Second,Third|Oda,Hal,Sia|Oda,Sia,Hal", {}, "", ODA),
    ("3rd place,2nd place,1st place|Sia,Hal,Oda|Hal,Sia,Oda", {}, "", ODA),
    (
        "P1,S1,P2,S2,P3,S3|Oda,5,Hal,30,Sia,44|Oda,9,Sia,50,Hal,70|Hal,0,Sia,8,Oda,61",
        {},
        "--lowest-wins",
        "Hal 1-2, Oda 2-1, Sia 0-3",
    ),
    # Matches that repeat.
    (
        "Local,Visitante,Resultado|Oda,Hal,100-40|Oda,Sia,80-100|Hal,Sia,100-55|Hal,Oda,40-100"
        "|Sia,Oda,100-80|Sia,Hal,55-100",
        {},
        "--row-is report",
        EVEN,
    ),
    (
        "Week,Team,Opponent,For,Against|1,Oda,Hal,2,1|1,Hal,Oda,1,2|2,Oda,Hal,2,1|2,Hal,Oda,1,2",
        {},
        "--row-is report",
        "Hal 0-2, Oda 2-0",
    ),
    (
        "Player,Partner,Opponent 1,Opponent 2,For,Against|Oda,Tom,Hal,Sia,100,40"
        "|Tom,Oda,Hal,Sia,100,40|Hal,Sia,Oda,Tom,40,100|Sia,Hal,Oda,Tom,40,100",
        {},
        "--row-is report",
        FOUR,
    ),
    (
        "Leg,Home,Away,Score" + "".join(f"|{n},Otter,Heron,1-2" for n in (1, 2, 3)),
        {},
        "--row-is copy",
        "Heron 1-0, Otter 0-1",
    ),
    (
        "Ronda,Local,Visitante,Marcador"
        + "".join(f"|{n},Otter,Heron,1-2" for n in (1, 2, 3))
        + "".join(f"|{n},Stoat,Otter,3-0" for n in (1, 2, 3)),
        {},
        "--row-is copy",
        FIXTURES,
    ),
    (
        "P1,P2,Score" + "|Oda,Hal,100-40|Oda,Sia,80-100|Hal,Sia,100-55" * 2,
        {},
        "--row-is copy",
        EVEN,
    ),
    # Score pads.
    ("Oda,Hal,Sia|0,14,9|0,20,11|120,0,5|120,34,25", {"lowest_wins": True}, "--row-is hand", SIA),
    ("Hand,Oda,Hal,Sia|1,0,14,9|2,0,20,11|3,120,0,5", {"lowest_wins": True}, "--row-is hand", SIA),
    (
        "Round,Oda,Hal,Sia|12,,14,9|11,,20,11|10,120,,5|9,,,|Totals,120,34,25",
        {"lowest_wins": True},
        "--row-is hand",
        SIA,
    ),
    ("Mano,Oda,Hal|1,30,|2,,45|3,80,|Total,110,45", {}, "--row-is hand", "Hal 0-1, Oda 1-0"),
    (
        ",Oda,Hal|1,30,0|2,0,5|Total,30,5|1,0,9|2,3,0|3,1,0|Total,4,9",
        {},
        "--row-is hand",
        "Hal 1-1, Oda 1-1",
    ),
    (
        "Hand,P1,P2,S1,S2|1,Oda,Hal,90,0|2,Oda,Hal,0,5|3,Oda,Hal,0,9|1,Sia,Tom,4,0|2,Sia,Tom,0,60",
        {},
        "--row-is hand",
        FOUR,
    ),
    (
        "P1,P2,S1,S2|Oda,Hal,90,0|Oda,Hal,0,5|Oda,Hal,0,9|Total,,90,14",
        {},
        "--row-is hand",
        "Hal 0-1, Oda 1-0",
    ),
    (
        "Round,Player,Score|1,Oda,0|1,Hal,14|1,Sia,9|2,Oda,120|2,Hal,20|2,Sia,16"
        "|Total,Oda,120|Total,Hal,34|Total,Sia,25",
        {"lowest_wins": True, "match": "Round"},
        "--row-is hand",
        SIA,
    ),
    (
        "Game,Hand,Player,Score|1,1,Oda,0|1,1,Hal,14|1,1,Sia,9|1,2,Oda,120|1,2,Hal,20|1,2,Sia,16",
        {"lowest_wins": True},
        "--row-is hand",
        SIA,
    ),
    (
        "Match,Game,P1,P2,Score|1,1,Oda,Hal,9-8|1,2,Oda,Hal,0-9|1,3,Oda,Hal,9-8|2,1,Sia,Tom,1-9"
        "|2,2,Sia,Tom,2-9",
        {},
        "--row-is game",
        FOUR,
    ),
    (
        "Game,Round,Oda,Hal|1,1,30,0|1,2,0,5|2,1,0,9|2,2,3,0|2,3,1,0",
        {},
        "--row-is hand",
        "Hal 1-1, Oda 1-1",
    ),
    *(
        (text, {"lowest_wins": True}, "--row-is hand", SIA)
        for text in (
            "Manche,Oda,Hal,Sia|1,0,14,9|2,0,20,11|3,120,0,5|Résultat,120,34,25",
            "Round,Oda,Hal,Sia|Total,120,34,25|1,0,14,9|2,0,20,11|3,120,0,5",
            "Round,Oda,Hal,Sia|12-12,0,14,9|11-11,0,20,11|10-10,120,0,5",
            "Round,Oda,Hal,Sia,Winner|1,0,14,9,Oda|2,0,20,11,Oda|3,120,0,5,Hal|Total,120,34,25,Sia",
        )
    ),
    (
        "Home,Away,Score|Otter,Heron,1-0|Otter,Heron,1-1|Otter,Heron,1-2|Stoat,Otter,0-1"
        "|Stoat,Otter,1-1|Stoat,Otter,2-1",
        {},
        "--row-is total",
        FIXTURES,
    ),
    (
        "Home,Away,Leg,Score|Otter,Heron,1,61-0|Otter,Heron,2,60-61|Otter,Heron,3,55-61"
        "|Stoat,Otter,1,61-3|Stoat,Otter,2,61-1",
        {},
        "--row-is game",
        FIXTURES,
    ),
    # 0-0.
    *(
        (text, {}, "--nil-nil unplayed", "Hal 0-1, Oda 1-0")
        for text in (
            "P1,P2,Score,Status|Oda,Hal,2-1,played|Hal,Sia,0-0,scheduled",
            "P1,P2,Score,Played?|Oda,Hal,2-1,TRUE|Hal,Sia,0-0,FALSE",
            "Date,P1,P2,Score|2026-03-14,Oda,Hal,2-1|,Hal,Sia,0-0",
            "P1,P2,Score|Oda,Hal,2-1" + "|Hal,Sia,0-0|Oda,Sia,0-0" * 2,
        )
    ),
    (
        "P1,P2,Score|Oda,Hal,5-4|Hal,Sia,0-0|Sia,Oda,0-0",
        {},
        "--nil-nil unplayed",
        "Hal 0-1, Oda 1-0",
    ),
    # Pairs.
    *(
        (
            "P1,P2,Score|Oda_Hal,Sia_Tom,9-1|Oda_Sia,Hal_Tom,9-2|Oda_Tom,Sia_Hal,3-9".replace(
                "_", mark
            ),
            {},
            Columns(split=mark if mark in (" - ", " ") else mark.strip()).as_flags(),
            PAIRS,
        )
        for mark in ("/", " & ", " y ", " e ", " and ", "+", "-", " - ", "_", " ")
    ),
    # Blocks.
    *(
        (
            "Local,Visitante,Tantos L,Tantos V,Local,Visitante,Tantos L,Tantos V"
            "|Oda,Hal,9,1,Sia,Tom,2,9",
            flags,
            "--sides 'Local,Visitante,Local (2),Visitante (2)' "
            "--scores 'Tantos L,Tantos V,Tantos L (2),Tantos V (2)' --layout blocks",
            FOUR,
        )
        for flags in ({"scores": "Tantos L,Tantos V"}, {"sides": "Local (2),Visitante (2)"})
    ),
    (
        "Heim A,Gast A,Stand A,,Heim B,Gast B,Stand B|Oda,Hal,9:1,,Sia,Tom,2:9",
        {"sides": "Heim A,Gast A", "scores": "Stand A"},
        "--sides 'Heim A,Gast A,Heim B,Gast B' --scores 'Stand A,Stand B' --layout blocks",
        FOUR,
    ),
    (
        "Oda,Hal,9,1,Sia,Tom,2,9",
        {"sides": "Column 1,Column 2", "scores": "Column 3,Column 4"},
        "--sides 'Column 1,Column 2,Column 5,Column 6' "
        "--scores 'Column 3,Column 4,Column 7,Column 8' --layout blocks",
        FOUR,
    ),
    # Headings that are not known, or not there.
    (
        "Domicile,Buts D,Buts E,Extérieur|Team A,9,1,Team B|Team B,,,Team A",
        {},
        "--sides 'Domicile,Extérieur' --scores 'Buts D,Buts E'",
        "Team A 1-0, Team B 0-1",
    ),
    (
        "k1,k2,w|Team A,Team B,Team A|Team B,Team C,Team C",
        {},
        "--sides k1,k2 --winner w --layout winners",
        "Team A 1-0, Team B 0-2, Team C 1-0",
    ),
    ("Home,Away,Score,,Home B,Away B,Score B|Oda,Hal,9-1,,Sia,Tom,2-9", {}, "", FOUR),
    ("Oda,Hal,Sia|1,2,3|2,3,1|3,1,2", {}, "", "Hal 1-2, Oda 1-2, Sia 1-2"),
    (
        "Spieler 2,Spieler 1,Stand|Hal,Oda,9:1",
        {},
        "--sides 'Spieler 1,Spieler 2' --scores Stand",
        "Hal 0-1, Oda 1-0",
    ),
    ("Hal,Oda,Oda|Hal,Sia,Hal|Sia,Oda,Oda", {}, "", THREE),
    ("Oda,Hal,6:2,3:6,7:5|Hal,Sia,6:1,6:4,|Sia,Oda,0:6,1:6,", {}, "", THREE),
    (
        "Rodada,Mandante,Placar,Visitante|1,Oda,9 x 1,Hal|1,Sia,2 x 9,Tom|2,Oda,adiado,Tom",
        {},
        "",
        FOUR,
    ),
    ("Time A,Gols do time A,Time B,Gols do time B|Oda,9,Hal,1|Sia,2,Tom,9", {}, "", FOUR),
    ("Dupla 1,Dupla 2,Pontos da dupla 1,Pontos da dupla 2|Oda,Hal,9,1|Sia,Tom,2,9", {}, "", FOUR),
    ("Equipa da casa,Equipa de fora,Resultado|Oda,Hal,9-1|Sia,Tom,2-9", {}, "", FOUR),
]


@pytest.mark.parametrize(("text", "flags", "advised", "expected"), MISLEADING)
def test_a_misleading_sheet_stops_or_is_read_rightly(text, flags, advised, expected):
    assert answer(typed(text), flags, advised) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("|".join(map(",".join, case("one-teams-season"))), "One side is not named"),
        ("Fecha,Rival,Nosotros,Ellos|14/03/2026,Heron,5,4|21/03/2026,Stoat,6,3", "not named"),
        ("Opponent,H/A,For,Against|Heron,H,5,4|Stoat,A,6,3", "not named"),
        ("Date,Gegner,Tore,Gegentore|2026-03-14,Heron,5,4|2026-03-21,Stoat,6,3", "not named"),
        ("Date,Vs,Home score,Away score|2026-03-14,Heron,5,4|2026-03-21,Stoat,6,3", "not named"),
        ("Opponent,Pub,For,Against|Heron,Otter Inn,5,4|Stoat,The Stoat,6,3", "not named"),
        ("Date,Venue,For,Against|2026-03-14,Home,5,4|2026-03-21,Away,6,3", "were not found"),
        ("Home,Away,Score|Oda,Hal,0-0|Hal,Sia,0-0", "Every score is 0–0"),
        ("Date,Home,Away,Score|2099-03-14,Oda,Hal,0-0", "Every score is 0–0"),
        ("Game,Player,Score" + "".join(f"|1,P{n},{n}" for n in range(50_000)), "50,000 sides"),
        ("Game,Team,Player,Score" + "".join(f"|1,{n % 2},P{n},1" for n in range(999)), "100 pl"),
        (",".join("KLMNOPQRSTU".replace("N", "Z")) + "|" + ",".join("5" * 11), "11 sides"),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_refused(text, cause):
    assert cause in str(refusal(typed(text)))


@pytest.mark.parametrize(
    "text",
    [
        "Home,Away,Score|Rose & Crown,Crown & Anchor,5-4|Fox & Hounds,Rose & Thistle,6-3"
        "|Hare & Hounds,The Swan,2-7|The Bell,Red Lion,4-5",
        "Home,Away,Score|Swan - A,Swan - B,5-4|Bell - A,Bell - B,6-3|Swan - A,Bell - B,2-7",
        "Home,Away,Score|Swan - Reds,Swan - Blues,5-4|Bell - Reds,Bell - Blues,6-3",
        "Home,Away,Score|Oda / Hal,Sia / Tom,5-4|Uma / Vic,Oda / Hal,6-3|Sia / Tom,Uma / Vic,2-7",
        "P1,P2,Score,Referee,Scorer|Oda,Hal,5-4,Sia,Tom|Sia,Tom,6-3,Oda,Hal",
        "P1,P2,Score,Schiedsrichter|Oda,Hal,5-4,Sia|Sia,Hal,6-3,Oda",
        "Home,Away,Score,Home captain,Away captain|Swan,Bell,5-4,Oda,Hal|Bell,Swan,6-3,Hal,Oda",
        "Player 1,Country 1,Player 2,Country 2,Score|Oda,Peru,Hal,Cuba,5-4",
        "P1,P2,Score,Started|Oda,Hal,4-5,Oda|Hal,Sia,6-3,Sia|Sia,Oda,7-2,Oda",
        "Home,Away,Score,Played at|Swan,Bell,4-5,Swan|Bell,Fox,3-6,Bell|Fox,Swan,2-7,Fox",
        "P1,P2,Score,Winner,Loser|Oda,Hal,4-5,Hal,Oda|Hal,Sia,6-3,Hal,Sia",
        "P1,P2,Score,Winner|Oda,Hal,5-5,Draw|Hal,Sia,6-3,",
        "First,Second,Score|Oda,Hal,4-5|Hal,Sia,6-3|Sia,Oda,7-2|Oda,Sia,1-8",
        "First player,Second player,Score|Oda,Hal,4-5|Hal,Sia,3-6",
        "Home,Away,Score|Swan,Bell,5-4|Bell,Fox,6-3|Bell,Swan,4-5|Fox,Bell,7-2",
        "Date,Winner,Loser" + "|2026-03-01,Oda,Hal" * 3 + "|2026-03-01,Sia,Tom" * 2,
        "Date,Oda,Hal|2026-03-01,100,40|2026-03-08,60,100|Total,160,140",
        "Oda,Hal,Remarks|100,40,rain|60,100,late",
        "P1,P2,Winner|Oda,Hal,draw|Hal,Sia,draw",
        ",Oda,Hal,Sia|1,121,40,|2,,60,121|Total,121,100,121",
        "Date,Oda,Hal|2026-03-01,104,40|2026-03-01,9,110|2026-03-08,60,100|2026-03-08,7,131"
        "|Total,180,381",
        "P1,P2,Score,Neutral|Oda,Hal,2-1,TRUE|Hal,Sia,0-0,FALSE",
        "Home,Away,Score,City,Country|Peru,Cuba,2-1,Macau,Macau|Macau,Cuba,1-3,Lima,Peru",
        "Game,Oda,Hal|1,100,40|2,60,100|Total,160,140",
        "P1,P2,S1,S2|Oda,Hal,100,40|Hal,Sia,100,60|Total,,200,100",
        "Home,Away,Score|Swan,Bell,0-0|Bell,Fox,1-0|Fox,Swan,0-0|Bell,Swan,3-1",
        "Date,Oda,Hal,Notes|2026-03-01,100,40,rain|2026-03-08,60,100,late",
        "Game,Player,Position,Score|1,Oda,1,5|1,Hal,2,9|2,Oda,1,8|2,Hal,2,3",
        "Game,Player,Score,Rank|1,Oda,5,2|1,Hal,9,1|2,Oda,8,1|2,Hal,8,1",
        "Date,Home,Away,Score,2026|2026-03-01,Oda,Hal,5-4,1",
    ],
)
def test_an_ordinary_sheet_is_not_stopped(text):
    assert read(typed(text)).results


def workbook(**sheets):
    out = io.BytesIO()
    with Workbook(out, {"in_memory": True, "strings_to_numbers": True}) as book:
        for name, text in sheets.items():
            sheet = book.add_worksheet(name)
            for number, line in enumerate(text.split("|")):
                sheet.write_row(number, 0, line.split(","))
    return out.getvalue()


HEAD, ONE, TWO = "Home,Away,Score", "|Oda,Hal,100-40|Oda,Sia,80-100", "|Hal,Sia,100-55"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sheets", "advised", "expected"),
    [
        ({"All": HEAD + ONE + TWO, "W1": HEAD + ONE, "W2": HEAD + TWO}, "--skip-sheets All", EVEN),
        ({"W1": HEAD + ONE, "All": HEAD + ONE + TWO}, "--skip-sheets W1", EVEN),
        (
            {"A": HEAD + ONE, "B": HEAD + "|Sia,Oda,100-80" + TWO},
            "--row-is report",
            EVEN,
        ),
        (
            {
                "Legs": HEAD + "|Otter,Heron,61-9|Otter,Heron,20-61|Otter,Heron,55-61"
                "|Stoat,Otter,61-1|Stoat,Otter,61-2",
                "Totals": HEAD + "|Otter,Heron,1-2|Stoat,Otter,2-0",
            },
            "--skip-sheets Legs",
            FIXTURES,
        ),
        (
            {
                "May": "Game,Oda,Hal|1,100,40|2,100,70",
                "June": "Game,Oda,Hal|1,10,100|2,100,5",
                "Year": "Month,Oda,Hal|May,200,110|June,110,105",
            },
            "--skip-sheets Year",
            "Hal 1-3, Oda 3-1",
        ),
        (
            {
                "May": "Game,Oda,Hal|1,100,40|2,100,70",
                "June": "Game,Oda,Hal|1,10,100|2,100,5",
                "Year": "Oda,Hal|310,215",
            },
            "--skip-sheets Year",
            "Hal 1-3, Oda 3-1",
        ),
        ({"W1": HEAD + "|Oda,Hal,2-1", "W2": HEAD + "|Oda,Hal,2-1"}, "", "Hal 0-2, Oda 2-0"),
    ],
)
def test_a_sheet_that_sums_up_the_others(sheets, advised, expected):
    assert answer(workbook(**sheets), {}, advised) == expected


SCORINGS = {
    "to 100": lambda lots: lots.sample([100, lots.randrange(100)], 2),
    "nine legs": lambda lots: [won := sum(lots.choices([0, 1], k=9)), 9 - won],
    "best of three": lambda lots: lots.sample([2, lots.randrange(2)], 2),
    "one game": lambda lots: lots.sample([1, 0], 2),
    "goals": lambda lots: lots.choices(range(5), [25, 35, 22, 12, 6], k=2),
}


def honest_season(lots, scoring):
    names = lots.sample(
        ["Oda", "Hal", "Sia", "Tom", "Uma", "Vic", "Wim", "Zed"], lots.randint(2, 8)
    )
    meetings = lots.choice(
        [
            list(permutations(names, 2)),
            list(combinations(names, 2)) * lots.randint(1, 3),
            [lots.sample(names, 2) for _ in range(lots.randint(2, 120))],
        ]
    )
    a_night = lots.choice([0, 1, 4, 30])
    days = (date(2025, 1, 1) + timedelta(n // a_night) if a_night else "" for n in range(999))
    rows = [[day, *two, *SCORINGS[scoring](lots)] for day, two in zip(days, meetings, strict=False)]
    return as_csv([["Date", "Home", "Away", "Home score", "Away score"], *rows])


@pytest.mark.slow
@pytest.mark.parametrize("scoring", SCORINGS)
def test_chance_seldom_stops_an_honest_season(scoring):
    lots, stopped = random.Random(scoring), []
    for _ in range(200):
        try:
            read(honest_season(lots, scoring))
        except ResultsFileError as error:
            stopped.append(error.cause)
    assert len(stopped) <= 2, stopped
