"""Tables of too many matches to count while a reader waits.

A worker stores the running totals, with a `basis` that says which results they hold. A reader
adds the results entered since, and takes away those that they corrected. A checksum of the matches
then shows whether that was all that happened. An order that is no sum is stored as finished rows.
"""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import astuple
from typing import Any, Generic, NamedTuple, TypeVar, overload

from django.db.models import Max, Q

from analytics import tallies
from analytics.results import MatchResult
from analytics.scoring import costs_the_worst
from analytics.standings import Row
from analytics.tallies import Tallies
from analytics.tiebreaks import Totals
from tournaments.models import Match, Result, StoredTable
from tournaments.standings import counting, depths, stored_results
from tournaments.standings.counting import By, Scope
from tournaments.standings.stored_results import StoredResult

T = TypeVar("T")
R = TypeVar("R")


class CountedStandings(NamedTuple):
    """Rows of standings. `is_behind` says that a worker has yet to count some change."""

    rows: Sequence[Row]
    has_pairs: bool
    is_behind: bool = False


class Checkpoint(NamedTuple):
    """The last result's id, and the results with the referee, noted before results are read."""

    last: int
    pending: list[int]

    @staticmethod
    def now() -> "Checkpoint":
        last = Result.objects.aggregate(last=Max("pk"))["last"] or 0
        pending = Result.objects.filter(state=Result.State.PENDING)
        return Checkpoint(last, list(pending.values_list("pk", flat=True)))

    def settled(self, played: list[StoredResult]) -> list[StoredResult]:
        """Keep the results that stood at this checkpoint, which are those that totals hold."""
        return [
            each
            for each in played
            if each.statement <= self.last and each.statement not in self.pending
        ]


def adds_up(scope: Scope) -> bool:
    """Say whether the standings are sums. A bracket's go by how far each entrant got."""
    if scope.tournament and scope.tournament.is_team_event:
        return False  # Running totals hold no points for legs.
    if scope.present_pairs:
        return False  # Running totals are kept by line-up.
    ends_in_bracket = scope.tournament and (
        scope.tournament.ends_in_bracket or depths.is_imported_knockout(scope.tournament)
    )
    return tallies.adds_up(scope.scoring) and (bool(scope.stage) or not ends_in_bracket)


def fingerprint(scope: Scope, by: By) -> str:
    """Return a digest that changes whenever the standings might."""
    matches = scope.matches
    parts = [counting.checksum(matches), counting.bye_ids(matches), scope.scoring]
    if scope.tournament and scope.tournament.is_team_event:
        parts.append(scope.tournament.card_spec)
    return hashlib.sha256(repr([*parts, scope.arguments(by)]).encode()).hexdigest()


def as_totals(
    scope: Scope, by: By, played: list[StoredResult], mark: Checkpoint
) -> tuple[dict[str, Any], bytes]:
    """Return the basis and the data to store for standings that are sums."""
    held = mark.settled(played)
    basis = {
        "mark": mark,
        "checksum": _checksum([each for each in held if each.statement]),
        "byes": [each.match for each in held if not each.statement],
        "players": sorted({p for each in held for side in each.result.sides for p in side.players}),
        "credits": _credits(scope),
        "charges_worst": any(costs_the_worst(each.result, scope.scoring) for each in held),
    }
    return basis, tallies.tally(_results(held), scope.scoring, by).to_bytes()


def as_lines(rows: Iterable[Row]) -> bytes:
    """Return the data to store for standings that are not sums."""
    return "\n".join(json.dumps(list(vars(row).values())) for row in rows).encode()


def read(scope: Scope, by: By, most_added: int) -> CountedStandings | None:
    """Read stored standings, and add the results since then if there are at most `most_added`."""
    found = StoredTable.objects.filter(league=scope.league, scope=str(scope), by=by)
    stored = found.defer("trend").first()
    if stored is None:
        return None
    if "mark" not in stored.basis:
        is_behind = stored.basis["fingerprint"] != fingerprint(scope, by)
        rows = LazyRows(bytes(stored.data).splitlines(), _from_line)
        return CountedStandings(rows, stored.has_pairs, is_behind)
    if not adds_up(scope):
        return None
    totals, arguments = Tallies.from_bytes(bytes(stored.data)), scope.arguments(by)
    gone = dict.fromkeys(set(stored.basis["players"]) - arguments["names"].keys(), "…")
    arguments["names"] |= gone
    is_alike = not gone and stored.basis["credits"] == _credits(scope)
    changes = _changes(scope, stored.basis, most_added) if is_alike else None
    added, taken = changes or ([], [])
    if added or taken:
        scoring, worst = scope.scoring, totals.worst(scope.scoring)
        totals = totals.changed(_results(added), _results(taken), scoring, by)
        if stored.basis["charges_worst"] and totals.worst(scoring) != worst:
            changes = None  # The stored forfeits were charged a score that is no longer the worst.
    has_pairs = stored.has_pairs or has_pairs_among(added)
    return CountedStandings(
        tallies.RankedTallies(totals, scope.scoring, **arguments), has_pairs, changes is None
    )


def has_pairs_among(played: Iterable[StoredResult]) -> bool:
    return any(len(side.players) > 1 for each in played for side in each.result.sides)


def _changes(
    scope: Scope, basis: dict[str, Any], most: int
) -> tuple[list[StoredResult], list[StoredResult]] | None:
    """Return the results to add and to take away, or None if something else has changed too."""
    byes = set(counting.bye_ids(scope.matches))
    if not byes.issuperset(basis["byes"]):
        return None
    byes.difference_update(basis["byes"])
    new_byes = stored_results.byes(Match.objects.filter(pk__in=byes)) if byes else []
    now = counting.checksum(scope.matches)
    if now == basis["checksum"]:
        return new_byes, []
    if abs(now[0] - basis["checksum"][0]) > most:
        return None

    last, pending = basis["mark"]
    is_new = Q(pk__gt=last) | Q(pk__in=pending)
    changed = Match.objects.filter(pk__in=Result.objects.filter(is_new).values("match"))
    # Filtered here, since the database would rather start from the scope's many matches.
    tournaments = set(scope.tournaments.values_list("pk", flat=True))
    ids = [
        pk
        for pk, tournament, stage in changed.values_list("pk", "tournament", "stage")
        if tournament in tournaments and scope.stage in ("", stage)
    ]
    if len(ids) > most:
        return None
    changed = Match.objects.filter(pk__in=ids)
    added = stored_results.from_statements(
        Result.objects.filter(match__in=changed, state="final"), changed
    )
    # A bracket's match may have had other players, so its old result cannot be taken away.
    earlier = Result.objects.filter(~is_new, match__in=changed, match__key="")
    latest = earlier.values("match").annotate(latest=Max("pk")).values("latest")
    taken = stored_results.from_statements(Result.objects.filter(pk__in=latest), changed)
    sums = zip(basis["checksum"], _checksum(added), _checksum(taken), strict=True)
    is_all = now == [before + more - less for before, more, less in sums]
    return (added + new_byes, taken) if is_all else None


def _checksum(played: list[StoredResult]) -> list[int]:
    return [len(played), sum(each.match for each in played), sum(each.revision for each in played)]


def _credits(scope: Scope) -> list[int | None]:
    """Return the parts of the scoring that the totals depend on. The rest is applied on reading."""
    return list(astuple(scope.scoring)[2:])


def _results(played: list[StoredResult]) -> list[MatchResult]:
    return [each.result for each in played]


def _from_line(line: bytes) -> Row:
    rank, name, players, *rest = json.loads(line)
    rest[-1] = Totals._make(rest[-1])
    return Row(rank, name, tuple(players), *rest)


class LazyRows(Sequence[R], Generic[T, R]):
    """Makes a row from an item only when it is asked for, since a page shows few of them."""

    def __init__(self, items: Sequence[T], make: Callable[[T], R]) -> None:
        self._items, self._make = items, make

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[R]:
        return map(self._make, self._items)

    @overload
    def __getitem__(self, index: int) -> R: ...
    @overload
    def __getitem__(self, index: slice) -> list[R]: ...
    def __getitem__(self, index: int | slice) -> R | list[R]:
        if isinstance(index, slice):
            return [self._make(item) for item in self._items[index]]
        return self._make(self._items[index])
