"""What the games that add up the ends share: the count, and playing for it."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

from engine.games._line_tactics import best_on_line, fitting_tiles
from engine.hand import Hand
from engine.layouts import LineLayout, SpinnerLayout, TileLayout
from engine.match_rules import Rules
from engine.moves import Play, leads, plays_on
from engine.tiles import SUITS, TileSet
from engine.view import View

WINNING = 100
"""What the rules of thumb give for reaching the target, in points."""


class CountedLine(LineLayout):
    """A line whose ends are added up."""

    def count(self) -> int:
        return sum(map(self._counted_at, self.ends))

    def count_after(self, play: Play) -> int:
        if not play.end:
            return play.tile.pips
        covered = 0 if self._is_lone_double() else self._counted_at(play.end)
        return self.count() - covered + (play.tile.pips if play.tile.is_double else play.far)

    def end_kind(self, end: str) -> Hashable:
        return end in self.doubles

    def _counted_at(self, end: str) -> int:
        both_halves = end in self.doubles and not self._is_lone_double()
        return self.ends[end] * (2 if both_halves else 1)

    def _is_lone_double(self) -> bool:
        return "L" in self.doubles and "R" in self.doubles and self.ends["L"] == self.ends["R"]


class CountedSpinners(CountedLine, SpinnerLayout):
    """`arms` has the crosswise ends on which a tile lies. The others count nothing."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.arms: set[str] = set()

    def plays(self, seat: int, held: TileSet) -> tuple[Play, ...]:
        if not self.ends:
            return leads(held)
        different: dict[Hashable, tuple[Play, ...]] = {}
        for end, number in self.ends.items():
            if fitting := held & SUITS[number]:
                different.setdefault((number, self.end_kind(end)), plays_on(fitting, number, end))
        return sum(different.values(), ())

    def lay(self, seat: int, play: Play) -> None:
        super().lay(seat, play)
        if play.end and self._is_bare(play.end):
            self.arms.add(play.end)

    def end_kind(self, end: str) -> Hashable:
        return end in self.doubles, self._is_bare(end)

    def _counted_at(self, end: str) -> int:
        return 0 if self._is_bare(end) else super()._counted_at(end)

    def _is_bare(self, end: str) -> bool:
        return end not in ("L", "R") and end not in self.arms


@dataclass(frozen=True)
class Tactics:
    """Rules of thumb: take points, and leave the next player few."""

    points: Callable[[Rules, int, int], int]
    """Gets the count of the ends and the side's score, and returns what the tile scores."""
    point_in_pips: float

    def tidy_play(self, view: View, plays: Sequence[Play]) -> Play:
        rules, scores, table = view.rules, view.scores, view.layout
        following = rules.next_seat[view.seat]
        own, theirs = scores[rules.side_of(view.seat)], scores[rules.side_of(following)]
        held = view.held[following]

        def points_less_threat(layout: TileLayout, play: Play, possible: list[TileSet]) -> float:
            tiles = possible[following]
            replies = layout.plays(following, tiles)
            gains = [(self._gain(layout, reply, theirs), reply.tile.bit) for reply in replies]
            threat, none_better = 0.0, 1.0
            for gain, bit in sorted(gains, reverse=True):
                if tiles & bit:
                    chance = min(held / tiles.bit_count(), 1)
                    threat += none_better * chance * gain
                    none_better *= 1 - chance
                    tiles ^= bit
            return self.point_in_pips * (self._gain(table, play, own) - threat) + play.tile.pips / 4

        return best_on_line(view, plays, points_less_threat)

    def rate_play(self, hand: Hand, play: Play) -> float:
        rules, after = hand.rules, hand.layout.copy()
        after.lay(hand.turn, play)
        following, kept = rules.next_seat[hand.turn], hand.held[hand.turn] ^ play.tile.bit
        own, theirs = hand.scores[rules.side_of(hand.turn)], hand.scores[rules.side_of(following)]
        replies = after.plays(following, hand.held[following])
        threat = max([self._gain(after, reply, theirs) for reply in replies], default=0)
        return (
            self.point_in_pips * (self._gain(hand.layout, play, own) - 0.8 * threat)
            + (4 if play.tile.is_double else 0)
            + 2 * (kept & fitting_tiles(after)).bit_count()
            + (0 if replies else 10)
        )

    def _gain(self, layout: TileLayout, play: Play, score: int) -> int:
        assert isinstance(layout, CountedLine)
        rules = layout.rules
        points = self.points(rules, layout.count_after(play), score)
        wins = score + points >= rules.target and rules.settings.get("finish-hand") != "yes"
        return WINNING if wins else points
