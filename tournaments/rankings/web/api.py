from typing import Any

from ninja import Query, Router
from pydantic import BaseModel, Field

from tournaments import access, games
from tournaments.models import Rating
from tournaments.rankings.stored import all_time
from tournaments.rankings.web.forms import find_ranking
from tournaments.standings import categories
from tournaments.web.api.requests import Page, Request, Window

router = Router(tags=["leagues"])


class RatingOut(BaseModel):
    rank: int
    name: str
    rating: float
    low: float = Field(description="The lower end of the rating's 95% interval.")
    high: float = Field(description="The upper end of the rating's 95% interval.")
    played: int = Field(description="How many matches the rating comes from.")


class RatingsOut(Page[RatingOut]):
    behind: bool = Field(description="Whether the latest changes are still being added.")


@router.get("/leagues/{slug:slug}/ratings", response=RatingsOut)
def league_ratings(
    request: Request, slug: str, window: Query[Window], game: str = "", category: str = ""
) -> dict[str, Any]:
    """List the latest ratings. `game` defaults to the game that people have played most.

    If people and bots have both played it, add `-bots` for the bots, as in `partners-bots`.
    `category` keeps its players, ranked from 1.
    """
    league = access.league(request.auth, slug)
    stored = all_time(league)
    if game:
        games.check_name(game.removesuffix("-bots"))
    ranking = find_ranking(stored, game) if game else next(iter(stored), None)
    if category:
        name = categories.named(league, category).name
        page = window.page(categories.ratings(ranking, name) if ranking else [], Rating.as_dict)
    else:
        ratings = Rating.objects.filter(ranking=ranking).select_related("player").defer("profile")
        page = window.page(ratings, Rating.as_dict)
    return page | {"behind": league.awaits_refit}
