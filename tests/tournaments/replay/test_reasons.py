"""Points, blocked hands and tiles that may not be played come with their reasons."""

from itertools import pairwise
from random import Random

import pytest

from engine.deal import Deal
from engine.games import GAMES
from engine.hand import Hand
from engine.legality import find_play
from engine.live import MatchInPlay
from engine.match import RefereedMatch
from engine.moves import PASS
from engine.records import Record
from engine.rules import make_rules
from engine.tiles import tile, tiles_in
from tournaments.replay import words
from tournaments.replay.content import hand_content
from tournaments.replay.frames import frames_of


def halves(text):
    return map(int, text.split("-"))


def played(game, held, moves, options=None):
    """Play a hand in which nobody draws, and which seat A leads. `held` has `/` between seats."""
    tiles = [sum(tile(*halves(each)).bit for each in own.split()) for own in held.split("/")]
    options = {"hand-size": tiles[0].bit_count()} | (options or {})
    no_drawing = {"reserve": 28} if "reserve" in GAMES[game].options else {}
    rules = make_rules(game, len(tiles), options | no_drawing)
    rest = tiles_in(rules.tiles_to_deal(1) & ~sum(tiles))
    hand = Hand(rules, Deal(tuple(tiles), tuple(rest)), 0)
    for text in moves.split():
        laid, _at, end = text.partition("@")
        hand.play(PASS if text == "pass" else find_play(hand, *halves(laid), end or None))
    return hand


FOUR = "6-6 1-0 / 5-5 5-4 / 4-4 4-3 / 2-1 3-2"


@pytest.mark.parametrize(
    ("game", "held", "moves", "options", "note"),
    [
        (
            "bergen",
            "4-1 6-4 0-0 / 6-1 2-2 3-3",
            "4-1 1-6 6-4@R",
            {"target": 2},
            "Both ends show 4.",
        ),
        ("bergen", "4-4 0-0 / 4-1 2-0", "4-4 4-1", {}, "2 points to Ben. A blocked hand gives"),
        ("fives", "6-4 0-0 / 4-1 1-0", "6-4", {}, "10 points to Ana. 10 is a multiple of five."),
        ("fives", "6-1 / 5-3", "6-1", {}, "Ana. The losers' pips come to 8, which counts as 10."),
        (
            "fives-and-threes",
            "6-6 0-0 / 6-3 1-0",
            "6-6 6-3",
            {},
            "8 points to Ben. The threes in 15 score 5. The fives in 15 score 3.",
        ),
        ("fives-and-threes", "6-6 0-0 / 6-3 1-0", "6-6", {"target": 3}, "would pass the target"),
        (
            "block",
            "6-6 1-0 / 5-5 5-4",
            "6-6",
            {},
            "blocked: nobody can play. 19 points to Ana. The fewest pips win: 1 against 19.",
        ),
        ("block", "6-6 2-1 / 2-0 1-0", "6-6", {}, "level at 3, so nobody wins"),
        ("partners", FOUR, "6-6", {}, "16 against 27. All the pips that are left come to 43."),
        ("dominican", FOUR, "6-6", {}, "The blocker wins on pips: 1 against 19."),
        ("jamaican", FOUR, "6-6", {}, "decides: 1 against 8. A hand is worth one point."),
        (
            "puerto-rican",
            "0-0 / 1-1 / 2-2 / 3-3",
            "0-0",
            {},
            "100. The double blank",
        ),
    ],
)
def test_the_last_move_is_explained(game, held, moves, options, note):
    hand = played(game, held, moves, options)
    match = RefereedMatch(hand.rules)
    match.hands = [hand]
    record = Record(["Ana", "Ben", "Cleo", "Dev"][: hand.rules.players], match)
    assert note in hand_content(record, 0)["frames"][-1]["note"]


@pytest.mark.parametrize("game", GAMES)
def test_no_score_changes_without_a_reason(game):
    match, dice = MatchInPlay(make_rules(game, GAMES[game].players[0]), 7), Random(7)
    while not match.over and len(match.hands) < 4:
        match.play(dice.choice(match.hand.legal))
    pairs = [pair for hand in match.hands for pair in pairwise(frames_of(hand))]
    scoring = [after for before, after in pairs if sum(after.scores) > sum(before.scores)]
    assert scoring
    assert all(frame.reasons for frame in scoring)


def test_a_game_that_scores_in_its_own_way_does_not_inherit_an_explanation():
    varied = GAMES["block"].vary(name="x", title=str, score_hand=lambda hand: (None, {}))
    hand = played("block", "6-6 / 1-0", "6-6")
    assert (varied.explain_hand(hand), len(GAMES["block"].explain_hand(hand))) == ([], 1)


MEXICAN = "12-5 5-5 7-1 12-2 / 12-7 5-3 0-0 12-1"


@pytest.mark.parametrize(
    ("game", "held", "moves", "tried", "reason"),
    [
        ("mexican-train", MEXICAN, "12-5@A", "5-3", "5-3 fits train A. But it is another player's"),
        ("mexican-train", MEXICAN, "12-5@A 12-7@B 5-5@A", "12-2", "double on train A must be"),
        (
            "trains",
            "9-9 8-1 / 8-8 9-1",
            "9-9 8-8",
            "8-1",
            "8-1 fits train B. But a turn must",
        ),
        ("trains", "9-9 8-1 / 8-8 9-1", "9-9", "9-1", "with your highest double, 8-8."),
    ],
)
def test_a_tile_that_fits_but_may_not_be_played(game, held, moves, tried, reason):
    assert reason in words.why_not(played(game, held, moves), tile(*halves(tried)))


def test_a_tile_that_may_be_played_or_fits_nowhere_needs_no_reason():
    hand = played("mexican-train", MEXICAN, "12-5@A")
    assert [words.why_not(hand, tile(*each)) for each in ((12, 7), (0, 0))] == ["", ""]
