"""An account's mistakes in its rooms."""

from django.views.decorators.cache import never_cache
from ninja import Query, Router, Status
from ninja.decorators import decorate_view
from pydantic import BaseModel, Field

from tournaments.models import User
from tournaments.replay.web.api import WeaknessesOut
from tournaments.rooms import progress
from tournaments.web.api.requests import Request, WriteRequest, account_of

router = Router(tags=["reviews"])


class MistakesOut(WeaknessesOut):
    """Says where you lost points in your rooms. Each example's address holds your seat's token."""

    months: list[progress.Month] = Field(description="Up to six months, the latest first.")


class OfOwnGame(BaseModel):
    game: str = Field("", description="By default, that of your latest finished room.")


@router.get("/me/mistakes", response=MistakesOut)
@decorate_view(never_cache)
def get_my_mistakes(request: Request, wanted: Query[OfOwnGame]) -> MistakesOut:
    """Read your mistakes in rooms, by kind and by month."""
    user = account_of(request)
    return _show(user, progress.chosen_game(user, wanted.game))


@router.post("/me/reviews", response={202: MistakesOut})
def review_my_rooms(request: WriteRequest, wanted: Query[OfOwnGame]) -> Status[MistakesOut]:
    """Have your latest 20 finished rooms reviewed. Ask again while any are `unreviewed`."""
    user = request.auth
    game = progress.chosen_game(user, wanted.game)
    progress.ask(user, game, request.META["REMOTE_ADDR"])
    return Status(202, _show(user, game))


def _show(user: User, game: str) -> MistakesOut:
    return MistakesOut.model_validate(progress.of_account(user, game), from_attributes=True)
