import datetime as dates
from typing import Any

from django.views.decorators.cache import never_cache
from ninja import Query, Router, Status
from ninja.decorators import decorate_view
from pydantic import BaseModel, Field

from tournaments import access
from tournaments.leagues import claims, together
from tournaments.models import Rating, Role, User
from tournaments.personal import deletion, download, overview
from tournaments.personal.shapes import ClaimOut, OwnMatchOut, OwnPlayerRef, OwnRoomOut
from tournaments.personal.upcoming import Upcoming
from tournaments.web.api.requests import Body, Page, Request, Window, WriteRequest, account_of

router = Router(tags=["people"])


class UpcomingOut(BaseModel):
    match: int
    tournament: str
    round: int
    table: int | None
    date: dates.date | None
    time: dates.time | None = Field(description="In the league's time zone.")
    venue: str
    team: str = Field(description="Your team, if the match is its fixture.")
    partners: list[str]
    opponents: list[str]


class OwnRatingOut(BaseModel):
    game: str
    rank: int | None
    rating: float
    low: float
    high: float
    played: int


class OwnPlayerOut(OwnPlayerRef):
    next: list[UpcomingOut] = Field(description="One for each tournament, the soonest first.")
    latest: list[OwnMatchOut]
    ratings: list[OwnRatingOut]


class ClubRequestOut(BaseModel):
    club: str
    federation: str


class MeOut(BaseModel):
    username: str
    shows_leagues_together: bool
    players: list[OwnPlayerOut]
    leagues: list[str]
    claims: list[ClaimOut] = Field(description="Yours, which an organiser has still to answer.")
    claims_to_answer: list[ClaimOut]
    clubs_to_answer: list[ClubRequestOut] = Field(description="Leagues that ask to join yours.")
    bots: list[str]
    rooms: list[OwnRoomOut] = Field(description="The latest few. `/rooms` has all, with links.")


class MeChange(Body):
    shows_leagues_together: bool


class AccountDeletion(Body):
    password: str = Field("", description="The account's password, if it has one.")


@router.get("/me", response=MeOut)
def get_me(request: Request) -> MeOut:
    """Show your players with their next and latest matches, and your leagues, bots and rooms."""
    return _me(account_of(request))


@router.patch("/me", response=MeOut)
def change_me(request: WriteRequest, body: MeChange) -> MeOut:
    """Choose whether each of your players in a public league links to the others."""
    together.choose(request.auth, is_shown=body.shows_leagues_together)
    return _me(request.auth)


@router.get("/me/data", response=dict[str, Any])
@decorate_view(never_cache)
def get_my_data(request: Request) -> dict[str, Any]:
    """Download your account, roles, players, matches, claims, bots and rooms."""
    return download.data_of(account_of(request))


@router.post("/me/deletion", response={204: None})
@decorate_view(never_cache)  # So that no Idempotency-Key stores a digest of the password.
def delete_account(request: WriteRequest, body: AccountDeletion) -> Status[None]:
    """Delete your account. Your players and their results stay in their leagues."""
    deletion.delete_account(request.auth, body.password)
    return Status(204, None)


@router.delete("/me/players/{int:id}", response={204: None})
def unlink_player(request: WriteRequest, id: int) -> Status[None]:
    """Part your account from a player. You stay a member of the league."""
    claims.unlink(request.auth, id)
    return Status(204, None)


@router.delete("/me/claims/{int:id}", response={204: None})
def withdraw_claim(request: WriteRequest, id: int) -> Status[None]:
    claims.withdraw(request.auth, id)
    return Status(204, None)


@router.post("/players/{int:id}/claims", response={201: ClaimOut})
def claim_player(request: WriteRequest, id: int) -> Status[ClaimOut]:
    """Say "This is me". An organiser of the player's league answers."""
    return Status(201, ClaimOut.of(claims.ask(access.player(request.auth, id), request.auth)))


@router.get("/leagues/{slug:slug}/claims", response=Page[ClaimOut])
def list_claims(request: Request, slug: str, window: Query[Window]) -> dict[str, Any]:
    league = access.league(request.auth, slug, Role.ORGANISER)
    return window.page(claims.waiting().filter(player__league=league), ClaimOut.of)


@router.put("/leagues/{slug:slug}/claims/{int:id}", response={204: None})
def accept_claim(request: WriteRequest, slug: str, id: int) -> Status[None]:
    """Link the account to the player, and make it a member of the league."""
    claims.answer(claims.find(access.league(request.auth, slug, Role.ORGANISER), id), accept=True)
    return Status(204, None)


@router.delete("/leagues/{slug:slug}/claims/{int:id}", response={204: None})
def refuse_claim(request: WriteRequest, slug: str, id: int) -> Status[None]:
    claims.answer(claims.find(access.league(request.auth, slug, Role.ORGANISER), id), accept=False)
    return Status(204, None)


def _me(user: User) -> MeOut:
    found = overview.of_account(user)
    return MeOut(
        username=user.username,
        shows_leagues_together=user.shows_leagues_together,
        players=[_player(each) for each in found.players],
        leagues=[each.slug for each in found.leagues],
        claims=[ClaimOut.of(each) for each in found.own_claims],
        claims_to_answer=[ClaimOut.of(each) for each in found.claims_to_answer],
        clubs_to_answer=[
            ClubRequestOut(club=each.club.slug, federation=each.federation.slug)
            for each in found.clubs_to_answer
        ],
        bots=[each.slug for each in found.bots],
        rooms=[OwnRoomOut.of(each.seat) for each in found.own_rooms],
    )


def _player(own: overview.OwnPlayer) -> OwnPlayerOut:
    return OwnPlayerOut(
        **OwnPlayerRef.of(own.player).model_dump(),
        next=[_upcoming(each) for each in own.upcoming],
        latest=[OwnMatchOut.of(each) for each in own.latest],
        ratings=[_rating(each) for each in own.ratings],
    )


def _upcoming(upcoming: Upcoming) -> UpcomingOut:
    match = upcoming.match
    return UpcomingOut(
        match=match.pk,
        tournament=match.tournament.name,
        round=match.round,
        table=upcoming.table,
        date=match.date,
        time=match.start_time,
        venue=match.venue,
        team=upcoming.team,
        partners=[each.name for each in upcoming.partners],
        opponents=upcoming.opponents,
    )


def _rating(rating: Rating) -> OwnRatingOut:
    return OwnRatingOut(
        game=rating.ranking.game,
        rank=rating.rank,
        rating=round(rating.rating, 1),
        low=round(rating.low, 1),
        high=round(rating.high, 1),
        played=rating.played,
    )
