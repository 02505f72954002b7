"""Who is first in a table. It is read from the table's own rows, so the two cannot differ."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import TypedDict

from analytics.standings import Row, shown_name
from tournaments.models import League, Rating, Season, Tournament
from tournaments.standings import (
    circuit_tables,
    circuits,
    counting,
    seasons,
    stored_results,
    tables,
)

_MOST_NAMED = 3


class Leader(TypedDict):
    title: str  # The division or the season. It is empty for the table of all time.
    names: list[str]
    others: int  # How many more share first place.
    points: float
    key: str  # The first key of the table's order, and the leader's figure for it.
    figure: str | float
    url: str


def of_table(rows: Iterable[Row], key: str, owner: League | Season | Tournament) -> list[Leader]:
    """Return the table's leader in a list, which is empty until somebody in first has played."""
    first = list(takewhile(lambda row: row.rank == 1, rows))
    if not any(row.played for row in first):
        return []
    figure = first[0].as_dict()[key]
    return [_leader([row.name for row in first], first[0].points, key, figure, owner)]


def of_circuit(rows: Iterable[circuits.Standing], owner: League | Season) -> list[Leader]:
    first = list(takewhile(lambda each: each.rank == 1, rows))
    if not first:
        return []
    (league, season), points = circuits.league_and_season(owner), first[0].points
    names = stored_results.names(league, season) | stored_results.labels(league, season)
    shown = [shown_name(each.players, names) for each in first]
    return [_leader(shown, points, "points", points, owner)]


def of_ratings(best_first: Iterable[Rating]) -> list[Rating]:
    """Return those who have the highest rating as pages show it, in whole points."""
    ratings = list(best_first)
    return [each for each in ratings if round(each.rating) == round(ratings[0].rating)]


def of_league(league: League) -> list[Leader] | None:
    """Return the leaders of its newest divisions or circuit, or else of its whole table.

    Return None while a table waits for a worker.
    """
    newest = seasons.in_use(league).first()
    for owner in (newest, league):
        if owner and seasons.is_circuit(owner):
            circuit = circuit_tables.for_page(owner)
            if circuit.is_behind:
                return None
            if found := of_circuit(circuit.rows, owner):
                return found
    shown: Sequence[Tournament | None] = [None]
    if newest and seasons.has_separate_tables(newest):
        shown = seasons.with_tables(newest)
    found = []
    for tournament in shown:
        scope = counting.Scope(league, None, tournament)
        table = tables.for_page(scope, tournament.ranks_by if tournament else "player")
        if table.is_behind:
            return None
        found += of_table(table.rows, scope.scoring.order[0], tournament or league)
    return found


def _leader(
    names: list[str],
    points: float,
    key: str,
    figure: str | float,
    owner: League | Season | Tournament,
) -> Leader:
    return Leader(
        title="" if isinstance(owner, League) else owner.name,
        names=names[:_MOST_NAMED],
        others=len(names[_MOST_NAMED:]),
        points=points,
        key=key,
        figure=figure,
        url=owner.get_absolute_url(),
    )
