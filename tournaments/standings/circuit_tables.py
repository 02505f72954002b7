"""Reading a circuit's table. A page counts it, except that a worker stores a large federation's."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.cache import cached
from tournaments.errors import Conflict
from tournaments.federations import clubs, weights
from tournaments.models import League, Match, StoredTable, Tournament
from tournaments.standings import categories, circuits, tables
from tournaments.standings.circuits import Finish, Owner, Standing
from tournaments.standings.counting import By, Scope
from tournaments.standings.large_tables import LazyRows
from tournaments.standings.stored_results import StoredResult

_MOST_COUNTED = 30  # Tournaments. Each has a table of its own to count, however small.


class CircuitTable(NamedTuple):
    """`is_behind` says that a worker has yet to count some change."""

    rows: Sequence[Standing]
    has_pairs: bool
    is_behind: bool = False


Counted = Mapping[tuple[Owner, By], list[Standing]]


def for_page(owner: Owner, by: By = "player", category: str = "") -> CircuitTable:
    table, scope = _whole(owner, by), Scope(*circuits.league_and_season(owner))
    return table._replace(rows=categories.narrowed(table.rows, scope, category))


def _whole(owner: Owner, by: By) -> CircuitTable:
    league, _season = circuits.league_and_season(owner)
    if not _is_large(owner):
        rows, by_side = (_counted_now(owner, each) for each in (by, "side"))
        return CircuitTable(rows, _has_pairs(by_side))
    stored = StoredTable.objects.filter(league=league, scope=_scope(owner), by=by).first()
    if stored is None:
        return CircuitTable([], False, True)
    first_line, *finishes = bytes(stored.data).split(b"\n")
    heads = json.loads(first_line)

    def row(at: int) -> Standing:
        rank, name, players, points = heads[at]
        return Standing(rank, name, tuple(players), points, _StoredFinishes(finishes[at]))

    is_behind = stored.basis["revision"] < league.revision
    return CircuitTable(LazyRows(range(len(heads)), row), stored.has_pairs, is_behind)


def rows(owner: Owner, by: By = "player", category: str = "") -> Sequence[Standing]:
    """Return the table. That of a large federation is as a worker last counted it."""
    table = _whole(owner, by)
    if table.is_behind and not table.rows:
        raise Conflict(_("The table is being counted. Try again in a minute."))
    return categories.narrowed(table.rows, Scope(*circuits.league_and_season(owner)), category)


def count_large(league: League, load: Callable[[], list[StoredResult]]) -> Counted:
    """Count the tables that are to be stored. `load` gives the league's and its clubs' results."""
    owners: list[Owner] = [league, *league.seasons.all()]
    if not (league.place_points and (large := list(filter(_is_large, owners)))):
        return {}
    results = defaultdict(list)
    for each in load():
        results[each.tournament].append(each)

    @cache
    def placings_of(tournament: Tournament) -> list[circuits.Placing]:
        return circuits.placings(tournament, results[tournament.pk])

    both: tuple[By, By] = ("player", "side")
    return {(owner, by): circuits.count(owner, by, placings_of) for owner in large for by in both}


def to_store(league: League, counted: Counted) -> Iterator[StoredTable]:
    """The data's first line has every row, and then each row has a line for its finishes."""
    for (owner, by), table in counted.items():
        heads = [(row.rank, row.name, row.players, row.points) for row in table]
        lines = [heads, *(list(row.finishes.items()) for row in table)]
        yield StoredTable(
            league=league,
            scope=_scope(owner),
            by=by,
            has_pairs=_has_pairs(counted[owner, "side"]),
            basis={"revision": league.revision},
            data="\n".join(json.dumps(line, separators=(",", ":")) for line in lines).encode(),
        )


def _counted_now(owner: Owner, by: By) -> list[Standing]:
    league, _season = circuits.league_and_season(owner)
    return cached(league, f"{_scope(owner)}:{by}", lambda: circuits.count(owner, by))


def _has_pairs(by_side: Sequence[Standing]) -> bool:
    return any(len(each.players) > 1 for each in by_side)


def _scope(owner: Owner) -> str:
    return f"circuit:{'' if isinstance(owner, League) else owner.pk}"


def _is_large(owner: Owner) -> bool:
    league, season = circuits.league_and_season(owner)
    if not clubs.ids(league):
        return False
    of_clubs = weights.of_clubs(league, season).values_list("tournament", flat=True)
    ids = [*of_clubs, *owner.tournaments.values_list("pk", flat=True)]
    finished = Match.objects.filter(tournament__in=ids, status=Match.Status.FINISHED)
    return len(ids) > _MOST_COUNTED or finished[tables.SMALL :].exists()


class _StoredFinishes(Mapping[int, Finish]):
    """Reads its line only when it is asked, since a page shows few rows."""

    def __init__(self, line: bytes) -> None:
        self._line = line

    @cached_property
    def _finishes(self) -> dict[int, Finish]:
        return {pk: Finish._make(finish) for pk, finish in json.loads(self._line)}

    def __getitem__(self, pk: int) -> Finish:
        return self._finishes[pk]

    def __iter__(self) -> Iterator[int]:
        return iter(self._finishes)

    def __len__(self) -> int:
        return len(self._finishes)
