"""Looks ahead at Block: it guesses the hidden tiles, and plays the hand out after each move."""

import random

from doublesix import LiveMatch


def play(view):
    moves = view["legal"]
    side = next(at for at, seats in enumerate(view["sides"]) if view["seat"] in seats)
    leads = [0] * len(moves)
    guesses = min(100, 1 + int(30 * view["time_left"] / len(moves)))  # Fewer as time runs out.
    for _ in range(guesses):
        guess = LiveMatch.from_view(view, seed=random.getrandbits(64), single_hand=True)
        for at, move in enumerate(moves):
            match = guess.copy()
            match.play(move)
            while not match.over:
                match.play(match.ask("tidy"))
            leads[at] += len(match.scores) * match.scores[side] - sum(match.scores)
    return moves[leads.index(max(leads))]
