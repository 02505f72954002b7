"""A season as a circuit: points for where each player finished in each of its tournaments."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from analytics.names import plain
from analytics.scoring import Exact, Scoring, exact, rounded
from analytics.standings import Row, shown_name
from tournaments.cache import cached
from tournaments.models import Season, Tournament
from tournaments.standings import stored_results, tables
from tournaments.standings.counting import By, Scope

COLUMNS = (*Scoring().columns, "tournaments")
_SUMS = ("played", "won", "drawn", "lost", "for", "against", "difference")


class Finish(NamedTuple):
    place: int
    points: float
    row: Row


class Standing(NamedTuple):
    """A player's or a pair's line. `finishes` are by the tournament's id."""

    rank: int
    name: str
    players: tuple[str, ...]
    points: float
    finishes: dict[int, Finish]

    def as_dict(self) -> dict[str, str | float]:
        rows = [finish.row.as_dict() for finish in self.finishes.values()]
        sums = {key: rounded(sum(exact(float(row[key])) for row in rows)) for key in _SUMS}
        totals = {"points": self.points, "tournaments": len(rows)}
        return {"rank": self.rank, "name": self.name, **sums, **totals}


def tournaments(season: Season) -> list[Tournament]:
    """List those that count: the finished ones. Teams are ranked only where people are not."""
    own = Scope(season.league, season).tournaments or season.tournaments.all()
    return list(own.filter(status=Tournament.Status.FINISHED).order_by("pk"))


def table(season: Season, by: By = "player") -> list[Standing]:
    return cached(season.league, f"circuit:{season.pk}:{by}", lambda: _count(season, by))


def _count(season: Season, by: By) -> list[Standing]:
    worth = dict(enumerate(season.league.place_points, 1))
    finishes: defaultdict[tuple[str, ...], dict[int, Finish]] = defaultdict(dict)
    for tournament in tournaments(season):
        for place, row in _places(tournament):
            for who in [row.players] if by == "side" else [(each,) for each in row.players]:
                finishes[who][tournament.pk] = Finish(
                    place, rounded(exact(worth.get(place, 0))), row
                )
    points: dict[tuple[str, ...], Exact] = {
        who: sum(exact(finish.points) for finish in own.values()) for who, own in finishes.items()
    }
    names = stored_results.names(season.league, season)
    shown = {who: shown_name(who, names) for who in points}
    order = sorted(points, key=lambda who: (-points[who], plain(shown[who]), who))
    ranks: dict[Exact, int] = {}
    return [
        Standing(
            ranks.setdefault(points[who], at), shown[who], who, rounded(points[who]), finishes[who]
        )
        for at, who in enumerate(order, 1)
    ]


def _places(tournament: Tournament) -> Iterator[tuple[int, Row]]:
    """Yield the place of each entrant who played. Those who are level share the higher one."""
    rows = tables.tournament_table(tournament, tournament.ranks_by)
    places: dict[int, int] = {}
    for place, row in enumerate((row for row in rows if row.played), 1):
        yield places.setdefault(row.rank, place), row
