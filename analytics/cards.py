"""The pad of a fixture between two teams: its legs, and what they are worth in the table."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal, NamedTuple, TypedDict

from analytics import outcomes
from analytics.results import MatchResult, Outcome, Side, Wins
from analytics.scoring import Exact, exact
from analytics.translation import _

MOST_LEGS = 50
_MOST_POINTS = 1_000_000


class Leg(NamedTuple):
    """Describes one line of a card. Without a `game` it is of the tournament's game."""

    players: int  # On each side.
    game: str = ""


class PlayedLeg(TypedDict):
    """Says how a leg went, as a result stores it. A conceded leg may name nobody."""

    sides: list[list[int]]  # The ids of the home team's players, and of the away team's.
    scores: list[int]
    forfeit: list[int]
    winner: int | None


class LosingBonus(NamedTuple):
    within: int
    points: float


@dataclass(frozen=True)
class Card:
    """Holds the legs of every fixture of a tournament, and how they are scored.

    A fixture's `score` is the legs won, or the points of all legs added up.
    """

    legs: tuple[Leg, ...]
    score: Literal["legs", "points"] = "legs"
    leg_points: float = 0
    losing_bonus: LosingBonus | None = None
    walkover: tuple[int, int] | None = None

    def __post_init__(self) -> None:
        if not 1 <= len(self.legs) <= MOST_LEGS:
            raise ValueError(_("A card has from 1 to {most} legs.", most=MOST_LEGS))
        for number, leg in enumerate(self.legs, 1):
            if leg.players not in (1, 2):
                raise ValueError(_("Leg {number}: a side is one player or two.", number=number))
        if not all(0 <= n <= _MOST_POINTS for n in (self.leg_points, *(self.losing_bonus or ()))):
            raise ValueError(_("Points for legs and for a close loss are from 0 to 1,000,000."))
        won, lost = self.walkover_score
        if not 0 <= lost < won <= _MOST_POINTS:
            raise ValueError(_("Give a walkover's score with the winner first, such as 5–4."))
        if self.score == "legs" and won + lost > len(self.legs):
            count = len(self.legs)
            raise ValueError(_("A walkover cannot score more than {count} legs.", count=count))

    @staticmethod
    def from_dict(stored: Mapping[str, Any]) -> "Card":
        bonus, walkover = stored.get("losing_bonus"), stored.get("walkover")
        return Card(
            tuple(Leg(*leg) for leg in stored["legs"]),
            stored.get("score", "legs"),
            stored.get("leg_points", 0),
            LosingBonus(*bonus) if bonus else None,
            (walkover[0], walkover[1]) if walkover else None,
        )

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)

    @property
    def walkover_score(self) -> tuple[int, int]:
        return self.walkover or (len(self.legs), 0)

    def forfeit_scores(self, forfeits: Sequence[int], wins: Wins) -> list[int]:
        """Return the score of a fixture that those sides, 0 for home and 1 for away, gave up."""
        if len(forfeits) == 2:
            return [0, 0]
        worse, better = sorted(self.walkover_score, key=wins.merit)
        return [worse if side in forfeits else better for side in (0, 1)]

    def fixture_scores(self, legs: Sequence[PlayedLeg]) -> list[int]:
        if self.score == "legs":
            return legs_won(legs)
        return outcomes.totals([leg["scores"] for leg in legs])

    def in_the_table(self, fixture: MatchResult, legs: Sequence[PlayedLeg]) -> MatchResult:
        """Return the fixture with the points that its legs earn, and a walkover's own score."""
        if len(fixture.sides) == 1:  # A bye is worth a walkover.
            better, worse = self.forfeit_scores([1], fixture.wins)
            bye = replace(fixture.sides[0], awarded=(better, worse), bonus=self._for_a_walkover)
            return replace(fixture, sides=(bye,))
        home, away = fixture.sides
        if home.forfeited or away.forfeited:
            return replace(fixture, sides=(self._given(home, away), self._given(away, home)))
        won = [home.score, away.score] if self.score == "legs" else legs_won(legs)
        margin = abs(home.score - away.score)
        sides = tuple(
            replace(side, bonus=self.bonus(count, margin if outcome is Outcome.LOST else None))
            for side, count, outcome in zip(fixture.sides, won, fixture.outcomes(), strict=True)
        )
        return replace(fixture, sides=sides)

    def bonus(self, legs: int, lost_by: int | None) -> Exact:
        """Return the league points for that many legs won, and for a loss by that margin."""
        points = exact(self.leg_points) * legs
        if self.losing_bonus and lost_by is not None and lost_by <= self.losing_bonus.within:
            return points + exact(self.losing_bonus.points)
        return points

    @property
    def _for_a_walkover(self) -> Exact:
        return self.bonus(self.walkover_score[0] if self.score == "legs" else len(self.legs), None)

    def _given(self, side: Side, other: Side) -> Side:
        bonus = 0 if side.forfeited else self._for_a_walkover
        return replace(side, awarded=(side.score, other.score), bonus=bonus)


def as_rated(leg: MatchResult) -> MatchResult:
    """Return a leg as ratings take it. One given as 1–0 says who won, and not by how much."""
    if sorted(side.score for side in leg.sides) != [0, 1]:
        return leg
    return without_scores(leg, [int(outcome is Outcome.WON) for outcome in leg.outcomes()])


def without_scores(result: MatchResult, won: Sequence[int]) -> MatchResult:
    """Reduce a result to how many games each side won."""
    sides = (Side(side.players, 0, games) for side, games in zip(result.sides, won, strict=True))
    return replace(result, sides=tuple(sides))


def legs_won(legs: Sequence[PlayedLeg]) -> list[int]:
    winners = [leg["winner"] for leg in legs]
    return [winners.count(0), winners.count(1)]
