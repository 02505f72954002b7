"""Turns a match that was played into the taps of someone who watched it."""

from random import Random

from engine.live import MatchInPlay
from engine.match_rules import SEATS
from engine.moves import Draw
from engine.onlooker import Onlooker
from engine.tiles import tiles_in

NAMES = ["Ana", "Ben", "Cy", "Di", "Eva", "Flo", "Gus", "Hal", "Ida", "Jo"]


def random_match(rules, seed):
    match, dice = MatchInPlay(rules, seed), Random(seed)
    while not match.over:
        match.play(dice.choice(match.hand.legal))
    return match


def watch(match, onlooker=None):
    """Return the onlooker who has tapped the whole match, and the taps."""
    onlooker = onlooker or Onlooker(match.rules, NAMES[: match.rules.players])
    taps = []

    def tap(text):
        onlooker.tap(text)
        taps.append(text)

    for hand in match.hands:
        if onlooker.stage == "scored":
            tap("next")
        if onlooker.stage == "leader":
            tap(f"lead {SEATS[hand.leader]}")
        watched = onlooker.watched
        for index, (seat, move) in enumerate(hand.history):
            if index == len(watched.hand.history):  # Otherwise it passed by itself.
                assert watched.hand.turn == seat
                tap("draw" if isinstance(move, Draw) else str(move))
        if onlooker.stage == "play":
            assert hand.end == "blocked"
            tap("blocked")
        for seat, tiles in enumerate(hand.held):
            for tile in tiles_in(tiles):
                if watched.owed(seat):
                    tap(f"left {SEATS[seat]} {tile}")
        assert onlooker.fault is None
    return onlooker, taps
