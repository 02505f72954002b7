"""The script that keeps scores on a phone agrees with the engine and with the standings."""

from itertools import product
from pathlib import Path
from urllib.parse import quote

import pytest

from analytics import outcomes
from analytics.results import Wins
from engine.arena import play_match
from engine.bots import HOUSE_BOTS
from engine.games import GAMES
from engine.rules import make_rules
from tournaments.results.scoring_rules import rules_for_script

SCRIPT = Path(__file__).parents[2] / "tournaments/static/doublesix/results/scoring-rules.js"
KEEP = """([hands, rules]) => {
  const lines = [];
  return hands.map((points) => {
    lines.push(keeping.lineFor(points, lines, rules));
    const { sums, ahead, isWon, isImpossible } = keeping.standing(lines, rules);
    return [sums, isWon ? ahead[0] : null, isImpossible];
  });
}"""
TABLES = [
    *((name, {}) for name in GAMES),
    ("jamaican", {"six-love": "no"}),
    ("jamaican", {"teams": "no", "target": 3}),
    # Such short matches often end level, and then go on.
    ("mexican-train", {"hands": 1, "hand-size": 1, "double-blank": 0}),
]


@pytest.fixture(scope="module")
def script(browser):
    with browser.new_page() as page:
        address = f"data:text/javascript,{quote(SCRIPT.read_text('utf-8'))}"
        page.evaluate("async (address) => { window.keeping = await import(address); }", address)
        yield page


def as_typed(hand):
    """A scorer gives the winner a point for a hand that wipes the scores, and never subtracts."""
    if min(hand.points) < 0:
        return [int(side == hand.winner) for side in range(len(hand.points))]
    return hand.points


@pytest.mark.parametrize(("game", "options"), TABLES)
def test_each_hand_gives_the_engines_scores_and_only_the_last_its_winner(script, game, options):
    rules = make_rules(game, GAMES[game].players[0], options)
    for seed in range(60 if options else 5):
        match = play_match(rules, [HOUSE_BOTS["random"]] * len(rules.sides), seed).match
        sent = [list(map(as_typed, match.hands)), rules_for_script(game, rules.options())]
        assert script.evaluate(KEEP, sent) == [
            [hand.scores, match.winner if hand is match.hands[-1] else None, False]
            for hand in match.hands
        ]


@pytest.mark.parametrize(("game", "is_impossible"), [("fives-and-threes", True), ("fives", False)])
def test_only_an_exact_target_cannot_be_passed(script, game, is_impossible):
    rules = rules_for_script(game, make_rules(game, 2, {"target": 61}).options())
    assert script.evaluate(KEEP, [[[62, 0]], rules]) == [[[62, 0], 0, is_impossible]]


@pytest.mark.parametrize("wins", Wins)
def test_games_are_won_as_in_the_standings(script, wins):
    rules = rules_for_script("other", {"wins": wins.value}, best_of=3)
    series = [[list(game), [1, 2, 3]] for game in product(range(3), repeat=3)]
    count = "([series, rules]) => series.map((games) => keeping.gamesWon(games, rules))"
    expected = [outcomes.games_won(games, wins) for games in series]
    assert script.evaluate(count, [series, rules]) == expected
