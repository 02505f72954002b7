"""One match between bots."""

import struct
from collections.abc import Sequence
from hashlib import shake_256
from typing import NamedTuple

from engine.arena.seats import Bot, BotFault, Player
from engine.deal import shuffled_deal
from engine.errors import RulesError
from engine.match import Match
from engine.rules import Rules
from engine.view import View


class Played(NamedTuple):
    match: Match
    decisions: int
    """How often a bot was asked: forced moves are made for it."""
    cpu_seconds: tuple[float, ...]
    """For each side."""
    faults: tuple[str | None, ...]
    """For each side, why it forfeited. Only the first line is fit for others than its author."""
    logs: tuple[str, ...]
    """For each side, the end of what its seats printed."""


def play_match(
    rules: Rules, bots: Sequence[Bot], seed: int, *, single_hand: bool = False, seating: int = 0
) -> Played:
    """Play `bots`, one for each side, on the deals that `seed` gives.

    When the same deals are played again from other seats, count the `seating` up: the bots then
    get new random seeds, and cannot know the deals by them.
    """
    if len(bots) != len(rules.sides):
        raise RulesError(f"this match needs {len(rules.sides)} bots, not {len(bots)}", "players")
    match, seat_sides = Match(rules), rules.seat_sides
    # A one-way hash tells nothing of the deals, and 32 bits suit every language's generator.
    noise = shake_256(f"seats {seed} {seating}".encode()).digest(4 * rules.players)
    seeds = struct.unpack(f"<{rules.players}I", noise)
    views: list[View] = []
    players: list[Player] = []
    faults: list[str | None] = [None] * len(bots)
    cpu_seconds = [0.0] * len(bots)
    logs = [""] * len(bots)
    decisions = seat = 0
    hand = match.start_hand(shuffled_deal(rules, seed))
    try:
        for seat, side in enumerate(seat_sides):
            players.append(bots[side].open(seeds[seat]))
            views.append(View(match, seat, seeds[seat]))
        while True:
            while legal := hand.legal:
                if len(legal) == 1:
                    hand.play(legal[0])
                    continue
                decisions += 1
                seat = hand.turn
                move = players[seat].choose(views[seat])
                if move not in legal:
                    raise BotFault(f"answered {move!s:.200}, which is not a legal move")
                hand.play(move)
            if single_hand or match.over:
                break
            hand = match.start_hand(shuffled_deal(rules, seed, len(match.hands)))
    except BotFault as fault:
        match.forfeit(seat)
        faults[rules.side_of(seat)] = str(fault)
        if seat == len(players):
            logs[rules.side_of(seat)] = fault.log
    finally:
        for seat, player in enumerate(players):
            player.close()
            side = seat_sides[seat]
            cpu_seconds[side] += player.cpu_seconds
            if log := player.log:
                logs[side] += f"[seat {seat}]\n{log}\n" if len(rules.sides[side]) > 1 else log
    return Played(match, decisions, tuple(cpu_seconds), tuple(faults), tuple(logs))
