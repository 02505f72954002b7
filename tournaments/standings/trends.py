"""The form of a table's rows, and their change of place since the last round or day."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

from analytics.results import Outcome
from analytics.sanctions import own_outcomes
from analytics.scoring import costs_the_worst
from analytics.standings import Row, side_key, standings
from analytics.tallies import RankedTallies, Tallies, tally
from tournaments import limits
from tournaments.cache import built_once, key_of
from tournaments.models import StoredTable
from tournaments.standings import depths, order_of_play
from tournaments.standings.counting import By, Scope
from tournaments.standings.order_of_play import OrderOfPlay
from tournaments.standings.stored_results import StoredResult

FORM_LENGTH = 5
MOST_ROWS = limits.ENTRANTS  # So that any tournament has trends down to its last row.
_OUTCOMES = {outcome[0]: outcome for outcome in Outcome}


class Trend(NamedTuple):
    form: tuple[Outcome, ...] = ()  # The newest is last.
    places_gained: int = 0


class Trends(NamedTuple):
    """The trends of one table, as they are stored.

    A line has a row's wins, draws and losses, the initials of its form, and its earlier rank or 0,
    as in "3-0-1 wwlw 4". `day` is the last day of play, unless places are compared by round.
    """

    lines: Mapping[str, str] = {}
    day: str = ""

    def of(self, row: Row) -> Trend:
        """Return the row's trend. It has none while a worker has yet to see one of its results."""
        record, _, rest = self.lines.get(side_key(row.players), "").partition(" ")
        if record != _record(row):
            return Trend()
        form, _, rank = rest.partition(" ")
        earlier = int(rank)
        return Trend(tuple(_OUTCOMES[each] for each in form), earlier and earlier - row.rank)

    @property
    def last_day(self) -> date | None:
        return date.fromisoformat(self.day) if self.day else None


def of_rows(scope: Scope, by: By, played: Sequence[StoredResult], rows: Sequence[Row]) -> Trends:
    """Return the trends of the rows that were counted from `played`."""
    if scope.present_pairs:
        played = [each._replace(result=scope.as_ranked(each.result, by)) for each in played]
    order = order_of_play.split(scope, played)
    is_knockout = scope.tournament and not scope.stage and depths.order_the_table(scope.tournament)
    ranks = _earlier_ranks(scope, by, order.earlier) if order.earlier and not is_knockout else {}
    return _trends(by, order, rows[:MOST_ROWS], ranks)


def of_totals(scope: Scope, by: By, played: Sequence[StoredResult], totals: Tallies) -> Trends:
    """Return the same from the running totals of `played`, by taking the latest results away."""
    order, scoring = order_of_play.split(scope, played), scope.scoring
    arguments = scope.arguments(by)
    rows = RankedTallies(totals, scoring, **arguments)[:MOST_ROWS]
    if any(costs_the_worst(each.result, scoring) for each in order.earlier):
        # The worst score, which these forfeits are charged, may be one of the latest.
        before = tally((each.result for each in order.earlier), scoring, by)
    else:
        before = totals.changed([], [each.result for each in order.latest], scoring, by)
    ranked = RankedTallies(before, scoring, **arguments)
    return _trends(by, order, rows, ranked.ranks_of([side_key(row.players) for row in rows]))


def stored(scope: Scope, by: By) -> Trends:
    """Return what the last refit found for a large table."""
    tables = StoredTable.objects.filter(league=scope.league, scope=str(scope), by=by)
    found: dict[str, Any] = tables.values_list("trend", flat=True).first() or {}
    return Trends(**found)


def _trends(by: By, order: OrderOfPlay, rows: Sequence[Row], ranks: Mapping[str, int]) -> Trends:
    keyed = {side_key(row.players): row for row in rows if row.played}
    forms = _forms(by, reversed(order.everything), set(keyed))
    lines = {key: f"{_record(row)} {forms[key]} {ranks.get(key, 0)}" for key, row in keyed.items()}
    return Trends(lines, order.day.isoformat() if order.day else "")


def _record(row: Row) -> str:
    return f"{row.won}-{row.drawn}-{row.lost}"


def _forms(by: By, newest_first: Iterable[StoredResult], wanted: set[str]) -> dict[str, str]:
    """Return the initials of each entrant's last outcomes. A bye is no match, and is left out."""
    forms: defaultdict[str, str] = defaultdict(str)
    for each in newest_first:
        if not wanted:
            break
        if len(each.result.sides) == 1:
            continue
        for side, outcome in own_outcomes(each.result, by):
            for key in side.players if by == "player" else [side_key(side.players)]:
                if key in wanted:
                    forms[key] = outcome[0] + forms[key]
                    if len(forms[key]) == FORM_LENGTH:
                        wanted.remove(key)
    return forms


def _earlier_ranks(scope: Scope, by: By, earlier: list[StoredResult]) -> dict[str, int]:
    """Rank those who had played before. It is kept while a round's results come in."""
    scoring, arguments = scope.scoring, scope.arguments(by)

    def count() -> dict[str, int]:
        rows = standings((each.result for each in earlier), scoring, **arguments)
        return {side_key(row.players): row.rank for row in rows if row.played}

    source = hash((*earlier, *arguments["entrants"]))
    version = f"{source}:{scoring}:{arguments['adjustments']}"
    return built_once(f"{key_of(scope.league)}:earlier-ranks:{scope}:{by}", version, count)
