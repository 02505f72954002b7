"""The API's schemas for a team event's card and its legs."""

from typing import Literal

from django.utils.translation import gettext as _
from pydantic import BaseModel, Field, StrictInt

from analytics.cards import MOST_LEGS, Card, Leg, LosingBonus
from tournaments.errors import Invalid
from tournaments.results.legs import LegEntry
from tournaments.web.api import shapes
from tournaments.web.api.requests import Body


class CardLeg(Body):
    players: StrictInt = Field(description="Players on each side: 1 or 2.")
    game: str = Field("", description="By default, the tournament's game.")


class LosingBonusIn(Body):
    within: shapes.Score
    points: float


class CardIn(Body):
    card: list[StrictInt | CardLeg] | None = Field(
        None, max_length=MOST_LEGS, description="Players a side in each leg of a teams' fixture."
    )
    card_score: Literal["legs", "points"] | None = Field(
        None, description="A fixture's score: `legs` won (the default), or their `points` added up."
    )
    leg_points: float | None = Field(None, description="League points for each leg won.")
    losing_bonus: LosingBonusIn | None = Field(
        None, description="League points for losing by `within` or less. Never for a walkover."
    )
    walkover: tuple[shapes.Score, shapes.Score] | None = Field(
        None, description="A forfeited fixture's score. By default, every leg to none."
    )

    def card_after(self, old: Card | None) -> Card | None:
        """Return the card, with the changes that this request makes to it."""
        given = self.model_dump(include=set(CardIn.model_fields), exclude_none=True)
        if not given:
            return old
        if self.card is None and old is None:
            raise Invalid(_("“%s” needs a card.") % next(iter(given)))
        bonus = self.losing_bonus
        changes = {
            "legs": None if self.card is None else list(map(_leg, self.card)),
            "score": self.card_score,
            "leg_points": self.leg_points,
            "losing_bonus": bonus and LosingBonus(bonus.within, bonus.points),
            "walkover": self.walkover,
        }
        chosen = {name: value for name, value in changes.items() if value is not None}
        try:
            return Card.from_dict((old.as_dict() if old else {}) | chosen)
        except ValueError as error:
            raise Invalid(str(error)) from error


def _leg(given: int | CardLeg) -> Leg:
    return Leg(given) if isinstance(given, int) else Leg(given.players, given.game)


class LegIn(Body):
    """Give `sides` and `scores`, the home team first, or `forfeit`."""

    sides: list[shapes.EntrantIn] = Field([], max_length=2)
    scores: list[StrictInt] | None = None
    forfeit: list[StrictInt] | None = Field(None, description="The sides that concede, from 0.")

    def entry(self) -> LegEntry:
        return LegEntry(list(map(shapes.players, self.sides)), self.scores, self.forfeit)


class LegOut(BaseModel):
    sides: list[list[str]]
    player_ids: list[list[int]]
    scores: list[int] | None
    forfeit: list[int] | None
    winner: int | None
