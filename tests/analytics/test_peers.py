import pytest

from analytics.results import Wins
from analytics.summaries.peers import compare, figures

EVERYONE = {
    number: {"scored": value, "conceded": value} for number, value in enumerate([1, 2, 2, 7, 99])
}
PLAYED = {0: 5, 1: 5, 2: 9, 3: 5, 4: 4}


@pytest.mark.parametrize(
    ("wins", "scored", "conceded"),
    [
        ({Wins.HIGHEST}, [0, 50, 50, 100, None], [100, 50, 50, 0, None]),
        ({Wins.LOWEST}, [100, 50, 50, 0, None], [0, 50, 50, 100, None]),
        (set(Wins), [None] * 5, [None] * 5),
    ],
)
def test_a_percentile_is_among_the_regulars_and_follows_the_score_that_wins(wins, scored, conceded):
    found = compare(EVERYONE, PLAYED, wins).values()
    assert [each["scored"] for each in found] == [(3, percentile) for percentile in scored]
    assert [each["conceded"].percentile for each in found] == conceded


def test_a_young_league_has_an_average_and_no_percentiles():
    found = compare(EVERYONE, dict.fromkeys(PLAYED, 1) | {0: 5}, {Wins.HIGHEST})
    assert {each["scored"] for each in found.values()} == {(22.2, None)}


def test_a_player_has_only_the_figures_that_their_results_give():
    assert figures(1500, 0, 0, {}) == {"rating": 1500}
    hands = {"hands": 20, "for": 300, "against": 100, "won-out": 4, "won-blocked": 1}
    found = figures(1600, 4, 3, hands | {"lost-blocked": 3, "lost-out": 1, "tied": 1})
    assert found == {
        **{"rating": 1600, "wins": 0.75, "scored": 15, "conceded": 5},
        **{"hands-won": 0.5, "went-out": 0.4, "blocks-won": 0.25},
    }
