"""A sample game for the tests, with its own option, scoring and ending.

Every side scores the tiles that it has laid. A pass gives the next side a point, and a side that
wins two hands in a row gets the hand's number as a bonus. A match has a fixed number of hands.
"""

from engine.game import Game, Hints, RuleOption
from engine.games import _common as common
from engine.layouts import LineLayout
from engine.moves import PASS


def score_move(hand, move):
    return {(hand.turn + 1) % hand.rules.players: 1} if move is PASS else {}


def score_hand(hand):
    left = [tiles.bit_count() for tiles in hand.held]
    points = {side: hand.rules.hand_size - count for side, count in enumerate(left)}
    winner = common.lightest(left)
    if winner is not None and hand.previous and hand.previous.winner == winner:
        points[winner] += hand.number
    return winner, points


def ends_match(hand):
    is_tied = hand.scores.count(max(hand.scores)) > 1
    return hand.over and hand.number >= hand.rules.settings["toy-hands"] and not is_tied


GAME = Game(
    name="toy",
    title=lambda: "Toy game",
    menu_order=99,
    players=range(2, 4),
    always_teams=False,
    options={
        "set": RuleOption((6,), 6),
        "hand-size": RuleOption(common.HAND_SIZES, 4),
        "toy-hands": RuleOption(range(1, 6), 3),
    },
    layout=LineLayout,
    double_each=False,
    drawing=False,
    leader=lambda rules, last_hand, volunteer: last_hand.winner if last_hand else None,
    score_move=score_move,
    score_hand=score_hand,
    most_points=lambda settings: 30,
    ends_match=ends_match,
    best_score=max,
    hints=Hints(lambda view, plays: plays[0], lambda hand, play: 1, lambda rules: 4, 1.0),
    kernel_options={},
)
