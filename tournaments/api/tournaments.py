from dataclasses import fields
from typing import Annotated, Any

from ninja import Query, Router, Status
from pydantic import AwareDatetime, BaseModel, Field, StrictInt

from analytics.standings import Row, Scoring
from tournaments import access, limits
from tournaments.api.leagues import Standing
from tournaments.api.requests import Body, Page, Request, Window, WriteRequest
from tournaments.formats.pairings import Options
from tournaments.models import Role, Tournament
from tournaments.queries import tables
from tournaments.services import rounds, tournaments
from tournaments.services.roster import Who

router = Router(tags=["tournaments"])

Score = Annotated[StrictInt, Field(ge=0, le=limits.SCORE)]


class PlayerId(Body):
    id: StrictInt


class NamedPlayer(Body):
    name: str
    club: str | None = None
    number: str | StrictInt | None = None


PlayerIn = str | PlayerId | NamedPlayer


class NewTournament(Body):
    name: str
    format: str
    game: str
    entrants: list[PlayerIn | list[PlayerIn]] = Field([], max_length=limits.ENTRANTS)
    bots: list[str] = Field([], max_length=limits.ENTRANTS)
    rules: dict[str, StrictInt | bool | str] | None = None
    best_of: StrictInt = Field(1, ge=1, le=limits.GAMES)
    seed: StrictInt | None = Field(None, ge=0, lt=2**128)
    entries_close_at: AwareDatetime | None = None
    matches_per_pair: StrictInt | None = Field(None, ge=1, le=limits.MATCHES)
    third_place: bool | None = None
    points: tuple[float, float, float] | None = None
    order: list[str] | None = None
    bye_score: Score | None = None
    forfeit_score: Score | None = None


class TournamentOut(BaseModel):
    id: int
    league: str
    name: str
    format: str
    game: str
    status: Tournament.Status


@router.get("/leagues/{slug:slug}/tournaments", response=Page[TournamentOut])
def list_tournaments(request: Request, slug: str, window: Query[Window]) -> dict[str, Any]:
    return window.of(access.league(request.auth, slug).tournaments.order_by("pk"), _show)


@router.post("/leagues/{slug:slug}/tournaments", response={201: TournamentOut})
def create_tournament(
    request: WriteRequest, slug: str, body: NewTournament
) -> Status[TournamentOut]:
    league = access.league(request.auth, slug, Role.ORGANISER)
    plan = tournaments.Plan(
        name=body.name,
        format=body.format,
        game=body.game,
        entrants=[_entrant(entrant) for entrant in body.entrants],
        bots=body.bots,
        rules=body.rules or {},
        options=_given(body, Options),
        scoring=_given(body, Scoring),
        best_of=body.best_of,
        seed=body.seed,
        entries_close_at=body.entries_close_at,
    )
    return Status(201, _show(tournaments.create_tournament(league, plan)))


@router.get("/tournaments/{int:id}", response=TournamentOut)
def get_tournament(request: Request, id: int) -> TournamentOut:
    return _show(access.tournament(request.auth, id))


@router.post("/tournaments/{int:id}/rounds", response={201: TournamentOut})
def next_round(request: WriteRequest, id: int) -> Status[TournamentOut]:
    """Start the tournament, or pair its next round."""
    tournament = access.tournament(request.auth, id, Role.ORGANISER)
    rounds.next_round(tournament)
    return Status(201, _show(tournament))


@router.get("/tournaments/{int:id}/standings", response=Page[Standing])
def tournament_standings(
    request: Request, id: int, window: Query[Window], by: tables.By = "player"
) -> dict[str, Any]:
    return window.of(tables.tournament_table(access.tournament(request.auth, id), by), Row.as_dict)


def _entrant(entrant: PlayerIn | list[PlayerIn]) -> list[Who]:
    return [_who(player) for player in (entrant if isinstance(entrant, list) else [entrant])]


def _who(player: PlayerIn) -> Who:
    if isinstance(player, str):
        return Who(player)
    if isinstance(player, PlayerId):
        return Who(id=player.id)
    return Who(player.name, player.club or "", "" if player.number is None else str(player.number))


def _given(body: Body, shape: type[Options | Scoring]) -> dict[str, Any]:
    return body.model_dump(include={field.name for field in fields(shape)}, exclude_none=True)


def _show(tournament: Tournament) -> TournamentOut:
    return TournamentOut(
        id=tournament.pk,
        league=tournament.league.slug,
        name=tournament.name,
        format=tournament.format,
        game=tournament.game,
        status=Tournament.Status(tournament.status),
    )
