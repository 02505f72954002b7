"""The roll of honour: the champions and runners-up of tournaments and seasons, and the records.

The refit stores it. Read it through `current` or `of_player`, which never give an outdated one.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from datetime import date
from itertools import takewhile
from typing import NamedTuple

from analytics.standings import Row
from tournaments.cache import cached
from tournaments.events import imported
from tournaments.models import Highlights, Honour, League, Match, Player, Season, Tournament
from tournaments.rankings import highlights, lines, records
from tournaments.rankings.highlights import Days
from tournaments.rankings.records import RecordBook
from tournaments.standings import circuit_tables, circuits, depths, seasons, stored_results, tables
from tournaments.standings.counting import By, Scope
from tournaments.standings.stored_results import StoredResult

_ByTournament = Mapping[int, list[StoredResult]]


class Roll(NamedTuple):
    """Each honour has a tournament or a season. Partners follow one another."""

    honours: list[Honour]
    books: list[RecordBook]


def gather(
    league: League, played: Sequence[StoredResult], counted: circuit_tables.Counted | None = None
) -> Roll:
    """Work the roll out from all the league's results, and any circuits not yet stored."""
    tournaments = lines.shown_tournaments(league).select_related("season").in_bulk()
    results, days = defaultdict(list), highlights.days_played(played)
    for each in played:
        results[each.tournament].append(each)
    honours, past = [], dict(_past_seasons(tournaments.values(), results, days))
    for pk, tournament in sorted(tournaments.items()):
        if results[pk] and _is_decided(tournament, past):
            day = days[pk].last if pk in days else tournament.held_on
            honours += [
                Honour(league=league, tournament=tournament, player_id=player, place=place, day=day)
                for place, player in _placed(_final_rows(league, tournament, results[pk]))
            ]
    for season, last in past.items():
        season.league = league
        honours += [
            Honour(league=league, season=season, player_id=player, place=place, day=last)
            for place, player in _placed(_season_rows(season, results, counted or {}))
        ]
    return Roll(honours, records.books(league, tournaments, played, honours))


def store(league: League, honours: Sequence[Honour]) -> None:
    """Call it while holding the league's lock. What was removed meanwhile is left out."""
    columns = ("tournament_id", "season_id", "player_id", "place", "day")
    old = list(league.honours.order_by("pk").values_list(*columns))
    if old == [tuple(getattr(each, name) for name in columns) for each in honours]:
        return
    league.honours.all().delete()
    players, tournaments, known_seasons = (
        set(each.values_list("pk", flat=True))
        for each in (league.players, league.tournaments, league.seasons)
    )
    Honour.objects.bulk_create(
        each
        for each in honours
        if each.player_id in players
        and (each.tournament_id in tournaments or each.season_id in known_seasons)
    )


def current(league: League) -> Roll | None:
    """Return the roll as it stands, or None if it is too large to work out before the worker."""
    if league.awaits_refit:
        return _worked_out_now(league)
    books = Highlights.objects.filter(league=league).values_list("records", flat=True).first()
    honours = league.honours.select_related("tournament__season", "season").order_by("pk")
    return Roll(list(honours), books or [])


def of_player(player: Player) -> list[Honour]:
    """List the player's honours, newest first."""
    if player.league.awaits_refit:
        roll = _worked_out_now(player.league)
        found = [each for each in roll.honours if each.player_id == player.pk] if roll else []
    else:
        related = ("tournament__league", "tournament__season", "season__league")
        found = list(player.honours.select_related(*related).order_by("pk"))
    return sorted(found, key=lambda each: each.day or date.min)[::-1]


def is_over(season: Season) -> bool:
    """Say whether the season has champions of its own table, or of its circuit."""
    unfinished = season.tournaments.exclude(status=Tournament.Status.FINISHED)
    is_crowned = Honour.objects.filter(season=season).exists()
    return is_crowned and all(each.is_ladder for each in unfinished)


def _worked_out_now(league: League) -> Roll | None:
    def work_out() -> Roll | None:
        everything = league.tournaments.all()
        if not everything.exists():
            return Roll([], [])
        if lines.finished_in(everything)[tables.SMALL :].exists():
            return None
        return gather(
            league, stored_results.played(Match.objects.filter(tournament__in=everything))
        )

    return cached(league, "honours", work_out)


def _is_decided(tournament: Tournament, past: Container[Season | None]) -> bool:
    """Say whether it is over. A file's tournament is always "finished", though more may come."""
    if tournament.status != Tournament.Status.FINISHED:
        return False
    if not (tournament.is_ladder and imported.is_imported(tournament)):
        return True
    return tournament.season in past or depths.is_imported_knockout(tournament)


def _final_rows(league: League, tournament: Tournament, own: list[StoredResult]) -> Sequence[Row]:
    tournament.league = league
    is_knockout = tournament.ends_in_bracket or depths.is_imported_knockout(tournament)
    by: By = "side" if is_knockout else tournament.ranks_by
    if len(own) > tables.SMALL:
        rows = tables.tournament_table(tournament, by)
    else:
        rows = tables.recount(Scope(league, None, tournament), by, own).rows
    if is_knockout and len(rows) > 1 and rows[1].rank == 1:
        return []  # Nobody won the final.
    if is_knockout and tournament.is_ladder and len(rows) > 2 and rows[2].rank == 2:
        return []  # The file ends before the final.
    return rows


def _past_seasons(
    tournaments: Iterable[Tournament], results: _ByTournament, days: Mapping[int, Days]
) -> Iterator[tuple[Season, date | None]]:
    """Yield those that are over, each with its last day.

    Between two nights all of a season is finished too, so it is over only once a later one has
    a result. Dates say which is later, since an old season may be added last. But a result may be
    dated the day it was typed up, so such days alone never put a season after a newer one.
    """
    played: defaultdict[Season, list[date]] = defaultdict(list)
    events: defaultdict[Season, list[Tournament]] = defaultdict(list)
    unfinished = set()
    for each in tournaments:
        if each.season and results[each.pk]:
            played[each.season] += days.get(each.pk, ())
            events[each.season].append(each)
        if each.status != Tournament.Status.FINISHED and not each.is_ladder:
            unfinished.add(each.season_id)

    def follows(other: Season, season: Season) -> bool:
        end = max(played[season], default=date.min)
        if (min(played[other], default=date.min), other.pk) <= (end, season.pk):
            return False
        if other.pk > season.pk:
            return True
        if announced := [day for each in events[other] if (day := each.starts or each.held_on)]:
            return min(announced) > end
        return any(all(map(imported.is_imported, events[each])) for each in (season, other))

    for season, own in played.items():
        if season.pk not in unfinished and any(follows(other, season) for other in played):
            yield season, max(own, default=None)


def _season_rows(
    season: Season, results: _ByTournament, counted: circuit_tables.Counted
) -> Sequence[Row | circuits.Standing]:
    if seasons.has_separate_tables(season):
        return []  # Each division has its own champions.
    if seasons.is_circuit(season):
        fresh = counted.get((season, "player"))
        return circuit_tables.for_page(season).rows if fresh is None else fresh
    scope = Scope(season.league, season)
    own = [each for pk in scope.tournaments.values_list("pk", flat=True) for each in results[pk]]
    if len(own) > tables.SMALL:
        return tables.league_table(season.league, "player", season)
    return tables.recount(scope, "player", own).rows


def _placed(rows: Iterable[Row | circuits.Standing]) -> Iterator[tuple[int, int]]:
    """Yield each place and player's id. Where first place is shared there is no second."""
    for row in takewhile(lambda row: row.rank <= 2, rows):
        if not isinstance(row, Row) or row.played:
            yield from ((row.rank, int(player)) for player in row.players)
