"""A match or a tournament as one line of a list, and the lines of what was last and is next."""

from dataclasses import asdict, dataclass
from datetime import date
from heapq import nlargest
from typing import Any, NotRequired, TypedDict

from django.db.models import QuerySet

from analytics import outcomes
from analytics.results import Wins
from tournaments.leagues import past_names
from tournaments.models import League, Match, Result, Season, Tournament
from tournaments.standings import places

MOST_LINES = 6


@dataclass(frozen=True)
class SideLine:
    """One side of a match, as lists and panels show it."""

    name: str
    score: int | None
    has_won: bool
    has_forfeited: bool
    is_sanctioned: bool = False


class Line(TypedDict):
    """Holds no translated words, so it can be stored. A tournament's line has no sides."""

    url: str
    day: str | None  # In ISO form.
    event: str
    sides: list[dict[str, Any]]  # Each has the fields of a `SideLine`.
    match: NotRequired[int]
    time: NotRequired[str]
    is_under_way: NotRequired[bool]
    lowest_wins: NotRequired[bool]


def sides_of(match: Match) -> list[SideLine]:
    """Return the sides of a `detailed()` match. In a best-of, a score is the games won."""
    result, winner = match.result, match.winner
    scores = result and (outcomes.games_won(result.games, match.wins) or result.scores)
    forfeits, sanctioned = result.forfeits if result else [], match.sanctioned_sides
    return [
        SideLine(
            name=name,
            score=scores[index] if scores and (any(scores) or not forfeits) else None,
            has_won=index == winner,
            has_forfeited=index in forfeits and not sanctioned,
            is_sanctioned=index in sanctioned,
        )
        for index, name in enumerate(match.side_names)
    ]


def line_of(match: Match) -> Line:
    """Return the line of a `detailed()` match. For many, select their tournaments with them."""
    line = Line(
        url=match.get_absolute_url(),
        day=match.day.isoformat() if match.day else None,
        event=match.tournament.name,
        sides=[asdict(side) for side in sides_of(match)],
        match=match.pk,
    )
    if match.result and match.wins is Wins.LOWEST:
        line["lowest_wins"] = True
    if match.date and not match.result and (start := match.start_time):
        line["time"] = start.isoformat("minutes")
    return line


def shown_tournaments(league: League, season: Season | None = None) -> QuerySet[Tournament]:
    """Return those that a page speaks of. Bots' are left out once people have played."""
    found = (season or league).tournaments.all()
    of_people = found.filter(is_for_bots=False)
    return of_people if finished_in(of_people).exists() else found


def finished_in(tournaments: QuerySet[Tournament]) -> QuerySet[Match]:
    return Match.objects.filter(tournament__in=tournaments, status=Match.Status.FINISHED)


def last_of(finished: QuerySet[Match]) -> list[Line]:
    """List the latest results, newest first. A correction does not make a match newer."""
    finals = Result.objects.filter(match__in=finished, state=Result.State.FINAL, is_walkover=False)
    found = places.of_results(finals, MOST_LINES)
    position = places.positions_of_some(found)
    return _lines(nlargest(MOST_LINES, (each.match for each in found), position.__getitem__))


def coming(league: League) -> list[Line]:
    """List what has a date, the soonest first, and then the other unfinished tournaments."""
    today = league.today
    unfinished = league.tournaments.exclude(status=Tournament.Status.FINISHED)
    due = Match.objects.filter(
        tournament__in=unfinished,
        status__in=Match.UNPLAYED,
        date__gte=today,
    )
    soonest = due.order_by("date", "tournament__division", "round", "table", "pk")
    found = _lines(list(soonest.values_list("pk", flat=True)[:MOST_LINES]))
    others = unfinished.exclude(pk__in=due.values("tournament"))
    others = others.order_by("is_for_bots", "-status", "-pk")  # "running" comes before "open".
    found += filter(None, (_announcement(each, today) for each in others))
    found.sort(key=lambda line: (not line["day"], line["day"] or ""))
    return found[:MOST_LINES]


def _announcement(tournament: Tournament, today: date) -> Line | None:
    line = Line(url=tournament.get_absolute_url(), day=None, event=tournament.name, sides=[])
    day = tournament.starts or tournament.held_on
    if day and day >= today:
        line["day"] = day.isoformat()
    elif tournament.status == Tournament.Status.RUNNING and not tournament.is_ladder:
        line["is_under_way"] = True
    elif day or tournament.is_ladder:
        return None
    return line


def _lines(ids: list[int]) -> list[Line]:
    matches = Match.objects.select_related("tournament").detailed().in_bulk(ids)
    return list(map(line_of, past_names.in_matches(matches[pk] for pk in ids if pk in matches)))
