import pytest

from engine.errors import IllegalMoveError
from engine.live import MatchInPlay
from engine.moves import DRAW, PASS, Draw, play_of
from engine.rules import make_rules
from engine.tiles import tile

RULES = make_rules("draw", 2, {"hand-size": 2, "target": 50})


def test_it_asks_for_forced_moves_too_and_deals_the_next_hand():
    match = MatchInPlay(RULES, 7)
    assert (len(match.hand.legal), match.moves) == (1, [])
    first = match.hand
    while match.hand is first:
        match.play(match.hand.legal[0])
    assert (match.hand.number, match.hand.history, match.scores) == (2, [], first.points)


def test_a_refused_move_changes_nothing():
    match = MatchInPlay(RULES, 7)
    assert DRAW in match.play_forced()
    before = repr(match), match.moves
    for move in PASS, Draw(match.hand.boneyard[0]), play_of(12, 12, "L"):
        with pytest.raises(IllegalMoveError):
            match.play(move)
    assert (repr(match), match.moves) == before


def test_no_move_follows_a_forfeit():
    match = MatchInPlay(RULES, 7)
    [lead] = match.hand.legal
    match.forfeit(0)
    with pytest.raises(IllegalMoveError, match="over"):
        match.play(lead)
    assert (match.winner, match.play_forced()) == (1, ())


def test_objects_print_as_a_player_writes_them():
    assert repr([tile(3, 6), play_of(3, 6, "L"), Draw(tile(5, 0)), PASS]) == (
        "[6-3, 3-6@L, draw 5-0, pass]"
    )
    match = MatchInPlay(RULES, 7)
    match.play_forced()
    assert repr(match) == (
        "draw, 0-0. Hand 1, B to move (L=4 R=4). A: 6-2; B: 6-6 6-1 5-4 5-0 3-1 2-2 1-0"
    )
    assert repr(RULES).startswith("draw for 2 (target=50, set=6, hand-size=2, ")
