"""The standings of a league and of a tournament."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from django.db.models import Count

from analytics.standings import Row, Scoring, standings
from tournaments.formats import FORMATS
from tournaments.models import League, Match, Seat, Tournament
from tournaments.queries import results
from tournaments.queries.cache import cached
from tournaments.queries.events import event

By = Literal["player", "side"]


def scoring(tournament: Tournament) -> Scoring:
    chosen = Scoring(**tournament.scoring)
    win, draw, loss = chosen.points
    return replace(chosen, points=(win, draw, loss), order=tuple(chosen.order))


def league_table(league: League, by: By = "player") -> list[Row]:
    def make() -> list[Row]:
        counted = results.counted(Match.objects.filter(tournament__league=league))
        return standings(counted, Scoring(), by=by, names=results.names(league))

    return cached(league, f"league:{by}", make)


def tournament_table(tournament: Tournament, by: By = "player") -> list[Row]:
    return cached(tournament.league, f"{tournament.pk}:{by}", lambda: _table(tournament, by))


def has_pairs(league: League, tournament: Tournament | None = None) -> bool:
    """Whether a table by side would differ from the table by player."""
    seats = Seat.objects.filter(match__tournament__league=league)
    if tournament:
        seats = seats.filter(match__tournament=tournament)
    shared = seats.values("match", "side").annotate(players=Count("pk")).filter(players__gt=1)
    return cached(league, f"pairs:{tournament and tournament.pk}", shared.exists)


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
