"""The standings of a league, a season and a tournament, as they are shown."""

from collections.abc import Mapping
from dataclasses import replace

from django.db.models import Count

from analytics.standings import Row
from tournaments.formats import FORMATS
from tournaments.models import League, Season, Seat, Tournament
from tournaments.queries.cache import cached
from tournaments.queries.counting import By, league_rows, scoring, tournament_rows
from tournaments.queries.events import event

__all__ = ["By", "groups", "has_pairs", "league_table", "scoring", "tournament_table"]


def league_table(league: League, by: By = "player", season: Season | None = None) -> list[Row]:
    name = f"league:{by}:{season and season.pk}"
    return cached(league, name, lambda: league_rows(league, by, season))


def tournament_table(tournament: Tournament, by: By = "player", stage: str = "") -> list[Row]:
    """Of one group's matches, or of all."""
    name = f"table:{tournament.pk}:{by}:{stage}"
    return cached(tournament.league, name, lambda: _table(tournament, by, stage))


def groups(tournament: Tournament) -> list[str]:
    if tournament.options.get("groups", 1) == 1:
        return []
    stages = tournament.matches.filter(key="").values_list("stage", flat=True)
    return sorted(set(stages.distinct()), key=lambda stage: (len(stage), stage))


def has_pairs(league: League, tournament: Tournament | None = None) -> bool:
    """Whether a table by side would differ from the table by player."""
    seats = Seat.objects.filter(match__tournament__league=league)
    if tournament:
        seats = seats.filter(match__tournament=tournament)
    shared = seats.values("match", "side").annotate(players=Count("pk")).filter(players__gt=1)
    return cached(league, f"pairs:{tournament and tournament.pk}", shared.exists)


def _table(tournament: Tournament, by: By, stage: str) -> list[Row]:
    rows = tournament_rows(tournament, by, stage)
    form = FORMATS.get(tournament.format)
    if stage or not form or not form.places or not tournament.matches.filter(key__gt="").exists():
        return rows
    places = form.places(event(tournament))
    entrants = tournament.entrants.all()
    return _by_place(rows, {str(p): places.get(e.pk, 0) for e in entrants for p in e.player_ids})


def _by_place(rows: list[Row], places: Mapping[str, int]) -> list[Row]:
    """In a bracket, how far an entrant got is the rank, whatever the points."""
    ordered = sorted(rows, key=lambda row: places.get(row.players[0], 0))
    ranks: dict[int, int] = {}
    return [
        replace(row, rank=ranks.setdefault(places.get(row.players[0], 0), position), split_by=None)
        for position, row in enumerate(ordered, 1)
    ]
