"""A match's earlier hands, of which a view shows only how each ended."""

import json
from collections.abc import Iterable
from functools import lru_cache
from operator import add
from typing import NamedTuple

from engine.deal import Deal
from engine.guessing.reading import Ending, impossible, read_ending
from engine.hand import End, Hand
from engine.match_rules import Rules


class EarlierHand(Hand):
    """A finished hand with no history. Who led it and who laid its last tile are supposed."""

    def __init__(
        self, rules: Rules, ending: Ending, previous: Hand | None, leader: int, last_seat: int
    ) -> None:
        super().__init__(rules, Deal(ending.left, (), complete=False), leader, previous)
        self.end, self.over, self.legal = ending.end, True, ()
        self.last_seat = last_seat
        if ending.end is End.OUT:  # Its points may depend on the last tile, which is not known.
            self.winner, self.is_possible = self.last_side, self.is_out(last_seat)
        else:
            self.winner, won = rules.variant.score_hand(self)
            in_play = [points - won.get(side, 0) for side, points in enumerate(ending.points)]
            self.is_possible = min(in_play) >= 0 if rules.scores_moves else not any(in_play)
        self.scores = list(map(add, self.scores, ending.points))


class Start(NamedTuple):
    """How the hand in progress began."""

    earlier: tuple[Hand, ...]
    leader: int | None
    """None if the tiles decide."""

    @property
    def previous(self) -> Hand | None:
        return self.earlier[-1] if self.earlier else None


@lru_cache(maxsize=16)
def possible_starts(rules: Rules, previous: str, seen_to_lead: int | None) -> list[Start]:
    """List the starts that agree with the JSON of a view's `previous`, one for each leader."""
    seats, choose_leader = range(rules.players), rules.variant.leader
    before: list[Hand] = []
    candidates: tuple[Hand | None, ...] = (None,)
    entries = json.loads(previous)
    for number, entry in enumerate(entries, start=1):
        place = f'view["previous"][{number - 1}]'
        ending = read_ending(entry, place, rules)
        if last := candidates[0]:
            before.append(last)
        due = {choose_leader(rules, each, None) for each in candidates}
        likely = [seat for seat in seats if seat in due or None in due]
        # In a record another seat may have led than the one that the engine chooses.
        is_open = seen_to_lead is not None and number == len(entries)
        found = _ways_to_end(rules, ending, last, tuple(seats if is_open else likely))
        if not (found := found or _ways_to_end(rules, ending, last, seats)):
            raise impossible(f"in {place}, the end and the points do not fit the tiles left")
        if rules.variant.ends_match(found[0]):
            raise impossible(f"the match was over after hand {number}")
        candidates = found
    by_leader = {choose_leader(rules, each, seen_to_lead): each for each in candidates}
    return [
        Start((*before, last) if last else (), leader)
        for leader, last in by_leader.items()
        if seen_to_lead is None or leader in (None, seen_to_lead)
    ]


@lru_cache(maxsize=1024)
def _ways_to_end(
    rules: Rules, ending: Ending, previous: Hand | None, leaders: Iterable[int]
) -> tuple[Hand, ...]:
    ways = (
        EarlierHand(rules, ending, previous, leader, last_seat)
        for leader in leaders
        for last_seat in range(rules.players)
        if ending.end is End.BLOCKED or not ending.left[last_seat]
    )
    return tuple(way for way in ways if way.is_possible)
