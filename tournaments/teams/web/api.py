"""Routes for the match reports that captains send and agree, and for the teams' links."""

import datetime as dates
from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from ninja import Query, Router
from pydantic import BaseModel, Field, StrictInt

from analytics.cards import MOST_LEGS
from tournaments import access
from tournaments.events import squads
from tournaments.models import Entrant, Match, Role, Tournament
from tournaments.results import entering
from tournaments.results.entries import Entry
from tournaments.teams import links, report_exchange, shown_reports, team_season
from tournaments.teams.shown_reports import ShownReport
from tournaments.teams.web.card_shapes import LegIn
from tournaments.web import addresses
from tournaments.web.api import shapes
from tournaments.web.api.requests import Body, Page, Request, Window, WriteRequest

router = Router(tags=["captains"])


class SentReportIn(Body):
    """Give one of legs, scores or forfeit."""

    legs: list[LegIn] | None = Field(None, max_length=MOST_LEGS)
    scores: list[StrictInt] | None = None
    forfeit: list[StrictInt] | None = Field(None, description="The sides that forfeit, from 0.")
    winner: StrictInt | None = Field(
        None, description="The side, from 0, that won the decider of a level cup tie of teams."
    )
    revision: StrictInt | None = Field(None, description="Refuse if the fixture has changed since.")


class SeenReport(Body):
    card: StrictInt = Field(ge=0, lt=2**63, description="The `id` of the report that was seen.")


class Objection(SeenReport):
    note: str = Field(description="What is wrong with it.")


class SentLegOut(BaseModel):
    sides: list[list[str]]
    scores: list[int] | None
    forfeit: list[int] | None
    winner: int | None


class SentReportOut(BaseModel):
    id: int
    team: str | None = Field(description="The team whose captain sent it.")
    scores: list[int]
    legs: list[SentLegOut] | None
    forfeit: list[int] | None
    winner: int | None = Field(description="The side that won, counted from 0.")
    objection: str | None = Field(description="Why the other captain disputes it.")


class SquadPlayerOut(BaseModel):
    id: int
    name: str


class ReportsOut(BaseModel):
    id: int = Field(description="The match's id.")
    tournament: str
    season: str | None
    round: int
    date: dates.date | None
    time: dates.time | None = Field(description="When it starts, in the league's time zone.")
    postponed: bool
    venue: str | None
    teams: list[str] = Field(description="The home team, then the away team.")
    squads: list[list[SquadPlayerOut]]
    status: str = shapes.one_of(Match.Status)
    revision: int
    cards: list[SentReportOut] = Field(description="Those that are sent in, and not final.")
    final: SentReportOut | None


class TeamLinkOut(BaseModel):
    team: str
    season: str | None
    player_id: int
    code: str
    url: str


@router.get("/captains/{code}/fixtures", auth=None, response=Page[ReportsOut])
def captain_fixtures(request: HttpRequest, code: str, window: Query[Window]) -> dict[str, Any]:
    """List the fixtures of the team whose link has this code. It needs no token."""
    fixtures = team_season.fixtures(access.team_link(code))
    return window.page([each.match for each in fixtures], _out)


@router.put("/captains/{code}/fixtures/{int:id}/card", auth=None, response=ReportsOut)
def send_report(request: HttpRequest, code: str, id: int, body: SentReportIn) -> ReportsOut:
    """Send the team's report, or replace it. It is final if the other team sent the same."""
    team, match = access.team_fixture(code, id)
    legs = None if body.legs is None else [leg.entry() for leg in body.legs]
    report_exchange.send(match, team, Entry(**body.model_dump(exclude={"legs"}), legs=legs))
    return _out(entering.reload_match(id))


@router.post("/captains/{code}/fixtures/{int:id}/agreement", auth=None, response=ReportsOut)
def agree_report(request: HttpRequest, code: str, id: int, body: SeenReport) -> ReportsOut:
    """Agree the other team's report, which makes it final."""
    team, match = access.team_fixture(code, id)
    report_exchange.agree(match, team, body.card)
    return _out(entering.reload_match(id))


@router.post("/captains/{code}/fixtures/{int:id}/dispute", auth=None, response=ReportsOut)
def dispute_report(request: HttpRequest, code: str, id: int, body: Objection) -> ReportsOut:
    team, match = access.team_fixture(code, id)
    report_exchange.dispute(match, team, body.card, body.note)
    return _out(entering.reload_match(id))


@router.get("/tournaments/{int:id}/cards", response=Page[ReportsOut])
def outstanding_reports(request: Request, id: int, window: Query[Window]) -> dict[str, Any]:
    """List the fixtures that are disputed, then those sent in, then those that are overdue."""
    tournament = access.tournament(request.auth, id, Role.ORGANISER)
    links.teams_of(tournament)
    return window.page([m for each in shown_reports.outstanding(tournament) for m in each], _out)


@router.post("/matches/{int:id}/settlement", response=ReportsOut)
def settle_report(request: WriteRequest, id: int, body: SeenReport) -> ReportsOut:
    """Make a captain's report final, whatever the other captain says."""
    report_exchange.settle(access.match(request.auth, id, Role.SCORER), body.card, request.auth)
    return _out(entering.reload_match(id))


@router.get("/tournaments/{int:id}/team-links", response=Page[TeamLinkOut])
def list_team_links(request: Request, id: int, window: Query[Window]) -> dict[str, Any]:
    codes = links.codes(access.tournament(request.auth, id, Role.ORGANISER))
    return window.page(list(codes), lambda team: _link(request, team, codes[team]))


@router.delete("/tournaments/{int:id}/team-links/{int:player_id}", response=TeamLinkOut)
def revoke_team_link(request: WriteRequest, id: int, player_id: int) -> TeamLinkOut:
    """Revoke a team's link, and return its new one."""
    team = links.revoke(access.tournament(request.auth, id, Role.ORGANISER), player_id)
    return _link(request, team, links.codes(team.tournament)[team])


def _link(request: HttpRequest, team: Entrant, code: str) -> TeamLinkOut:
    url = addresses.public(request, reverse("captain", args=[code]), team.tournament.hall_address)
    season = _season(team.tournament)
    return TeamLinkOut(team=team.name, season=season, player_id=team.player_id, code=code, url=url)


def _season(tournament: Tournament) -> str | None:
    return tournament.season.name if tournament.season else None


def _out(match: Match) -> ReportsOut:
    seats = [side[0] for side in match.sides if side]
    fielded = [
        squad for side, squad in zip(match.sides, squads.of_match(match), strict=True) if side
    ]
    return ReportsOut(
        id=match.pk,
        tournament=match.tournament.name,
        season=_season(match.tournament),
        round=match.round,
        date=match.date,
        time=match.start_time,
        postponed=match.awaits_new_date,
        venue=match.venue or None,
        teams=[seat.name for seat in seats],
        squads=[[SquadPlayerOut(id=p.pk, name=p.name) for p in squad] for squad in fielded],
        status=match.status,
        revision=match.revision,
        cards=list(map(_report, shown_reports.sent_in(match))),
        final=_report(shown_reports.shown(match, [match.result])[0]) if match.result else None,
    )


def _report(report: ShownReport) -> SentReportOut:
    legs = [
        SentLegOut(
            sides=[[player.name for player in side] for side in leg.sides if side],
            scores=None if leg.forfeit else stored["scores"],
            forfeit=leg.forfeit or None,
            winner=leg.winner,
        )
        for leg, stored in zip(report.legs, report.result.legs, strict=True)
    ]
    return SentReportOut(
        id=report.result.pk,
        team=report.team.name if report.team else None,
        scores=report.result.scores,
        legs=legs or None,
        forfeit=report.result.forfeits or None,
        winner=report.result.winner if report.result.scores else None,
        objection=report.result.reason if report.team and report.result.reason else None,
    )
