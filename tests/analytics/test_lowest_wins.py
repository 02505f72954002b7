"""Low scores under `Wins.LOWEST` must do all that high scores do under `Wins.HIGHEST`."""

from dataclasses import replace
from datetime import date, timedelta
from itertools import combinations
from random import Random

import pytest

from analytics import outcomes
from analytics.cards import Card, Leg
from analytics.odds import Contender, State, simulate
from analytics.ratings import fit, forecasts
from analytics.results import MatchResult, Side, Wins
from analytics.scoring import Scoring
from analytics.standings import standings
from analytics.summaries.careers import careers_of
from analytics.summaries.hands import MatchHands, sum_hands
from analytics.tallies import RankedTallies, adds_up, tally
from analytics.tiebreaks import TIEBREAKS


def season(wins):
    """Return the same matches each time, with the scores negated if the lowest wins."""
    random, results = Random(0), []
    for number in range(60):
        count, size, length = random.choice([(2, 1, 1), (2, 2, 1), (2, 1, 3), (4, 1, 1)])
        seated = iter(random.sample("ABCDEFGH", count * size))
        players = [tuple(next(seated) for _ in range(size)) for _ in range(count)]
        sign = 1 if wins is Wins.HIGHEST else -1
        games = [[sign * random.randrange(6) for _ in players] for _ in range(length)]
        sides = outcomes.sides(players, outcomes.totals(games), games[: length // 3 * 3], [], wins)
        results.append(MatchResult(sides, date(2026, 1, 1) + timedelta(number // 10), wins=wins))
    return results


HIGH, LOW = season(Wins.HIGHEST), season(Wins.LOWEST)


@pytest.mark.parametrize(
    ("scores", "games", "forfeits", "high", "low"),
    [
        ([10, 30, 20], [], [], 1, 0),
        ([10, 10, 20], [], [], 2, None),
        ([0, 30], [], [0], 1, 1),
        ([30, 92], [[10, 1], [10, 1], [10, 90]], [], 0, 1),
    ],
)
def test_the_winner(scores, games, forfeits, high, low):
    assert [outcomes.winner(scores, games, forfeits, wins) for wins in Wins] == [high, low]


@pytest.mark.parametrize("key", TIEBREAKS)
def test_standings_rank_alike_and_keep_the_plain_sums(key):
    scoring = Scoring(order=(key,))
    rows = standings(LOW, scoring)
    negated = [row.as_dict() for row in standings(HIGH, scoring)]
    for row in negated:
        row["for"], row["against"] = -row["for"], -row["against"]
    assert [row.as_dict() for row in rows] == negated
    if adds_up(scoring):
        rest = {"by": "player", "names": {}, "entrants": [], "adjustments": {}}
        assert list(RankedTallies(tally(LOW, scoring, "player"), scoring, **rest)) == rows


def test_those_who_did_not_play_gain_no_margin():
    bye = (Side(("A",), 0),)
    forfeit = (Side(("B",), 0), Side(("C",), 0, forfeited=True))
    results = [MatchResult(sides, target=100, wins=Wins.LOWEST) for sides in (bye, forfeit)]
    rows = [row.as_dict() for row in standings(results, Scoring())]
    shown = [[row[key] for key in ("name", "won", "for", "against", "difference")] for row in rows]
    assert shown == [["A", 1, 0, 0, 0], ["B", 1, 0, 0, 0], ["C", 0, 100, 0, -100]]


def test_ratings_and_careers_are_the_same():
    high, low = fit(HIGH), fit(LOW)
    assert (low.ratings, forecasts(LOW)) == (high.ratings, forecasts(HIGH))
    assert careers_of(enumerate(LOW), low) == careers_of(enumerate(HIGH), high)


def test_the_lowest_score_wins_a_hand():
    game, players = sum_hands([MatchHands([("A",), ("B",)], [[0, 9]], [("out", 0)], Wins.LOWEST)])
    assert (game["gain"], game["leader-wins"]) == (9, 1)
    assert (players["A"]["won-out"], players["B"]["lost-out"], players["B"]["for"]) == (1, 1, 9)


@pytest.mark.parametrize("key", ["points", "difference", "for", "against", "effectiveness"])
def test_chances_are_the_same(key):
    def chances(results, wins):
        scoring = Scoring(order=(key,))
        rows = standings(results, scoring)
        field = [Contender(1400 + 30 * i, 50, row.totals) for i, row in enumerate(rows)]
        matches = [((side,), (side + 1,)) for side in range(0, 8, 2)]
        return simulate(State(field, scoring, matches, scores=[(9, 0)] * 99, wins=wins)).chances

    # Nobody misses a match, since a difference charges for that only where the lowest wins.
    random = Random(0)
    duels = [
        MatchResult(tuple(Side((name,), random.randrange(6)) for name in pair))
        for pair in combinations("ABCDEFGH", 2)
    ]
    # As if each side's score were written under its opponent's name.
    swapped = [
        MatchResult((replace(a, score=b.score), replace(b, score=a.score)), wins=Wins.LOWEST)
        for a, b in (result.sides for result in duels)
    ]
    high = chances(duels, Wins.HIGHEST)
    key = {"for": "against", "against": "for"}.get(key, key)
    assert chances(swapped, Wins.LOWEST) == pytest.approx(high)


@pytest.mark.parametrize("key", ["for", "against", "difference", "effectiveness"])
def test_not_playing_never_beats_playing_in_a_tiebreak(key):
    played = (Side(("won",), 300), Side(("lost",), 700))
    forfeit = (Side(("stayed",), 0), Side(("left",), 0, forfeited=True))
    matches = (played, forfeit, (Side(("rested",), 0),))
    results = [MatchResult(sides, wins=Wins.LOWEST) for sides in matches]
    rank = {row.name: row.rank for row in standings(results, Scoring(order=("points", key)))}
    assert rank["won"] < rank["stayed"] == rank["rested"] < rank["lost"] <= rank["left"]


def evening(wins, *matches):
    """Make results from the points against each name, where None is a forfeit."""
    results = []
    for match in matches:
        scores = [score or 0 for score in match.values()]
        scores = scores if wins is Wins.LOWEST or None in match.values() else scores[::-1]
        named = zip(match.items(), scores, strict=True)
        sides = (Side((name,), score, forfeited=given is None) for (name, given), score in named)
        results.append(MatchResult(tuple(sides), wins=wins))
    return results


def ranked(results, wins, entrants=()):
    """Rank by the points against each name, in a fresh count and from running totals."""
    key = "for" if wins is Wins.LOWEST else "against"
    scoring = Scoring(order=(key,))
    rest = {"by": "player", "names": {}, "entrants": entrants, "adjustments": {}}
    rows = standings(results, scoring, **rest)
    assert list(RankedTallies(tally(results, scoring, "player"), scoring, **rest)) == rows
    return [(row.rank, row.name, row.as_dict()[key]) for row in rows]


@pytest.mark.parametrize("wins", Wins)
def test_a_missed_match_ranks_as_the_worst_score(wins):
    matches = {"Ana": 40, "Ben": 90}, {"Ana": 50, "Ben": 45}, {"Ana": 30, "Late": 60}
    assert ranked(evening(wins, *matches), wins, [("Absent",)]) == [
        (1, "Ana", 120),
        (2, "Ben", 135),  # As 225.
        (3, "Late", 60),  # As 240.
        (4, "Absent", 0),  # As 270.
    ]


@pytest.mark.parametrize("wins", Wins)
def test_a_forfeit_costs_the_worst_score_and_its_winner_keeps_their_mean(wins):
    first = {"Ana": 10, "Ben": 30}, {"Cleo": 12, "Dov": 25}
    second = {"Ana": 0, "Dov": None}, {"Cleo": 9, "Ben": 11}
    assert ranked(evening(wins, *first, *second), wins) == [
        (1, "Ana", 10),  # As 20.
        (2, "Cleo", 21),
        (3, "Ben", 41),
        (4, "Dov", 55),
    ]


@pytest.mark.parametrize("wins", Wins)
def test_a_bye_neither_helps_nor_harms(wins):
    matches = {"Ana": 10, "Ben": 30}, {"Ben": 0}, {"Ana": 45, "Cleo": 50}
    assert [name for _rank, name, _sum in ranked(evening(wins, *matches), wins)] == [
        *("Ana", "Ben", "Cleo")  # As 55, 60 and 100.
    ]


@pytest.mark.parametrize(("stated", "charged"), [(None, 130), (50, 130), (500, 500)])
def test_a_forfeit_never_costs_less_than_playing(stated, charged):
    results = evening(Wins.LOWEST, {"Ana": 10, "Ben": 130}, {"Cleo": 0, "Dov": None})
    rows = standings(results, Scoring(target=100, forfeit_score=stated))
    assert {row.name: row.as_dict()["for"] for row in rows}["Dov"] == charged


@pytest.mark.parametrize("wins", Wins)
def test_a_teams_walkover_is_shown_as_awarded_and_does_not_help(wins):
    card = Card((Leg(1), Leg(1)), "points")
    scores = card.forfeit_scores([0], wins)
    sides = Side(("Away",), scores[0], forfeited=True), Side(("Bell",), scores[1])
    walkover = card.in_the_table(MatchResult(sides, wins=wins), [])
    played = evening(wins, {"Away": 100, "Crown": 90}, {"Bell": 95, "Crown": 80})
    assert ranked([walkover, *played], wins) == [
        (1, "Crown", 170),
        (2, "Bell", 95),
        (3, "Away", 102),
    ]


def test_the_chances_give_no_head_start_to_a_latecomer():
    scoring = Scoring(order=("for",))
    results = evening(Wins.LOWEST, *[{"Ana": 40, "Ben": 90}] * 3)
    rows = standings(results, scoring, entrants=[("Late",)])
    field = [Contender(1500, 0, row.totals) for row in rows]
    left = State(field, scoring, [((0,), (2,))], scores=[(90, 40)], wins=Wins.LOWEST)
    assert (rows[0].name, simulate(left).chances[:, 0].tolist()) == ("Ana", [1, 0, 0])


def low_tables(*tables):
    return evening(Wins.LOWEST, *tables)


def ranks(results, order, entrants=()):
    scoring = Scoring(order=order)
    rest = {"by": "player", "names": {}, "entrants": entrants, "adjustments": {}}
    rows = standings(results, scoring, **rest)
    if adds_up(scoring):
        assert list(RankedTallies(tally(results, scoring, "player"), scoring, **rest)) == rows
    return " ".join(f"{row.rank}{row.name}" for row in rows)


def test_a_table_that_a_forfeit_left_unplayed_ranks_as_each_players_mean():
    first = {"U": 100, "V": 110, "X": 150}, {"Y": 0, "Z": None, "W": 0}
    second = {"U": 100, "V": 110, "W": 120}, {"X": 150, "Y": 180, "Z": 200}
    assert ranks(low_tables(*first, *second), ("for",)) == "1U 2V 3W 4X 5Y 6Z"


@pytest.mark.parametrize(
    ("wins", "key"),
    [(Wins.LOWEST, "for"), (Wins.LOWEST, "difference"), (Wins.HIGHEST, "against")],
)
def test_a_no_show_does_not_share_first_place_with_those_who_came(wins, key):
    assert ranks(evening(wins, {"Y": 0, "Z": None, "W": 0}), (key,)) == "1W 1Y 3Z"
    assert ranks(evening(wins, {"Y": 0, "Z": None}), (key,)) == "1Y 2Z"


@pytest.mark.parametrize("key", ["difference", "effectiveness", "head-to-head"])
def test_leaving_after_a_loss_does_not_help_a_difference(key):
    tables = {"W": 100, "X": 150, "Y": 180, "Z": 200}, {"W": 100, "X": 150, "Y": 195}
    assert ranks(low_tables(*tables), ("points", key)) == "1W 2X 3Y 4Z"


def test_a_teams_walkover_does_not_help_its_difference():
    card = Card((Leg(1), Leg(1)), "points")
    scores = card.forfeit_scores([0], Wins.LOWEST)
    sides = Side(("Away",), scores[0], forfeited=True), Side(("Bell",), scores[1])
    walkover = card.in_the_table(MatchResult(sides, wins=Wins.LOWEST), [])
    results = [walkover, *low_tables({"Crown": 20, "Dog": 90})]
    assert ranks(results, ("points", "difference")) == "1Crown 2Bell 3Dog 4Away"


@pytest.mark.parametrize("key", ["difference", "effectiveness"])
def test_no_match_at_all_ranks_below_a_loss(key):
    assert ranks(low_tables({"B": 10, "C": 100}), (key,), [("A",)]) == "1B 2C 3A"


def test_where_the_highest_wins_any_match_the_plain_difference_ranks():
    results = evening(Wins.HIGHEST, {"A": 0, "B": 30}, {"A": 0, "B": 30}, {"A": 0, "C": 40})
    assert ranks(results, ("difference",)) == "1A 2C 3B"
    assert ranks(results + low_tables({"D": 90, "E": 95}), ("difference",)) == "1A 2D 3E 4C 5B"
