"""Categories in the API's bodies and answers."""

from typing import Annotated, Any, Literal

from pydantic import Field, StrictInt

from tournaments import access, limits
from tournaments.models import League, Tournament
from tournaments.standings import categories
from tournaments.web.api.requests import Body


class CategoryIn(Body):
    """Give a sex, an age or both. An age is the one reached in the year of the event."""

    name: str = Field(examples=["Women"])
    sex: Literal["f", "m"] | None = None
    from_age: StrictInt | None = Field(None, ge=0, le=limits.AGE)
    to_age: StrictInt | None = Field(None, ge=0, le=limits.AGE)


CategoriesIn = Annotated[
    list[CategoryIn] | None,
    Field(
        max_length=limits.CATEGORIES,
        description="They replace those given before. A tournament with none has its league's.",
    ),
]
CategoriesOut = Annotated[
    list[dict[str, str | int]],
    Field(
        default_factory=list,
        exclude_if=lambda found: not found,
        description="Left out if there are none. Only organisers get more than each `name`.",
    ),
]


def checked(given: list[CategoryIn] | None) -> list[dict[str, Any]]:
    return categories.checked([each.model_dump() for each in given or ()])


def shown(owner: League | Tournament, reader: access.Visitor) -> list[dict[str, Any]]:
    """Keep the conditions from visitors, since a narrow one would give away a year of birth."""
    found = categories.of(owner)
    league = owner if isinstance(owner, League) else owner.league
    if found and access.may_see(reader, league).numbers:
        return [each.as_dict() for each in found]
    return [{"name": each.name} for each in found]
