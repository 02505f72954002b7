"""A circuit: points for where each player finished in each tournament, times its weight.

Its owner is a season, or a federation for all time. A federation's counts its clubs' events too.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from analytics.line_ups import LineUp
from analytics.names import plain
from analytics.scoring import Exact, Scoring, exact, rounded
from analytics.standings import Row, shown_name
from tournaments.federations import clubs, licences, weights
from tournaments.models import League, Match, Season, Seat, Tournament
from tournaments.standings import line_ups, stored_results, tables
from tournaments.standings.counting import By, Scope

COLUMNS = (*Scoring().columns, "tournaments")
_SUMS = ("played", "won", "drawn", "lost", "for", "against", "difference")
_PLAYED = (Match.Status.FINISHED, Match.Status.BYE)

Owner = League | Season


class Placing(NamedTuple):
    """A line of one tournament's table, with the keys of that tournament's league."""

    place: int
    players: tuple[str, ...]
    members: tuple[str, ...]  # All who played for it, before or after a substitution.
    figures: Sequence[float]  # One for each of `_SUMS`.


class Finish(NamedTuple):
    """`points` are the place's times the weight. Only a player's best results count."""

    place: int
    points: float
    weight: float
    counts: bool
    figures: Sequence[float]


class Standing(NamedTuple):
    """A player's or a pair's line. `finishes` are by the tournament's id, the best first."""

    rank: int
    name: str
    players: tuple[str, ...]
    points: float
    finishes: Mapping[int, Finish]

    def as_dict(self) -> dict[str, Any]:
        columns = zip(*(finish.figures for finish in self.finishes.values()), strict=True)
        sums = {key: _total(column) for key, column in zip(_SUMS, columns, strict=True)}
        totals = {"points": self.points, "tournaments": len(self.finishes)}
        return {"rank": self.rank, "name": self.name, **sums, **totals}


def _total(figures: Sequence[float]) -> float:
    plain_sum = sum(figures)
    return plain_sum if isinstance(plain_sum, int) else rounded(sum(map(exact, figures)))


def league_and_season(owner: Owner) -> tuple[League, Season | None]:
    return (owner.league, owner) if isinstance(owner, Season) else (owner, None)


def is_weighted(league: League) -> bool:
    """Say whether its circuits are more than plain sums of its own tournaments."""
    has_weights = league.weights.exclude(weight=1).exists()
    return bool(league.best_results or has_weights or clubs.ids(league))


def tournaments(owner: Owner) -> dict[Tournament, Decimal]:
    """Return the finished ones that weigh something, with their weights.

    Teams and bots are ranked only where people are not.
    """
    league, season = league_and_season(owner)
    own = Scope(league, season).tournaments
    if clubs.ids(league):
        of_clubs = weights.of_clubs(league, season).values("tournament")
        found = Tournament.objects.filter(pk__in=own.filter(is_for_bots=False).values("pk"))
        found |= Tournament.objects.filter(pk__in=of_clubs, card={})
    else:
        found = own if own.exists() else owner.tournaments.all()
    finished = found.filter(status=Tournament.Status.FINISHED).prefetch_related("league")
    weighed = weights.of_each(league, finished.order_by("pk"))
    return {each.tournament: each.weight for each in weighed if each.weight}


def placings(
    tournament: Tournament, played: list[stored_results.StoredResult] | None = None
) -> list[Placing]:
    """List the entrants who played. Pass the tournament's results as `played` if you have them."""
    if played is None:
        rows = tables.tournament_table(tournament, tournament.ranks_by)
    else:
        scope = Scope(tournament.league, None, tournament)
        rows = tables.recount(scope, tournament.ranks_by, played).rows
    changed = _members_of_changed_pairs(tournament)
    return [
        Placing(place, row.players, changed.get(row.players, row.players), _figures(row))
        for place, row in _places(rows)
    ]


def _members_of_changed_pairs(tournament: Tournament) -> dict[LineUp, tuple[str, ...]]:
    if not (present := line_ups.present(tournament)):
        return {}
    seats = Seat.objects.filter(match__tournament=tournament, match__status__in=_PLAYED)
    seated = set(map(str, seats.values_list("player", flat=True)))
    members: defaultdict[LineUp, tuple[str, ...]] = defaultdict(tuple)
    for player in sorted(present.keys() & seated):
        members[tuple(sorted(present[player]))] += (player,)
    return members


def _places(rows: Sequence[Row]) -> Iterator[tuple[int, Row]]:
    """Yield the place of each entrant who played. Those who are level share the higher one."""
    places: dict[int, int] = {}
    for place, row in enumerate((row for row in rows if row.played), 1):
        yield places.setdefault(row.rank, place), row


def _figures(row: Row) -> list[float]:
    cells: dict[str, Any] = row.as_dict()
    return [cells[key] for key in _SUMS]


def count(
    owner: Owner, by: By, placings_of: Callable[[Tournament], list[Placing]] = placings
) -> list[Standing]:
    """Count the table. Readers get it from `circuit_tables`, which keeps it."""
    league, season = league_and_season(owner)
    finishes = _finishes(owner, by, placings_of)
    points: dict[tuple[str, ...], Exact] = {}
    for who, own in finishes.items():
        best = sorted(own.items(), key=lambda each: -each[1].points)
        most = league.best_results or len(best)
        points[who] = sum(exact(finish.points) for _pk, finish in best[:most])
        dropped = {pk: finish._replace(counts=False) for pk, finish in best[most:]}
        finishes[who] = dict(best[:most]) | dropped
    names = stored_results.names(league, season)
    shown = {who: shown_name(who, names) for who in points}
    order = sorted(points, key=lambda who: (-points[who], plain(shown[who]), who))
    ranks: dict[Exact, int] = {}
    return [
        Standing(
            ranks.setdefault(points[who], at), shown[who], who, rounded(points[who]), finishes[who]
        )
        for at, who in enumerate(order, 1)
    ]


def _finishes(
    owner: Owner, by: By, placings_of: Callable[[Tournament], list[Placing]]
) -> dict[tuple[str, ...], dict[int, Finish]]:
    """A club's player who is not settled keeps their place in its table, and earns nothing."""
    league, _season = league_and_season(owner)
    worth, known = dict(enumerate(league.place_points, 1)), licences.identities(league)
    finishes: defaultdict[tuple[str, ...], dict[int, Finish]] = defaultdict(dict)
    for tournament, weight in tournaments(owner).items():
        factor = exact(weight)
        for place, players, members, figures in placings_of(tournament):
            points = rounded(exact(worth.get(place, 0)) * factor)
            finish = Finish(place, points, rounded(factor), True, figures)
            for who in [players] if by == "side" else [(each,) for each in members]:
                if tournament.league_id == league.pk:
                    finishes[who].setdefault(tournament.pk, finish)
                elif len(same := {known[each] for each in who if each in known}) == len(who):
                    finishes[tuple(sorted(same))].setdefault(tournament.pk, finish)
    return finishes
