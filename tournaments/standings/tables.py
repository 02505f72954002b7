"""The standings of a league, a season and a tournament, as they are shown."""

from collections.abc import Sequence
from dataclasses import replace

from analytics.knockouts import by_depth
from analytics.standings import Row, shown_name
from tournaments.cache import cached
from tournaments.models import League, Match, Season, Tournament
from tournaments.standings import counting, depths, large_tables, stored_results, trends
from tournaments.standings.counting import By, Scope
from tournaments.standings.large_tables import CountedStandings, LazyRows

SMALL = 1_000  # Finished matches. A worker stores the table of any more.
_WORTH_A_WAIT = 20_000


def league_table(league: League, by: By = "player", season: Season | None = None) -> Sequence[Row]:
    return _exact(Scope(league, season), by)


def tournament_table(tournament: Tournament, by: By = "player", stage: str = "") -> Sequence[Row]:
    """Return the standings of one group, or of the whole tournament."""
    return _exact(Scope(tournament.league, None, tournament, stage), by)


def for_page(scope: Scope, by: By, *, shows_trends: bool = True) -> CountedStandings:
    """Return the table with namesakes told apart, as pages show it.

    If the page `shows_trends`, they are found now, so that the results are read only once.
    """
    table = _without_a_long_wait(scope, by, shows_trends)
    return table._replace(rows=labelled(scope, table.rows))


def labelled(scope: Scope, rows: Sequence[Row]) -> Sequence[Row]:
    """Tell namesakes apart in the rows' names."""
    when = scope.tournament or scope.season
    if not (labels := stored_results.labels(scope.league, when)):
        return rows
    names = stored_results.names(scope.league, when) | labels

    def renamed(row: Row) -> Row:
        if labels.keys().isdisjoint(row.players):
            return row
        return replace(row, name=shown_name(row.players, names))

    return LazyRows(rows, renamed)


def trends_of(scope: Scope, by: By) -> trends.Trends:
    """Return the trends of the table's rows. Those of a large table come only from a worker."""

    def find() -> trends.Trends | None:
        if not _is_within(scope, SMALL):
            return None
        played = stored_results.played(scope.matches)
        return trends.of_rows(scope, by, played, recount(scope, by, played).rows)

    return cached(scope.league, f"trends:{scope}:{by}", find) or trends.stored(scope, by)


def recount(scope: Scope, by: By, played: list[stored_results.StoredResult]) -> CountedStandings:
    rows = counting.rows(scope, by, (each.result for each in played))
    if scope.tournament and not scope.stage:
        rows = by_depth(rows, depths.of_players(scope.tournament))
    return CountedStandings(rows, large_tables.has_pairs_among(played))


def groups(tournament: Tournament) -> list[str]:
    if not tournament.has_groups:
        return []
    stages = tournament.matches.filter(key="").values_list("stage", flat=True)
    return sorted(set(stages.distinct()), key=lambda stage: (len(stage), stage))


def _without_a_long_wait(scope: Scope, by: By, with_trends: bool) -> CountedStandings:
    """Return it exact, unless it is large and only counting all of it again would make it so."""
    if _is_within(scope, SMALL):
        return _counted(scope, by, with_trends)
    if stored := large_tables.read(scope, by, most_added=SMALL):
        return stored
    return (
        _counted(scope, by)
        if _is_within(scope, _WORTH_A_WAIT)
        else CountedStandings([], False, True)
    )


def _exact(scope: Scope, by: By) -> Sequence[Row]:
    stored = None if _is_within(scope, SMALL) else large_tables.read(scope, by, most_added=20_000)
    return (stored if stored and not stored.is_behind else _counted(scope, by)).rows


def _is_within(scope: Scope, most: int) -> bool:
    return not scope.matches.filter(status=Match.Status.FINISHED)[most:].exists()


def _counted(scope: Scope, by: By, with_trends: bool = False) -> CountedStandings:
    def count() -> CountedStandings:
        played = stored_results.played(scope.matches)
        table = recount(scope, by, played)
        if with_trends:
            key = f"trends:{scope}:{by}"
            cached(scope.league, key, lambda: trends.of_rows(scope, by, played, table.rows))
        pairs = (
            scope.tournament and scope.tournament.entrants.filter(partner__isnull=False).exists()
        )
        return table._replace(has_pairs=bool(pairs) or table.has_pairs)

    return cached(scope.league, f"table:{scope}:{by}", count)
