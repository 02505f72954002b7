"""The standings of a league and of a tournament."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Literal

from django.core.cache import cache

from analytics.standings import Row, Scoring, standings
from tournaments.formats import FORMATS
from tournaments.models import League, Match, Tournament
from tournaments.queries import results
from tournaments.queries.events import event

By = Literal["player", "side"]


def scoring(tournament: Tournament) -> Scoring:
    chosen = tournament.scoring.items()
    return Scoring(**{key: tuple(v) if isinstance(v, list) else v for key, v in chosen})


def league_table(league: League, by: By = "player") -> list[Row]:
    def make() -> list[Row]:
        counted = results.counted(Match.objects.filter(tournament__league=league))
        return standings(counted, Scoring(), by=by, names=results.names(league))

    return _cached(league, f"league:{by}", make)


def tournament_table(tournament: Tournament, by: By = "player") -> list[Row]:
    return _cached(tournament.league, f"{tournament.pk}:{by}", lambda: _table(tournament, by))


def _table(tournament: Tournament, by: By) -> list[Row]:
    entrants = {e.pk: tuple(map(str, e.player_ids)) for e in tournament.entrants.all()}
    rows = standings(
        results.counted(tournament.matches.all()),
        scoring(tournament),
        by=by,
        names=results.names(tournament.league),
        entrants=entrants.values(),
    )
    form = FORMATS.get(tournament.format)
    if not form or not form.places:
        return rows
    places = form.places(event(tournament))
    return _by_place(rows, {key: places.get(pk, 0) for pk in entrants for key in entrants[pk]})


def _by_place(rows: list[Row], places: Mapping[str, int]) -> list[Row]:
    """In a bracket, how far an entrant got is the rank, whatever the points."""
    ordered = sorted(rows, key=lambda row: places[row.players[0]])
    ranks: dict[int, int] = {}
    return [
        replace(row, rank=ranks.setdefault(places[row.players[0]], position), split_by=None)
        for position, row in enumerate(ordered, 1)
    ]


def _cached(league: League, name: str, make: Callable[[], list[Row]]) -> list[Row]:
    key = f"table:{league.created_at.timestamp()}:{league.pk}:{name}"
    revision, rows = cache.get(key, (None, []))
    if revision != league.revision:
        rows = make()
        cache.set(key, (league.revision, rows), None)
    return list(rows)
