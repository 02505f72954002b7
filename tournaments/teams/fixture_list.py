"""A tournament's fixtures in order of date, for its page and for a calendar to subscribe to."""

from datetime import UTC, datetime, timedelta

from django.db.models import F, OuterRef, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext as _
from icalendar import Calendar, Event

from tournaments import limits
from tournaments.errors import TooLarge
from tournaments.models import Match, Player, Result, Seat, Tournament
from tournaments.models.matches import MatchQuerySet

_REFRESH = timedelta(hours=6)
_AN_EVENING = timedelta(hours=3)


def fixtures(tournament: Tournament, team: Player | None = None) -> MatchQuerySet:
    """Return the matches, in the order of when they are due, or else of when they were played."""
    matches = Match.objects.filter(tournament=tournament).exclude(status=Match.Status.BYE)
    if team:
        matches = matches.filter(pk__in=Seat.objects.filter(player=team).values("match"))
    final = Result.objects.filter(match=OuterRef("pk"), state=Result.State.FINAL)
    dated: MatchQuerySet = matches.alias(due=Coalesce("date", Subquery(final.values("played_on"))))
    return dated.order_by(F("due").asc(nulls_last=True), "round", "table", "pk").detailed()


def title(match: Match) -> str:
    """Name the sides, with the score between them once there is one."""
    names = [name or _("To be decided") for name in match.side_names]
    result = match.result
    if result and result.scores and not result.forfeits and len(names) == 2:
        return f" {result} ".join(names)
    return " – ".join(names) + (f" ({result.summary})" if result else "")


def as_calendar(tournament: Tournament, team: Player | None, site: str) -> bytes:
    """Write an event for each dated fixture. `site` begins the address of its page."""
    dated = fixtures(tournament, team).exclude(date=None)
    if dated.count() > limits.CALENDAR_EVENTS:
        message = _("A calendar holds at most %d fixtures. Ask for one team's.")
        raise TooLarge(message % limits.CALENDAR_EVENTS)
    league, now = tournament.league, timezone.now()
    name = f"{team or league} · {tournament}"
    calendar = Calendar()
    calendar.add("prodid", "-//Doublesix//Fixtures//EN")
    calendar.add("version", "2.0")
    calendar.add("name", name)
    calendar.add("x-wr-calname", name)
    calendar.add("refresh-interval", _REFRESH, parameters={"VALUE": "DURATION"})
    for match in dated:
        assert match.date is not None
        event = Event()
        # The site's address can change, so the league's age tells two sites' matches apart.
        event.add("uid", f"match-{match.pk}-{league.created_at.timestamp():.0f}@doublesix")
        event.add("dtstamp", now)
        event.add("sequence", league.revision)  # It must rise when a fixture moves.
        if match.time:
            start = datetime.combine(match.date, match.time, league.zone).astimezone(UTC)
            event.add("dtstart", start)
            event.add("dtend", start + _AN_EVENING)
        else:
            event.add("dtstart", match.date)
            event.add("dtend", match.date + timedelta(days=1))
        event.add("summary", title(match))
        event.add("description", f"{league} · {tournament} · {_('Round %d') % match.round}")
        event.add("url", site + match.get_absolute_url())
        event.add("status", "CANCELLED" if match.status == Match.Status.VOID else "CONFIRMED")
        if match.venue:
            event.add("location", match.venue)
        calendar.add_component(event)
    return bytes(calendar.to_ical())
