"""Parts of request bodies that several routes take."""

from typing import Annotated, Any, Literal

from django.db.models import TextChoices
from pydantic import Field, StrictInt

from tournaments import limits
from tournaments.leagues.roster import PlayerRef, TeamRef
from tournaments.web.api.requests import Body

Score = Annotated[StrictInt, Field(ge=0, le=limits.SCORE)]
StandingsRow = dict[str, int | float | str]


class PlayerId(Body):
    id: StrictInt


class NamedPlayer(Body):
    name: str
    club: str | None = None
    number: str | StrictInt | None = Field(None, description="The membership number.")
    sex: Literal["f", "m", ""] = Field("", description="For categories. Only organisers see it.")
    born: StrictInt | None = Field(None, description="The year of birth. Only organisers see it.")


PlayerIn = str | PlayerId | NamedPlayer
EntrantIn = PlayerIn | list[PlayerIn]


class Team(NamedPlayer):
    venue: str | None = Field(None, description="Where it plays at home.")
    players: list[PlayerIn] = Field([], max_length=limits.SQUAD, description="Its squad.")


EntrantOrTeam = PlayerIn | Team | list[PlayerIn]


class OnePlayer(Body):
    """Give the player's `name` or `player_id`."""

    name: str = ""
    player_id: StrictInt | None = None

    @property
    def who(self) -> PlayerRef:
        return PlayerRef(self.name, id=self.player_id)


class ScoringIn(Body):
    points: tuple[float, float, float] | None = Field(None, description="For a win, draw and loss.")
    order: list[str] | None = Field(None, description="The keys that sort the standings, in turn.")
    bye_score: Score | None = Field(None, description="The score credited for a bye.")
    forfeit_score: Score | None = Field(None, description="The score of a forfeit's winner.")
    full_bye: bool | None = Field(
        None, description="Without `bye_score`, a bye is a win by the target to half of it."
    )

    @property
    def scoring(self) -> dict[str, Any]:
        return self.model_dump(include=set(ScoringIn.model_fields), exclude_none=True)


def one_of(choices: type[TextChoices]) -> Any:
    """List a field's values inline. OpenAPI would merge all shared enums named `Status`."""
    return Field(json_schema_extra={"enum": [*choices.values]})


def players(entrant: EntrantOrTeam) -> list[PlayerRef]:
    return [who(player) for player in (entrant if isinstance(entrant, list) else [entrant])]


def who(player: PlayerIn) -> PlayerRef:
    if isinstance(player, str):
        return PlayerRef(player)
    if isinstance(player, PlayerId):
        return PlayerRef(id=player.id)
    number = "" if player.number is None else str(player.number)
    if isinstance(player, Team):
        squad = tuple(map(who, player.players))
        return TeamRef(player.name, player.club or "", number, None, player.venue or "", squad)
    return PlayerRef(player.name, player.club or "", number, sex=player.sex, born=player.born)
