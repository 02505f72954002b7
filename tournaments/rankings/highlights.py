"""What a league's front page says: what happened last, who leads, and what is next.

The refit stores it. Once the league has been written to, the stored copy may hold what was since
corrected or removed, so read it only through this module, which then asks the results themselves.
"""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from django.db.models import Max, Min

from tournaments.cache import cached
from tournaments.models import Highlights, League, Result, Season, Tournament
from tournaments.rankings import leaders, lines
from tournaments.rankings.lines import Line
from tournaments.standings import order_of_play, tables
from tournaments.standings.stored_results import StoredResult

_MOST_SORTED = 20_000  # Matches, while a reader waits.
_CANDIDATES = 400


class Days(NamedTuple):
    first: date
    last: date


def gather(league: League, played: Sequence[StoredResult]) -> Highlights:
    """Make the highlights from all the league's results, but for the leaders and the records."""
    tournaments = lines.shown_tournaments(league)
    shown = set(tournaments.values_list("pk", flat=True))
    finished = lines.finished_in(tournaments)
    if len(played) > _MOST_SORTED:
        ordered = order_of_play.in_order(played)
        own = [each for each in ordered if each.tournament in shown and not each.result.is_unplayed]
        newest = own[-_CANDIDATES:]
        finished = finished.filter(pk__in=[each.match for each in newest])
    return Highlights(
        league=league,
        latest=lines.last_of(finished),
        coming=lines.coming(league),
        dates={str(pk): list(map(str, days)) for pk, days in days_played(played).items()},
    )


def days_played(played: Sequence[StoredResult]) -> dict[int, Days]:
    """Return each tournament's first and last day of play. A forfeit is not play."""
    days = defaultdict(set)
    for each in played:
        if each.result.day and not any(side.forfeited for side in each.result.sides):
            days[each.tournament].add(each.result.day)
    return {pk: Days(min(own), max(own)) for pk, own in days.items()}


def up_to_date(stored: Highlights) -> Highlights:
    """Return the latest results and the leaders, as they now stand."""
    league = stored.league
    if not league.awaits_refit:
        return stored
    return Highlights(
        league=league,
        latest=latest(league),
        leaders=cached(league, "leaders", lambda: leaders.of_league(league)) or [],
    )


def latest(league: League, season: Season | None = None) -> list[Line]:
    stored = Highlights.objects.filter(league=league).values_list("latest", flat=True)

    def find() -> list[Line]:
        if not (season or league.awaits_refit) and (ready := stored.first()) is not None:
            return list(ready)
        finished = lines.finished_in(lines.shown_tournaments(league, season))
        if not finished[_MOST_SORTED:].exists():
            return lines.last_of(finished)
        if (known := stored.first()) is None:
            return []
        # The latest are among those that the worker found, or were entered since.
        entered = Result.objects.order_by("-pk").values_list("match", flat=True)[:_CANDIDATES]
        return lines.last_of(finished.filter(pk__in=[*(e["match"] for e in known), *entered]))

    return cached(league, f"latest:{season and season.pk}:{league.awaits_refit}", find)


def coming(league: League) -> list[Line]:
    def find() -> list[Line]:
        stored = Highlights.objects.filter(league=league).values_list("coming", flat=True)
        ready = None if league.awaits_refit else stored.first()
        return lines.coming(league) if ready is None or _has_passed(ready, league) else list(ready)

    return cached(league, f"coming:{league.today}", find)


def days_of(tournament: Tournament) -> Days | None:
    """Return the days on which it was played or, before any, the day that was announced."""
    announced = tournament.starts or tournament.held_on
    is_open = tournament.status == Tournament.Status.OPEN
    days = [] if is_open else _days_with_results(tournament)
    if days:
        return Days(*map(date.fromisoformat, days))
    return Days(announced, announced) if announced else None


def _days_with_results(tournament: Tournament) -> list[str]:
    league = tournament.league
    if not league.awaits_refit:
        stored = Highlights.objects.filter(league=league).values_list("dates", flat=True)
        return list(
            cached(league, "days", lambda: stored.first() or {}).get(str(tournament.pk), [])
        )

    def find() -> list[str]:
        finished = lines.finished_in(Tournament.objects.filter(pk=tournament.pk))
        if finished[tables.SMALL :].exists():
            return []
        finals = Result.objects.filter(match__in=finished, state=Result.State.FINAL, forfeits=[])
        ends = finals.aggregate(Min("played_on"), Max("played_on"))
        return [day.isoformat() for day in ends.values() if day]

    return cached(league, f"days:{tournament.pk}", find)


def _has_passed(announced: list[Line], league: League) -> bool:
    today = league.today.isoformat()
    return any((line["day"] or today) < today for line in announced)
