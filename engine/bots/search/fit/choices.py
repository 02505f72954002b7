"""Measuring how closely the search's choices follow a network. It reads other seats by that."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import log
from typing import NamedTuple

import numpy as np

from engine.arena import play_match
from engine.bots import HOUSE_BOTS
from engine.bots.search.hidden import chosen_plays
from engine.bots.search.kernel import search
from engine.bots.search.kernel.search import Array
from engine.bots.search.kernel.styles import SOUND, STYLES
from engine.bots.search.reading import clues_of, tables_after
from engine.match_rules import Rules

FIRST_SHARPNESS, FIRST_LAPSE = 200, 10
"""What the search assumes while it plays the hands that are measured."""
SHARPNESSES, LAPSES = range(50, 501, 10), range(1, 31)


class _Hand(NamedTuple):
    """The arguments of `search.read`."""

    tables: Array
    clues: Array
    held: Array
    fits: Array


def measure(networks: Array, tables: Sequence[Rules], hands: int, seed: int) -> None:
    """Give a network the sharpness and lapse that make the search's plays against itself likeliest.

    `networks` must be the array that the search uses at these tables.
    """
    networks["sharpness"], networks["lapse"] = FIRST_SHARPNESS, FIRST_LAPSE
    played = list(_self_play(tables, hands, seed))

    def log_likelihood(figures: tuple[int, int]) -> float:
        networks["sharpness"], networks["lapse"] = figures
        for hand in played:
            search.read(networks, *hand)
        return sum(log(fit) for hand in played for fit in hand.fits[:, SOUND])

    best = max(product(SHARPNESSES, LAPSES), key=log_likelihood)
    networks["sharpness"], networks["lapse"] = best


def _self_play(tables: Sequence[Rules], hands: int, seed: int) -> Iterator[_Hand]:
    for number in range(hands):
        rules = tables[number % len(tables)]
        bots = [HOUSE_BOTS["search"]] * len(rules.sides)
        hand = play_match(rules, bots, seed + number, single_hand=True).match.hand
        held, fits = np.array(hand.held, np.int64), np.empty((rules.players, STYLES))
        clues = clues_of(chosen_plays(hand.history, hand.given_leader is None))
        yield _Hand(tables_after(rules, hand.leader, hand.history), clues, held, fits)
