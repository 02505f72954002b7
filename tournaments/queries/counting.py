"""Counting stored results and penalties into rows, afresh."""

from dataclasses import replace
from decimal import Decimal
from typing import Literal

from django.db.models import QuerySet, Sum

from analytics.standings import Row, Scoring, standings
from tournaments.models import League, Match, Penalty, Season, Tournament
from tournaments.queries import results

By = Literal["player", "side"]


def scoring(owner: League | Tournament) -> Scoring:
    chosen = Scoring(**owner.scoring)
    win, draw, loss = chosen.points
    return replace(chosen, points=(win, draw, loss), order=tuple(chosen.order))


def league_rows(league: League, by: By, season: Season | None) -> list[Row]:
    tournaments = (season or league).tournaments.all()
    return standings(
        results.counted(Match.objects.filter(tournament__in=tournaments)),
        scoring(league),
        by=by,
        names=results.names(league),
        adjustments=_adjustments(Penalty.objects.filter(tournament__in=tournaments)),
    )


def tournament_rows(tournament: Tournament, by: By, stage: str) -> list[Row]:
    matches, entrants = tournament.matches.all(), tournament.entrants.all()
    if stage:
        matches = matches.filter(stage=stage)
        entrants = entrants.filter(seats__match__in=matches).distinct()
    if by == "side" and tournament.format == "rotating":
        entrants = entrants.none()
    return standings(
        results.counted(matches),
        scoring(tournament),
        by=by,
        names=results.names(tournament.league),
        entrants=[tuple(map(str, entrant.player_ids)) for entrant in entrants],
        adjustments=_adjustments(tournament.penalties.all()),
    )


def _adjustments(penalties: QuerySet[Penalty]) -> dict[str, Decimal]:
    totals = penalties.order_by().values_list("player").annotate(Sum("points"))
    return {str(player): -points for player, points in totals}
