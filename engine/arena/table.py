"""One match between bots."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.arena.notes import MoveNote
from engine.arena.seats import ArenaBot, BotFault, SeatedBot
from engine.errors import IllegalMoveError, RulesError
from engine.live import MatchInPlay
from engine.match_rules import Rules


class PlayedMatch(NamedTuple):
    match: MatchInPlay
    decisions: int
    """How often a bot was asked: forced moves are made for it."""
    cpu_seconds: tuple[float, ...]
    """For each side."""
    faults: tuple[str | None, ...]
    """For each side, why it forfeited. Only its author may see more than the first line."""
    logs: tuple[str, ...]
    """For each side, the end of what its seats printed."""
    notes: list[MoveNote]
    """Those of every seat. Only a seat's author may see its notes."""


def play_match(
    rules: Rules,
    bots: Sequence[ArenaBot],
    seed: int,
    *,
    single_hand: bool = False,
    seating: int = 0,
) -> PlayedMatch:
    """Play `bots`, one for each side, on the deals that `seed` gives.

    When the same deals are played again from other seats, give another `seating`.
    """
    if len(bots) != len(rules.sides):
        raise RulesError(f"this match needs {len(rules.sides)} bots, not {len(bots)}", "players")
    match, seat_sides = MatchInPlay(rules, seed, (), single_hand), rules.seat_sides
    views = match.views(seating)
    players: list[SeatedBot] = []
    faults: list[str | None] = [None] * len(bots)
    cpu_seconds = [0.0] * len(bots)
    logs = [""] * len(bots)
    notes: list[MoveNote] = []
    decisions = seat = 0
    try:
        for seat, side in enumerate(seat_sides):
            players.append(bots[side].open(views[seat].random_seed))
        choosers = [player.choose for player in players]
        legal = match.play_forced()
        while legal:
            decisions += 1
            seat = match.hand.turn
            move = choosers[seat](views[seat])
            try:
                legal = match.play(move, and_forced=True)
            except IllegalMoveError:
                raise BotFault(f"answered {move!s:.200}, which is not a legal move") from None
    except BotFault as fault:
        match.forfeit(seat)
        faults[seat_sides[seat]] = str(fault)
        if seat == len(players):  # It failed to open, so only the fault has its log.
            logs[seat_sides[seat]] = fault.log
    finally:
        for seat, player in enumerate(players):
            player.close()
            side = seat_sides[seat]
            cpu_seconds[side] += player.cpu_seconds
            notes += player.notes
            if log := player.log:
                logs[side] += f"[seat {seat}]\n{log}\n" if len(rules.sides[side]) > 1 else log
    return PlayedMatch(match, decisions, tuple(cpu_seconds), tuple(faults), tuple(logs), notes)
