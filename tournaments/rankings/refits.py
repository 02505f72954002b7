"""The job that follows a league's changes: its large tables, ratings, forecasts and honours."""

import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache

from django.db.models import Count, QuerySet

from analytics import odds
from analytics.tallies import Tallies
from tournaments.federations import clubs, licences
from tournaments.jobs import queue
from tournaments.models import (
    Forecast,
    Job,
    League,
    Match,
    Ranking,
    Rating,
    StoredTable,
    Tournament,
)
from tournaments.rankings import analysis, highlights, honours, leaders, prospects
from tournaments.rankings.rated import games_played, rated_results
from tournaments.rankings.stored import lock_for_refit, store_ranking
from tournaments.rankings.strengths import KnownStrengths, TeamStrengths
from tournaments.standings import circuit_tables, large_tables, stored_results, tables, trends
from tournaments.standings.counting import By, Scope
from tournaments.standings.stored_results import StoredResult

# After a refit the league rests, so that a stream of results takes a fifth of one worker at most.
_REST_FACTOR = 4
_SHORTEST_REST = 1.0
# While matches wait for a worker it takes a twentieth, unless the charts would lag too far.
_BUSY_REST_FACTOR = 19
_LONGEST_BUSY_REST = 20.0
_BOTH: tuple[By, By] = ("player", "side")

_Load = Callable[[], list[StoredResult]]


def refit(league_id: int) -> Callable[[], None]:
    """Recompute, as a job, whatever the league's changes have touched."""
    started = time.monotonic()
    league = League.objects.not_hidden().filter(pk=league_id).first()
    if league is None:
        return lambda: None
    if league.refitted == league.revision:
        return lambda: _go_on_if_changed(league)
    if licences.enrol(league):
        league.refresh_from_db()
    # Each fingerprint is taken before the results are read, so none vouches for too much.
    mark, scopes = large_tables.Checkpoint.now(), list(_large_scopes(league))
    stale_tables, (kept, stale) = list(_stale_tables(league, scopes)), _rankings(league)
    with_clubs = Match.objects.filter(tournament__in=clubs.tournaments(league))
    load_with_clubs = cache(lambda: stored_results.played(with_clubs))
    load = cache(lambda: _own(league, load_with_clubs()))
    counted = [_count(scope, by, seen, load, mark) for scope, by, seen in stale_tables]
    circuits = circuit_tables.count_large(league, load_with_clubs)
    counted += circuit_tables.to_store(league, circuits)
    by_game = cache(lambda: _by_game(league, rated_results(league, with_clubs, load_with_clubs())))
    made = [analysis.analyse(each, by_game()[each.game, each.is_for_bots]) for each in stale]
    rated: list[tuple[Ranking, Iterable[Rating]]] = [
        *((each, each.ratings.defer("profile")) for each in kept),
        *((each.ranking, each.ratings) for each in made),
    ]
    history = KnownStrengths(rated, lambda game: (each.result for each in by_game()[game, False]))
    forecasts = list(_forecasts(league, history, TeamStrengths(league, history, load)))
    front, roll = highlights.gather(league, load()), honours.gather(league, load(), circuits)
    leading = leaders.of_league(league)

    def store() -> None:
        if not lock_for_refit(league):
            return
        stored = StoredTable.objects.filter(league=league)
        stored.exclude(scope__in=list(map(str, scopes))).delete()
        for table in counted:
            stored.filter(scope=table.scope, by=table.by).delete()
            table.save()
        whole = league.rankings.filter(period="")
        whole.exclude(pk__in=[each.pk for each in (*kept, *stale) if each.pk]).delete()
        for each in made:
            store_ranking(each)
        Forecast.objects.filter(tournament__league=league).delete()
        left = set(league.tournaments.values_list("pk", flat=True))
        Forecast.objects.bulk_create(each for each in forecasts if each.tournament_id in left)
        # The leaders of a large table may have had to wait for the rows that were just stored.
        front.leaders = (leaders.of_league(league) or []) if leading is None else leading
        front.records = roll.books
        front.save()
        honours.store(league, roll.honours)
        League.objects.filter(pk=league.pk).update(refitted=league.revision)
        queue.enqueue_refit(league.pk, _rest(time.monotonic() - started))

    return store


def _all_matches(league: League) -> QuerySet[Match]:
    return Match.objects.filter(tournament__in=league.tournaments.all())


def _own(league: League, played: list[StoredResult]) -> list[StoredResult]:
    own = set(league.tournaments.values_list("pk", flat=True))
    return [each for each in played if each.tournament in own]


def _rest(seconds: float) -> float:
    rest = max(_REST_FACTOR * seconds, _SHORTEST_REST)
    if queue.due().filter(kind=Job.Kind.PLAY).exists():
        return max(rest, min(_BUSY_REST_FACTOR * seconds, _LONGEST_BUSY_REST))
    return rest


def _go_on_if_changed(league: League) -> None:
    """Queue another refit if a write came during this one, since that write queued none."""
    now = League.objects.not_hidden().select_for_update().filter(pk=league.pk).first()
    if now and now.revision != league.revision:
        queue.enqueue_refit(league.pk)


def _large_scopes(league: League) -> Iterator[Scope]:
    finished = _all_matches(league).filter(status=Match.Status.FINISHED)
    tournaments = league.tournaments.select_related("season").in_bulk()
    sizes: Counter[Scope] = Counter()
    for pk, stage, size in finished.values_list("tournament", "stage").annotate(Count("pk")):
        if tournament := tournaments.get(pk):
            scopes = {Scope(league), Scope(league, tournament.season)}
            stages = ("", stage) if stage.startswith("group-") else ("",)
            scopes |= {Scope(league, None, tournament, each) for each in stages}
            sizes.update(dict.fromkeys(scopes, size))
    return (scope for scope, size in sizes.items() if size > tables.SMALL)


def _stale_tables(league: League, scopes: list[Scope]) -> Iterator[tuple[Scope, By, str]]:
    stored = StoredTable.objects.filter(league=league).exclude(trend={})
    seen = set(stored.values_list("scope", "by", "basis__fingerprint"))
    for scope in scopes:
        for by in _BOTH:
            if (str(scope), by, now := large_tables.fingerprint(scope, by)) not in seen:
                yield scope, by, now


def _count(
    scope: Scope, by: By, fingerprint: str, load: _Load, mark: large_tables.Checkpoint
) -> StoredTable:
    inside = set(scope.tournaments.values_list("pk", flat=True))
    played = [p for p in load() if p.tournament in inside and scope.stage in ("", p.stage)]
    if large_tables.adds_up(scope):
        basis, data = large_tables.as_totals(scope, by, played, mark)
        trend = trends.of_totals(scope, by, mark.settled(played), Tallies.from_bytes(data))
    else:
        rows = tables.recount(scope, by, played).rows
        basis, data = {}, large_tables.as_lines(rows)
        trend = trends.of_rows(scope, by, played, rows)
    return StoredTable(
        league=scope.league,
        scope=str(scope),
        by=by,
        has_pairs=large_tables.has_pairs_among(played),
        basis=basis | {"fingerprint": fingerprint},
        data=data,
        trend=trend._asdict(),
    )


def _by_game(
    league: League, played: list[StoredResult]
) -> dict[tuple[str, bool], list[StoredResult]]:
    """Group results as rankings are: by their game, and by whether bots played them."""
    of_bots = set(league.tournaments.filter(is_for_bots=True).values_list("pk", flat=True))
    grouped = defaultdict(list)
    for each in played:
        grouped[each.game, each.tournament in of_bots].append(each)
    return grouped


def _rankings(league: League) -> tuple[list[Ranking], list[Ranking]]:
    """Return the league's rankings in two lists: those that are up to date, and the others."""
    stored = {(each.game, each.is_for_bots): each for each in league.rankings.filter(period="")}
    kept: list[Ranking] = []
    stale: list[Ranking] = []
    for game, of_bots in games_played(league):
        ranking = stored.get(
            (game, of_bots), Ranking(league=league, game=game, is_for_bots=of_bots)
        )
        digest = analysis.digest(ranking)
        (kept if digest == ranking.digest else stale).append(ranking)
        ranking.revision, ranking.digest = league.revision, digest
    return kept, stale


def _forecasts(league: League, history: KnownStrengths, teams: TeamStrengths) -> Iterator[Forecast]:
    unfinished = league.tournaments.exclude(status=Tournament.Status.FINISHED)
    for tournament in (each for each in unfinished if not each.is_ladder):
        strengths, basis = (teams if tournament.is_team_event else history).strengths(tournament)
        if found := prospects.state(tournament, strengths):
            entrants, state = found
            playouts, places, chances = odds.simulate(state)
            rows = list(zip(entrants, chances.round(4).tolist(), strict=True))
            # By the chance of winning, and then of the places after it.
            rows.sort(key=lambda row: row[1], reverse=True)
            yield Forecast(
                tournament=tournament, playouts=playouts, places=places, chances=rows, basis=basis
            )
