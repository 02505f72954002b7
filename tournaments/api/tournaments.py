from dataclasses import fields
from datetime import datetime
from typing import Annotated, Any, Literal

from django.db import transaction
from django.http import Http404
from django.utils.translation import gettext as _
from ninja import Query, Router, Status
from pydantic import AwareDatetime, BaseModel, Field, StrictInt

from analytics.standings import Row
from tournaments import access, limits
from tournaments.api import shapes
from tournaments.api.requests import Page, Request, Window, WriteRequest
from tournaments.errors import Invalid
from tournaments.events import planning, roll_backs, rounds
from tournaments.formats.pairings import Options
from tournaments.models import Role, Tournament
from tournaments.standings import counting, tables

router = Router(tags=["tournaments"])

_WHO_PLAYS = {"entrants", "bots", "entries_close_at"}

Rounds = Annotated[StrictInt, Field(ge=1, le=limits.ROUNDS)]
RollBack = Annotated[
    bool, Field(description="Reseat a knockout after groups, even if it then loses results.")
]


class NewTournament(shapes.ScoringIn):
    name: str
    format: str
    game: str
    entrants: list[shapes.EntrantIn] = Field([], max_length=limits.ENTRANTS)
    bots: list[str] = Field([], max_length=limits.ENTRANTS)
    rules: dict[str, StrictInt | bool | str] | None = None
    best_of: StrictInt = Field(1, ge=1, le=limits.GAMES)
    season: str = ""
    seed: StrictInt | None = Field(None, ge=0, lt=2**128)
    entries_close_at: AwareDatetime | None = None
    matches_per_pair: StrictInt | None = Field(None, ge=1, le=limits.MATCHES)
    third_place: bool | None = None
    groups: StrictInt | None = Field(None, ge=1, le=limits.ENTRANTS)
    qualifiers: StrictInt | None = Field(None, ge=1, le=limits.ENTRANTS)
    rounds: Rounds | None = None
    pairing: Literal["schedule", "standing"] | None = None
    table_size: StrictInt | None = Field(None, ge=2, le=limits.SIDES)


class TournamentChange(shapes.ScoringIn):
    name: str | None = None
    season: str | None = None
    rounds: Rounds | None = None
    status: Literal["finished"] | None = Field(None, description="Closes a ladder.")
    game: str | None = Field(None, description="Until the start.")
    rules: dict[str, StrictInt | bool | str] | None = Field(
        None, description="Until the start. They replace all the rules chosen before."
    )
    best_of: StrictInt | None = Field(None, ge=1, le=limits.GAMES, description="Until the start.")
    entries_close_at: AwareDatetime | None = Field(None, description="Until the start.")
    roll_back: RollBack = False


class TournamentOut(BaseModel):
    id: int
    league: str
    season: str | None
    name: str
    format: str
    game: str
    status: Tournament.Status
    entries_close_at: datetime | None


@router.get("/leagues/{slug:slug}/tournaments", response=Page[TournamentOut])
def list_tournaments(request: Request, slug: str, window: Query[Window]) -> dict[str, Any]:
    found = access.league(request.auth, slug).tournaments.select_related("season")
    return window.of(found.order_by("pk"), show)


@router.post("/leagues/{slug:slug}/tournaments", response={201: TournamentOut})
def create_tournament(
    request: WriteRequest, slug: str, body: NewTournament
) -> Status[TournamentOut]:
    league = access.league(request.auth, slug, Role.ORGANISER)
    if body.format != "ladder" and not body.model_fields_set & _WHO_PLAYS:
        raise Invalid(_("Give entrants or bots. An empty list can be filled later."))
    plan = planning.Plan(
        name=body.name,
        format=body.format,
        game=body.game,
        entrants=[shapes.players(entrant) for entrant in body.entrants],
        bots=body.bots,
        rules=body.rules or {},
        options=body.model_dump(include={each.name for each in fields(Options)}, exclude_none=True),
        scoring=body.scoring,
        best_of=body.best_of,
        season=body.season,
        seed=body.seed,
        entries_close_at=body.entries_close_at,
    )
    return Status(201, show(planning.create_tournament(league, plan)))


@router.get("/tournaments/{int:id}", response=TournamentOut)
def get_tournament(request: Request, id: int) -> TournamentOut:
    return show(access.tournament(request.auth, id))


@router.patch("/tournaments/{int:id}", response=TournamentOut)
def change_tournament(request: WriteRequest, id: int, body: TournamentChange) -> TournamentOut:
    tournament = access.tournament(request.auth, id, Role.ORGANISER)
    with transaction.atomic():
        planning.update_tournament(
            tournament,
            name=body.name,
            season=body.season,
            scoring=tournament.scoring | body.scoring,
            round_count=body.rounds,
            game=body.game,
            rules=body.rules,
            best_of=body.best_of,
            entries_close_at=body.entries_close_at,
            roll_back=body.roll_back,
        )
        if body.status:
            planning.close_ladder(tournament)
    return show(tournament)


@router.post("/tournaments/{int:id}/rounds", response={201: TournamentOut})
def next_round(request: WriteRequest, id: int) -> Status[TournamentOut]:
    """Start the tournament, or pair its next round."""
    tournament = access.tournament(request.auth, id, Role.ORGANISER)
    rounds.next_round(tournament)
    return Status(201, show(tournament))


@router.delete("/tournaments/{int:id}/rounds/last", response=TournamentOut)
def undo_round(request: WriteRequest, id: int, roll_back: bool = False) -> TournamentOut:
    """Where all was drawn at once, that draw. If it has results, this needs `roll_back`."""
    tournament = access.tournament(request.auth, id, Role.ORGANISER)
    rounds.undo_round(tournament, roll_back=roll_back)
    return show(tournament)


@router.put("/tournaments/{int:id}/knockout", response=TournamentOut)
def reseat_knockout(request: WriteRequest, id: int, roll_back: bool = False) -> TournamentOut:
    """Seat the knockout as the groups' tables now stand. To lose results, it needs `roll_back`."""
    tournament = access.tournament(request.auth, id, Role.ORGANISER)
    roll_backs.reseat(tournament, roll_back=roll_back)
    return show(tournament)


@router.get("/tournaments/{int:id}/standings", response=Page[shapes.Standing])
def tournament_standings(
    request: Request, id: int, window: Query[Window], by: counting.By = "player", stage: str = ""
) -> dict[str, Any]:
    """`stage` is a group, such as `group-A`."""
    tournament = access.tournament(request.auth, id)
    if stage and stage not in tables.groups(tournament):
        raise Http404
    return window.of(tables.tournament_table(tournament, by, stage), Row.as_dict)


def show(tournament: Tournament) -> TournamentOut:
    return TournamentOut(
        id=tournament.pk,
        league=tournament.league.slug,
        season=tournament.season.name if tournament.season else None,
        name=tournament.name,
        format=tournament.format,
        game=tournament.game,
        status=Tournament.Status(tournament.status),
        entries_close_at=tournament.entries_close_at,
    )
