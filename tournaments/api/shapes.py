"""Parts of request bodies that several routes take."""

from typing import Annotated, Any

from pydantic import Field, StrictInt

from tournaments import limits
from tournaments.api.requests import Body
from tournaments.leagues.roster import PlayerRef

Score = Annotated[StrictInt, Field(ge=0, le=limits.SCORE)]
Standing = dict[str, int | float | str]


class PlayerId(Body):
    id: StrictInt


class NamedPlayer(Body):
    name: str
    club: str | None = None
    number: str | StrictInt | None = None


PlayerIn = str | PlayerId | NamedPlayer
EntrantIn = PlayerIn | list[PlayerIn]


class OnePlayer(Body):
    """By `name`, or by `player_id`."""

    name: str = ""
    player_id: StrictInt | None = None

    @property
    def who(self) -> PlayerRef:
        return PlayerRef(self.name, id=self.player_id)


class ScoringIn(Body):
    points: tuple[float, float, float] | None = None
    order: list[str] | None = None
    bye_score: Score | None = None
    forfeit_score: Score | None = None

    @property
    def scoring(self) -> dict[str, Any]:
        return self.model_dump(include=set(ScoringIn.model_fields), exclude_none=True)


def players(entrant: EntrantIn) -> list[PlayerRef]:
    return [who(player) for player in (entrant if isinstance(entrant, list) else [entrant])]


def who(player: PlayerIn) -> PlayerRef:
    if isinstance(player, str):
        return PlayerRef(player)
    if isinstance(player, PlayerId):
        return PlayerRef(id=player.id)
    return PlayerRef(
        player.name, player.club or "", "" if player.number is None else str(player.number)
    )
