"""Rebuilding a room's match from its moves, and choosing its bots' moves. Neither needs Django."""

import time
from collections import deque
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache

from engine.bots import HOUSE_BOTS
from engine.live import MatchInPlay
from engine.match_rules import SEATS, Rules
from engine.moves import MOVES_BY_WORD, Move, play_of
from engine.view import View
from tournaments import limits

SLOW_BOT = "search"
SECONDS_AT_A_TIME = 0.2
"""Bots that think for longer than this store what they have, and let other rooms have a turn."""


def after(rules: Rules, seed: str, moves: str) -> MatchInPlay:
    """Return the match after these moves. Only those that are new to this process are played."""
    latest = _latest(rules, seed)
    earlier = [each for each in list(latest) if moves.startswith(each[0])]
    if not earlier:
        earlier = [("", MatchInPlay(rules, int(seed, 16)))]
    known, match = max(earlier, key=lambda each: len(each[0]))
    if len(moves) > len(known):
        match = match.copy()
        for word in moves[len(known) :].split():
            match.play(_move(word.partition(":")[2]))
        latest.append((moves, match))
    return match.copy()


def is_finished(match: MatchInPlay) -> bool:
    return match.over or len(match.hands) > limits.HANDS


def make(match: MatchInPlay, move: Move) -> str:
    """Make a move, and return it as a room stores it."""
    word = written(match.hand.turn, str(move))
    match.play(move)
    return f"{word} "


def written(seat: int, move: str) -> str:
    return f"{SEATS[seat]}:{move}"


def first_mover(moves: str) -> int:
    return SEATS.index(moves[0].upper())


def marked(moves: str, stand_ins: Collection[int]) -> str:
    """Write the letters of these seats in lower case, which says that a stand-in moved for them."""
    for seat in stand_ins:
        moves = moves.replace(f"{SEATS[seat]}:", f"{SEATS[seat].lower()}:")
    return moves


def made_by_stand_ins(moves: str) -> set[int]:
    """Return the steps, counted from 0, at which a bot moved for a person who was away."""
    return {step for step, word in enumerate(moves.split()) if word[0].islower()}


def replies(match: MatchInPlay, bots: Sequence[str], search: Callable[[View], Move] | None) -> str:
    """Make the bots' moves, up to a person's turn. Without `search`, stop where it must think."""
    made, deadline = "", time.monotonic() + SECONDS_AT_A_TIME
    while not is_finished(match) and (bot := bots[match.hand.turn]):
        hand = match.hand
        move = hand.legal[0]
        if len(hand.legal) > 1:
            choose = search if bot == SLOW_BOT else HOUSE_BOTS[bot].strategy
            if choose is None or (bot == SLOW_BOT and made and time.monotonic() > deadline):
                break
            # The dice follow from the position, so a reply that is made again is the same.
            move = choose(match.views(1000 * hand.number + len(hand.history))[hand.turn])
        made += make(match, move)
    return made


@lru_cache(maxsize=2000)
def _latest(rules: Rules, seed: str) -> deque[tuple[str, MatchInPlay]]:
    """Return a room's last few positions, since a reader may be a move or two behind.

    Threads share them, so only a copy may be played on.
    """
    return deque(maxlen=4)


def _move(text: str) -> Move:
    halves, _at, end = text.partition("@")
    near, _dash, far = halves.partition("-")
    return MOVES_BY_WORD.get(text) or play_of(int(near), int(far), end or None)
