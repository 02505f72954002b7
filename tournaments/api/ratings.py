from typing import Any

from ninja import Query, Router
from pydantic import BaseModel

from tournaments import access, games
from tournaments.api.requests import Page, Request, Window
from tournaments.forms.dashboards import chosen
from tournaments.models import Rating
from tournaments.rankings.stored import all_time

router = Router(tags=["leagues"])


class RatingOut(BaseModel):
    rank: int
    name: str
    rating: float
    low: float
    high: float
    played: int


@router.get("/leagues/{slug:slug}/ratings", response=Page[RatingOut])
def league_ratings(
    request: Request, slug: str, window: Query[Window], game: str = ""
) -> dict[str, Any]:
    """As a worker last fitted them. `game` is by default the one that people have played most.

    Where both have played a game, `partners` is its people and `partners-bots` its bots.
    """
    stored = all_time(access.league(request.auth, slug))
    if game:
        games.check_name(game.removesuffix("-bots"))
    ranking = chosen(stored, game) if game else next(iter(stored), None)
    ratings = Rating.objects.filter(ranking=ranking).select_related("player").defer("profile")
    return window.of(ratings, Rating.as_dict)
