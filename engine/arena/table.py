"""One match between bots."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from hashlib import shake_256

from engine.arena.seats import Bot, BotFault, Player
from engine.deal import shuffled_deal
from engine.errors import RulesError
from engine.match import Match
from engine.rules import Rules
from engine.view import View


@dataclass(frozen=True)
class Played:
    match: Match
    decisions: int
    """How often a bot was asked: forced moves are made for it."""
    cpu_seconds: tuple[float, ...]
    """For each side."""
    faults: tuple[str | None, ...]
    """For each side, why it forfeited."""


def play_match(
    rules: Rules, bots: Sequence[Bot], seed: int, *, single_hand: bool = False
) -> Played:
    """Play `bots`, one for each side, on the deals that `seed` gives."""
    if len(bots) != len(rules.sides):
        raise RulesError(f"this match needs {len(rules.sides)} bots, not {len(bots)}", "players")
    match = Match(rules)
    views = [View(match, seat, _random_seed(seed, seat)) for seat in range(rules.players)]
    players: list[Player] = []
    faults: list[str | None] = [None] * len(bots)
    decisions = seat = 0
    hand = match.start_hand(shuffled_deal(rules, seed))
    with ExitStack() as seated:
        try:
            for seat, view in enumerate(views):
                players.append(bots[rules.side_of(seat)].open(view.random_seed))
                seated.callback(players[seat].close)
            while True:
                while legal := hand.legal:
                    seat, move = hand.turn, legal[0]
                    if len(legal) > 1:
                        decisions += 1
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
    cpu_seconds = [0.0] * len(bots)
    for seat, player in enumerate(players):
        cpu_seconds[rules.side_of(seat)] += player.cpu_seconds
    return Played(match, decisions, tuple(cpu_seconds), tuple(faults))


def _random_seed(seed: int, seat: int) -> int:
    """A one-way hash, so that it tells nothing of the deals; 31 bits suit every language."""
    return int.from_bytes(shake_256(f"seat {seed} {seat}".encode()).digest(4)) >> 1
