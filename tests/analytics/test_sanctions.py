from dataclasses import replace
from random import Random

import pytest

from analytics.ratings import fit
from analytics.results import MatchResult, Ruling, Side
from analytics.sanctions import Given, cards, goes_on, with_rulings
from analytics.scoring import Scoring
from analytics.standings import standings
from analytics.summaries.streaks import streaks_of
from analytics.tallies import RankedTallies, tally

SCORING = Scoring(order=("wins", "effectiveness", "for"))
YELLOW, RED, BLACK = (Ruling(card=card) for card in ("yellow", "red", "black"))
ABSENT = Ruling(is_absent=True)
WON, LOST = (1, 234, 170, 30), (0, 170, 234, -30)
OUT, BY_CARD, BY_ABSENCE = (0, 0, 200, -200), (1, 200, 0, 200), (1, 200, 100, 100)


def match(scores=(234, 170), fixed=False, **given):
    sides = Side(("Ada", "Bo"), scores[0]), Side(("Cy", "Di"), scores[1])
    return MatchResult(with_rulings(sides, given.items(), given if fixed else ()), target=200)


def lines(*results, by="player", scoring=SCORING):
    rows = sorted(standings(results, scoring, by=by), key=lambda row: row.name)
    keys = ("won", "for", "against", "effectiveness")
    return [tuple(row.as_dict()[key] for key in keys) for row in rows]


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"Bo": Ruling(80, "yellow")}, [WON, (0, 154, 170, -16), LOST, LOST]),
        ({"Bo": Ruling(40)}, [WON, (1, 194, 170, 24), LOST, LOST]),
        ({"Bo": Ruling(64)}, [WON, (0, 170, 170, 0), LOST, LOST]),
        ({"Cy": Ruling(500)}, [WON, WON, (0, 0, 234, -200), LOST]),
        ({"Bo": YELLOW}, [WON, WON, LOST, LOST]),
        ({"Bo": RED}, [BY_CARD, OUT, BY_CARD, BY_CARD]),
        ({"Di": BLACK, "Ada": Ruling(40)}, [BY_CARD, BY_CARD, BY_CARD, OUT]),
        ({"Bo": RED, "Cy": RED}, [BY_CARD, OUT, OUT, BY_CARD]),
        ({"Bo": ABSENT}, [BY_ABSENCE, OUT, BY_ABSENCE, BY_ABSENCE]),
        ({"Bo": ABSENT, "Cy": RED}, [BY_ABSENCE, OUT, BY_ABSENCE, BY_ABSENCE]),
    ],
)
def test_what_a_match_counts_for_each_player(given, expected):
    assert lines(match(**given)) == expected


@pytest.mark.parametrize("by", ["player", "side"])
def test_a_fixed_pair_takes_the_points_of_both_partners_once(by):
    result = match(fixed=True, Ada=Ruling(40), Bo=Ruling(10))
    assert set(lines(result, by=by)) == {(1, 184, 170, 14), LOST}


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ([(1, 40, ""), (2, 79, ""), (3, 80, "")], ["", "", "yellow"]),
        ([(3, 80, ""), (1, 80, ""), (2, 0, "yellow")], ["black", "yellow", "red"]),
        ([(1, 80, ""), (1, 0, "yellow")], ["yellow", "yellow"]),
        ([(1, 0, "red"), (2, 40, ""), (3, 80, "")], ["red", "", "black"]),
        ([(1, 0, "yellow"), (2, 0, "red")], ["yellow", "red"]),
    ],
)
def test_cards_rise_with_those_of_earlier_rounds(given, expected):
    assert cards([Given((number,), *rest) for number, *rest in given]) == expected


@pytest.mark.parametrize(
    ("given", "side"),
    [
        ({"Bo": Ruling(40)}, 0),
        ({"Bo": Ruling(80)}, 1),
        ({"Bo": Ruling(80), "Cy": Ruling(80)}, 1),
        ({"Ada": ABSENT, "Cy": RED}, 1),
        ({"Ada": RED, "Cy": RED}, None),
    ],
)
def test_who_goes_on(given, side):
    assert goes_on(match(**given)) == side


def test_ratings_use_the_score_as_played_unless_it_was_needless():
    assert fit([match(Bo=Ruling(80))]).ratings == fit([match()]).ratings
    with_others = fit([match(), match((0, 200), Bo=RED), match((0, 200), Cy=ABSENT)])
    assert with_others.ratings == fit([match()]).ratings


def test_a_streak_follows_the_players_own_outcome():
    streaks = streaks_of([match(), match(Bo=Ruling(80))])
    assert (streaks["Ada"].current, streaks["Bo"].current) == (2, 0)


def test_a_full_bye_is_the_target_to_half_of_it_unless_a_score_is_given():
    bye, full = MatchResult((Side(("Ada",), 0),), target=151), replace(SCORING, full_bye=True)
    assert lines(bye, scoring=full) == [(1, 151, 76, 75)]
    assert lines(bye, scoring=replace(full, bye_score=30)) == [(1, 30, 0, 30)]


@pytest.mark.parametrize("by", ["player", "side"])
@pytest.mark.parametrize("seed", range(15))
def test_running_totals_equal_standings_and_lifting_restores_them(by, seed):
    random, plain, ruled = Random(seed), [], []
    for _match in range(12):
        four = random.sample("ABCDEF", 4)
        sides = tuple(Side(tuple(p), random.randrange(250)) for p in (four[:2], four[2:]))
        kinds = [Ruling(40), Ruling(80), YELLOW, RED, ABSENT]
        given = [(random.choice(four), random.choice(kinds)) for _ in range(random.randrange(4))]
        plain.append(MatchResult(sides, target=200))
        ruled.append(MatchResult(with_rulings(sides, given, four[: seed % 3]), target=200))

    def ranked(totals):
        return list(RankedTallies(totals, SCORING, by=by, names={}, entrants=[], adjustments={}))

    totals = tally(ruled, SCORING, by)
    assert ranked(totals) == standings(ruled, SCORING, by=by) != standings(plain, SCORING, by=by)
    assert ranked(totals.changed(plain, ruled, SCORING, by)) == standings(plain, SCORING, by=by)
