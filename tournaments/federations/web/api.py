from decimal import Decimal
from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from ninja import Query, Router
from pydantic import BaseModel, Field, StrictBool, StrictInt

from tournaments import access, limits
from tournaments.errors import Invalid
from tournaments.federations import joining, licences, weights
from tournaments.federations.licences import Licence
from tournaments.models import Affiliation, League, Player, Role, Tournament
from tournaments.web.api.requests import Body, Page, Request, Window, WriteRequest

router = Router(tags=["federations"])


class ClubOut(BaseModel):
    slug: str
    name: str
    accepted: bool = Field(description="False while it has only asked to join.")


class Holder(BaseModel):
    id: int
    name: str
    number: str


class LicenceOut(BaseModel):
    player: Holder = Field(description="The club's player.")
    league: str = Field(description="The club's slug.")
    state: licences.State
    counts_as: Holder | None = Field(description="The federation's player.")
    candidates: list[Holder] = Field(description="Its players with the same number or name.")


class LicenceIn(Body):
    """Give one of these."""

    counts_as: StrictInt | None = Field(None, description="The id of the federation's player.")
    new: StrictBool = Field(False, description="Add them to the federation's players.")
    leave_out: StrictBool = Field(False, description="They count for nothing in the federation.")


class WeightIn(Body):
    weight: Decimal = Field(ge=0, le=limits.WEIGHT, examples=[0.5])
    season: str | None = Field(
        None,
        description="The federation's season in which a club's tournament counts. At first it is "
        "the one with the name of the club's season, or else the latest.",
    )


class WeightOut(BaseModel):
    tournament_id: int
    tournament: str
    league: str = Field(description="The slug of the tournament's league.")
    weight: float
    season: str | None


@router.get("/leagues/{slug:slug}/clubs", response=Page[ClubOut])
def list_clubs(request: Request, slug: str, window: Query[Window]) -> dict[str, Any]:
    """List the leagues that ask to join this one, and then its clubs."""
    federation = access.league(request.auth, slug, Role.ORGANISER)
    return window.page(joining.of_federation(federation), _club)


@router.put("/leagues/{slug:slug}/clubs/{slug:club}", response=ClubOut)
def accept_club(request: WriteRequest, slug: str, club: str) -> ClubOut:
    found = access.affiliation(request.auth, slug, club)
    joining.accept(found.club, found.federation)
    found.is_accepted = True
    return _club(found)


@router.delete("/leagues/{slug:slug}/clubs/{slug:club}", response=ClubOut)
def remove_club(request: WriteRequest, slug: str, club: str) -> ClubOut:
    """Refuse a request, or end a membership with its weights and settled licences."""
    found = access.affiliation(request.auth, slug, club)
    joining.end(found.club, found.federation)
    found.is_accepted = False
    return _club(found)


@router.get("/leagues/{slug:slug}/licences", response=Page[LicenceOut])
def list_licences(
    request: Request, slug: str, window: Query[Window], settled: bool = False
) -> dict[str, Any]:
    """List the clubs' players who are yet to be settled or, with `settled`, those who were."""
    federation = access.league(request.auth, slug, Role.ORGANISER)
    wanted = licences.ANSWERED if settled else licences.UNSETTLED
    found = [each for each in licences.of_clubs(federation) if each.state in wanted]
    return {"items": _licences(found[window.part]), "count": len(found)}


@router.put("/leagues/{slug:slug}/licences/{int:player_id}", response=LicenceOut)
def settle_licence(request: WriteRequest, slug: str, player_id: int, body: LicenceIn) -> LicenceOut:
    """Say who a club's player is. It holds until the club changes their number."""
    federation, player = access.club_player(request.auth, slug, player_id)
    if body.new + body.leave_out + (body.counts_as is not None) != 1:
        raise Invalid(_("Give one of `counts_as`, `new` and `leave_out`."))
    if body.counts_as is None:
        licences.settle(federation, player.pk, "new" if body.new else "nobody")
    else:
        licences.settle(federation, player.pk, body.counts_as)
    for shown in _licences([e for e in licences.of_clubs(federation) if e.player == player.pk]):
        return shown
    raise Http404


@router.get("/leagues/{slug:slug}/weights", response=Page[WeightOut])
def list_weights(request: Request, slug: str, window: Query[Window]) -> dict[str, Any]:
    """List the league's tournaments and its clubs', newest first, with what each weighs."""
    league = access.league(request.auth, slug, Role.ORGANISER)
    found = weights.weighable(league).select_related("league", "season").order_by("-pk")
    return {"items": _weights(league, list(found[window.part])), "count": found.count()}


@router.put("/leagues/{slug:slug}/weights/{int:tournament_id}", response=WeightOut)
def set_weight(request: WriteRequest, slug: str, tournament_id: int, body: WeightIn) -> WeightOut:
    """Set what a tournament weighs in the league's circuit. With 0 it does not count."""
    league = access.league(request.auth, slug, Role.ORGANISER)
    tournament = get_object_or_404(weights.weighable(league), pk=tournament_id)
    weights.set_weights(league, {tournament.pk: body.weight}, body.season)
    return _weights(league, [tournament])[0]


def _club(found: Affiliation) -> ClubOut:
    return ClubOut(slug=found.club.slug, name=found.club.name, accepted=found.is_accepted)


def _licences(found: list[Licence]) -> list[LicenceOut]:
    return [
        LicenceOut(
            player=_holder(each.player),
            league=each.player.league.slug,
            state=each.state,
            counts_as=_holder(each.counts_as) if each.counts_as else None,
            candidates=list(map(_holder, each.candidates)),
        )
        for each in licences.with_players(found)
    ]


def _holder(player: Player) -> Holder:
    return Holder(id=player.pk, name=player.name, number=player.number)


def _weights(league: League, tournaments: list[Tournament]) -> list[WeightOut]:
    return [
        WeightOut(
            tournament_id=each.tournament.pk,
            tournament=each.tournament.name,
            league=each.tournament.league.slug,
            weight=float(each.weight),
            season=each.season.name if each.season else None,
        )
        for each in weights.of_each(league, tournaments)
    ]
