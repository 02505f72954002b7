import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.results import MatchResult, Side
from analytics.scoring import Scoring
from analytics.standings import standings
from analytics.tiebreaks import TIEBREAKS


def match(round=None, target=None, **scores):
    """A letter is a player, so `AB=100` is a pair; a score of None is a forfeit."""
    sides = (Side(tuple(who), n or 0, forfeited=n is None) for who, n in scores.items())
    return MatchResult(tuple(sides), round=round, target=target)


def column(rows, key):
    return [(row.name, row.as_dict()[key]) for row in rows]


@pytest.mark.parametrize(
    ("result", "outcomes"),
    [
        (match(A=0, B=0), "drawn drawn"),
        (match(A=5, B=9, C=9), "lost drawn drawn"),
        (match(A=0), "won"),
        (match(A=None), "lost"),
        (match(A=None, B=None), "lost lost"),
        (MatchResult((Side(("A",), 90, forfeited=True), Side(("B",), -5))), "lost won"),
        (MatchResult((Side(("A",), 210, games=2), Side(("B",), 290, games=1))), "won lost"),
        (MatchResult((Side(("A",), 110, games=1), Side(("B",), 190, games=1))), "drawn drawn"),
    ],
)
def test_outcomes(result, outcomes):
    assert " ".join(result.outcomes()) == outcomes


def test_a_row_has_the_columns_of_the_csv_then_the_other_keys():
    scoring = Scoring(order=("wins", "effectiveness", "for"), target=200)
    row = standings([match(A=234, B=73)], scoring)[0].as_dict()
    assert ",".join(row) == (
        "rank,name,played,won,drawn,lost,for,against,difference,points,wins,effectiveness"
    )
    assert tuple(row) == scoring.columns
    assert list(row.values()) == [1, "A", 1, 1, 0, 0, 234, 73, 161, 2, 1, 127]


def test_those_still_level_share_a_rank():
    results = [match(A=9, D=0), match(C=5, D=0), match(B=5, D=0)]
    rows = standings(results, Scoring())
    assert [(row.rank, row.name, row.split_by) for row in rows] == [
        (1, "A", None),
        (2, "B", "difference"),
        (2, "C", None),
        (4, "D", None),
    ]


def test_head_to_head_in_a_circle_goes_by_the_difference_among_the_tied():
    circle = [match(A=100, B=50), match(B=100, C=90), match(C=100, A=80)]
    others = [match(A=100, D=99), match(B=100, D=0), match(C=100, D=50)]
    rows = standings(circle + others, Scoring(order=("points", "head-to-head")))
    assert [row.name for row in rows] == ["A", "C", "B", "D"]
    assert [row.split_by for row in rows] == [None, "head-to-head", "head-to-head", None]


def test_head_to_head_is_tried_again_on_a_smaller_tie():
    # Among all four, B and C are level on points and difference; C beat B.
    results = [match(C=2, B=1), match(B=2, D=1), match(A=2, C=1), match(A=9, D=0)]
    rows = standings(results, Scoring(order=("head-to-head",)))
    assert column(rows, "rank") == [("A", 1), ("C", 2), ("B", 3), ("D", 4)]


def test_head_to_head_counts_equal_matches_twice_and_partners_once():
    twice = match(AB=10, CD=5)
    rows = standings([twice, twice], Scoring(order=("head-to-head",)))
    assert column(rows, "head-to-head") == [("A", 4), ("B", 4), ("C", 0), ("D", 0)]


def test_pairs_by_player_and_by_side():
    results = [match(BA=100, CD=60), match(AB=100, CE=10)]
    assert column(standings(results, Scoring()), "played")[:2] == [("A", 2), ("B", 2)]
    rows = standings(results, Scoring(), by="side", names={"A": "Zoe", "B": "Ángel"})
    assert column(rows, "points") == [("Ángel + Zoe", 4), ("C + D", 0), ("C + E", 0)]
    assert rows[0].players == ("A", "B")


def test_at_a_larger_table_against_is_the_mean_of_the_others():
    rows = standings([match(A=50, B=20, C=5)], Scoring())
    assert column(rows, "against") == [("A", 12.5), ("B", 27.5), ("C", 35)]


def test_less_against_is_better():
    rows = standings([match(A=9, B=8), match(C=2, D=1)], Scoring(order=("against",)))
    assert [row.name for row in rows] == ["C", "D", "A", "B"]


def test_a_bye_is_a_win_by_half_the_target_and_stays_out_of_the_win_rate():
    results = [match(A=0, target=61), match(A=10, B=61)]
    row = standings(results, Scoring(order=("win-rate",), target=200))[1].as_dict()
    assert (row["name"], row["won"], row["for"], row["win-rate"]) == ("A", 1, 41, 0)


def test_a_forfeit_ignores_the_score_so_far():
    result = MatchResult((Side(("A",), 20), Side(("B",), 140, forfeited=True)))
    rows = standings([result], Scoring(target=150))
    assert column(rows, "difference") == [("A", 75), ("B", -150)]


def test_those_who_stay_at_a_table_keep_their_scores():
    rows = standings([match(A=30, B=50, C=None)], Scoring(target=100))
    assert column(rows, "difference") == [("B", 20), ("A", -20), ("C", -100)]


def test_the_scores_of_byes_and_forfeits_can_be_set():
    scoring = Scoring(target=100, bye_score=0, forfeit_score=100)
    rows = standings([match(A=0), match(B=0, C=None)], scoring)
    assert column(rows, "for") == [("B", 100), ("A", 0), ("C", 0)]


def test_buchholz_takes_an_unplayed_round_as_an_opponent_with_ones_own_points():
    results = [match(1, A=9, B=0), match(1, C=0), match(2, A=9, C=0), match(2, B=0, D=None)]
    rows = standings(results, Scoring(order=("buchholz",)))
    assert dict(column(rows, "buchholz")) == {"A": 2 + 2, "B": 4 + 2, "C": 2 + 4, "D": 0}
    late = standings([*results, match(2, E=9, F=0)], Scoring(order=("buchholz",)))
    assert dict(column(late, "buchholz"))["E"] == 2 + 0


def test_a_penalty_falls_on_the_player_and_not_the_pair():
    results, penalty = [match(AB=100, CD=0)], {"A": -0.5}
    rows = standings(results, Scoring(), adjustments=penalty)
    assert column(rows, "points")[:2] == [("B", 2), ("A", 1.5)]
    assert standings(results, Scoring(), by="side", adjustments=penalty)[0].points == 2


def test_entrants_are_listed_before_they_play():
    rows = standings([], Scoring(order=tuple(TIEBREAKS)), entrants=[("B", "A")])
    assert column(rows, "rank") == [("A", 1), ("B", 1)]
    assert standings([], Scoring()) == []


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"points": (2, 1)}, "three numbers"),
        ({"points": (float("nan"), 1, 0)}, "three numbers"),
        ({"points": (0, 1, 2)}, "fewer points"),
        ({"order": ()}, "at least one"),
        ({"order": ("luck",)}, "'luck' is not a key"),
        ({"order": ("for", "for")}, "twice"),
        ({"target": 0}, "target"),
        ({"bye_score": -1}, "negative"),
    ],
)
def test_scoring_that_makes_no_sense_is_refused(options, cause):
    with pytest.raises(ValueError, match=cause):
        Scoring(**options)


matches = st.dictionaries(
    st.sampled_from("ABCDEF"), st.none() | st.integers(0, 3), min_size=1, max_size=4
).map(lambda scores: match(**scores))


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(matches, max_size=12), st.permutations(list(TIEBREAKS)))
def test_the_table_does_not_depend_on_the_order_of_results(results, order):
    scoring = Scoring(order=tuple(order), target=2)
    rows = standings(results, scoring)
    assert rows == standings(reversed(results), scoring)
    assert sum(row.won + row.drawn + row.lost for row in rows) == sum(len(r.sides) for r in results)


def test_standings_load_no_heavy_library():
    code = "import sys, analytics.standings; print({'numpy', 'plotly'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
