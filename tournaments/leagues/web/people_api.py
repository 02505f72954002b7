from datetime import datetime
from typing import Any, Literal

from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache
from ninja import Query, Router, Status
from ninja.decorators import decorate_view
from pydantic import BaseModel, Field, StrictInt

from tournaments import access
from tournaments.leagues import members, players
from tournaments.leagues.secret_links import LinkKind
from tournaments.models import Invitation, Membership, Player, Role
from tournaments.web import addresses
from tournaments.web.api import shapes
from tournaments.web.api.requests import Body, Page, Request, Window, WriteRequest

router = Router(tags=["people"])

RoleName = Literal["player", "scorer", "organiser", "owner"]


class PlayerOut(BaseModel):
    id: int
    name: str
    club: str
    number: str = Field(description="The membership number. It is empty except for organisers.")
    sex: str | None = Field(
        default=None, description="`f` or `m`. Only for organisers, and if known."
    )
    born: int | None = Field(
        default=None, description="The year. Only for organisers, and if known."
    )


class PlayerChange(Body):
    name: str | None = None
    club: str | None = None
    number: str | None = Field(None, description="The membership number.")
    sex: Literal["f", "m", ""] | None = Field(None, description="An empty text removes it.")
    born: StrictInt | Literal["none"] | None = Field(None, description="The year of birth.")


class SpellingOut(BaseModel):
    id: int
    name: str


class Merge(Body):
    keep: shapes.PlayerIn
    drop: shapes.PlayerIn


class NewInvitation(Body):
    role: RoleName
    player: shapes.PlayerIn | None = Field(None, description="Link the account to this player.")
    reusable: bool = Field(False, description="Let a whole class use it. Only for `player`.")


class InvitationOut(BaseModel):
    url: str


class OpenInvitation(BaseModel):
    id: int
    role: str
    reusable: bool
    expires_at: datetime


class MemberOut(BaseModel):
    id: int
    username: str
    role: str


class MemberChange(Body):
    role: RoleName


class RenewalOut(BaseModel):
    kind: LinkKind
    to_do: str = Field(description="What to print or send again.")
    url: str = Field(description="The page that has the new links.")


class Renewals(BaseModel):
    renewed: list[RenewalOut] = Field(description="Links in use that have stopped working.")


@router.get("/leagues/{slug:slug}/players", response=Page[PlayerOut], exclude_none=True)
def list_players(request: Request, slug: str, window: Query[Window]) -> dict[str, Any]:
    league = access.league(request.auth, slug)
    show = _with_details if access.may_see(request.auth, league).numbers else _public
    return window.page(league.players.order_by("pk"), show)


@router.patch("/leagues/{slug:slug}/players/{int:id}", response=PlayerOut, exclude_none=True)
def change_player(request: WriteRequest, slug: str, id: int, body: PlayerChange) -> PlayerOut:
    """Change a player's details. Those that are left out stay as they are."""
    return _with_details(players.update_player(_player(request, slug, id), **body.model_dump()))


@router.delete("/leagues/{slug:slug}/players/{int:id}", response={204: None})
def delete_player(request: WriteRequest, slug: str, id: int) -> Status[None]:
    """Delete a player who has no matches, and is not entered anywhere."""
    players.delete_player(_player(request, slug, id))
    return Status(204, None)


@router.get("/leagues/{slug:slug}/players/{int:id}/spellings", response=Page[SpellingOut])
def list_spellings(request: Request, slug: str, id: int, window: Query[Window]) -> dict[str, Any]:
    """List the old names that still find a player, in lower case. It is for organisers."""
    spellings = _player(request, slug, id).spellings.order_by("pk")
    return window.page(spellings, lambda each: {"id": each.pk, "name": each.key})


@router.delete(
    "/leagues/{slug:slug}/players/{int:id}/spellings/{int:spelling}", response={204: None}
)
def forget_spelling(request: WriteRequest, slug: str, id: int, spelling: int) -> Status[None]:
    player = _player(request, slug, id)
    players.forget_spelling(player, get_object_or_404(player.spellings, pk=spelling).key)
    return Status(204, None)


@router.post("/leagues/{slug:slug}/merges", response={201: PlayerOut}, exclude_none=True)
def merge_players(request: WriteRequest, slug: str, body: Merge) -> Status[PlayerOut]:
    """Merge two players who are one person. The matches of `drop` go to `keep`."""
    league = access.league(request.auth, slug, Role.ORGANISER)
    kept = players.merge(league, shapes.who(body.keep), shapes.who(body.drop))
    return Status(201, _with_details(kept))


@router.get("/leagues/{slug:slug}/members", response=Page[MemberOut])
def list_members(request: Request, slug: str, window: Query[Window]) -> dict[str, Any]:
    memberships = access.league(request.auth, slug, Role.ORGANISER).memberships
    return window.page(memberships.select_related("user").order_by("pk"), _member)


@router.patch("/leagues/{slug:slug}/members/{int:id}", response=Renewals)
def change_member(request: WriteRequest, slug: str, id: int, body: MemberChange) -> Renewals:
    """Change a member's role. If they stop being an organiser, the links they saw are renewed."""
    return _set_role(request, slug, id, Role[body.role.upper()])


@router.delete("/leagues/{slug:slug}/members/{int:id}", response=Renewals)
def remove_member(request: WriteRequest, slug: str, id: int) -> Renewals:
    """Take an account out of the league, and renew the secret links that it saw."""
    return _set_role(request, slug, id, None)


@router.post("/leagues/{slug:slug}/invitations", response={201: InvitationOut})
@decorate_view(never_cache)  # The link is secret, so no Idempotency-Key may store it.
def invite(request: WriteRequest, slug: str, body: NewInvitation) -> Status[InvitationOut]:
    """Create a link that gives the role to whoever opens it. It lasts for 14 days."""
    role = Role[body.role.upper()]
    league = access.league(request.auth, slug, role.granted_by)
    player = shapes.who(body.player) if body.player else None
    path = members.invite(league, role, request.auth, player, reusable=body.reusable)
    return Status(201, InvitationOut(url=addresses.public(request, path)))


@router.get("/leagues/{slug:slug}/invitations", response=Page[OpenInvitation])
def list_invitations(request: Request, slug: str, window: Query[Window]) -> dict[str, Any]:
    """List the links that still work, oldest first."""
    league = access.league(request.auth, slug, Role.ORGANISER)
    return window.page(members.open_invitations().filter(league=league).order_by("pk"), _invitation)


@router.delete("/leagues/{slug:slug}/invitations/{int:id}", response={204: None})
def revoke_invitation(request: WriteRequest, slug: str, id: int) -> Status[None]:
    """Stop a link from working. Those who have joined stay."""
    league = access.league(request.auth, slug, Role.ORGANISER)
    for found in league.invitations.filter(pk=id):
        access.league(request.auth, slug, access.role_that_revokes(found))
        members.revoke(league, id)
    return Status(204, None)


def _set_role(request: WriteRequest, slug: str, id: int, role: Role | None) -> Renewals:
    membership = access.membership(request.auth, slug, id, role)
    renewed = [
        RenewalOut(kind=each.kind, to_do=each.to_do, url=addresses.public(request, each.path))
        for each in members.set_role(membership.league, membership.user, role)
    ]
    return Renewals(renewed=renewed)


def _invitation(found: Invitation) -> OpenInvitation:
    role = Role(found.role).name.lower()
    return OpenInvitation(
        id=found.pk, role=role, reusable=found.is_reusable, expires_at=found.expires_at
    )


def _member(membership: Membership) -> MemberOut:
    role = Role(membership.role).name.lower()
    return MemberOut(id=membership.pk, username=membership.user.username, role=role)


def _public(player: Player) -> PlayerOut:
    return PlayerOut(id=player.pk, name=player.name, club=player.club, number="")


def _with_details(player: Player) -> PlayerOut:
    private = {"number": player.number, "sex": player.sex or None, "born": player.born}
    return _public(player).model_copy(update=private)


def _player(request: Request | WriteRequest, slug: str, id: int) -> Player:
    league = access.league(request.auth, slug, Role.ORGANISER)
    return get_object_or_404(league.players, pk=id, bot=None)
