from typing import Any, Literal

from ninja import Query, Router, Status
from pydantic import BaseModel, Field

from tournaments import access, addresses
from tournaments.api import shapes
from tournaments.api.requests import Body, Page, Request, Window, WriteRequest
from tournaments.leagues import members, players
from tournaments.models import Membership, Role

router = Router(tags=["people"])


class PlayerOut(BaseModel, from_attributes=True):
    id: int
    name: str
    club: str
    number: str = Field(description="The membership number.")


class Merge(Body):
    keep: shapes.PlayerIn
    drop: shapes.PlayerIn


class NewInvitation(Body):
    role: Literal["player", "scorer", "organiser", "owner"]
    player: shapes.PlayerIn | None = Field(None, description="Link the account to this player.")


class InvitationOut(BaseModel):
    url: str


class MemberOut(BaseModel):
    username: str
    role: str


@router.get("/leagues/{slug:slug}/players", response=Page[PlayerOut])
def list_players(request: Request, slug: str, window: Query[Window]) -> dict[str, Any]:
    roster = access.league(request.auth, slug).players.order_by("pk")
    return window.page(roster.values(*PlayerOut.model_fields), dict)


@router.post("/leagues/{slug:slug}/merges", response={201: PlayerOut})
def merge_players(request: WriteRequest, slug: str, body: Merge) -> Status[PlayerOut]:
    """Merge two players who are one person. The matches of `drop` go to `keep`."""
    league = access.league(request.auth, slug, Role.ORGANISER)
    kept = players.merge(league, shapes.who(body.keep), shapes.who(body.drop))
    return Status(201, PlayerOut.model_validate(kept))


@router.get("/leagues/{slug:slug}/members", response=Page[MemberOut])
def list_members(request: Request, slug: str, window: Query[Window]) -> dict[str, Any]:
    memberships = access.league(request.auth, slug, Role.ORGANISER).memberships
    return window.page(memberships.select_related("user").order_by("pk"), _member)


@router.post("/leagues/{slug:slug}/invitations", response={201: InvitationOut})
def invite(request: WriteRequest, slug: str, body: NewInvitation) -> Status[InvitationOut]:
    """Create a link that gives the role to whoever opens it. It works once, within 14 days."""
    role = Role[body.role.upper()]
    league = access.league(request.auth, slug, role.granted_by)
    player = shapes.who(body.player) if body.player else None
    path = members.invite(league, role, request.auth, player)
    return Status(201, InvitationOut(url=addresses.public(request, path)))


def _member(membership: Membership) -> MemberOut:
    return MemberOut(username=membership.user.username, role=Role(membership.role).name.lower())
