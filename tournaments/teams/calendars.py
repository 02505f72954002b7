"""Calendars to subscribe to: of a tournament, or of one team's whole season."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from functools import cache

from django.utils import timezone
from django.utils.translation import gettext as _
from icalendar import Calendar, Event, Timezone

from tournaments import limits
from tournaments.errors import TooLarge
from tournaments.events import dates
from tournaments.leagues import past_names
from tournaments.models import Entrant, League, Match, Player, Tournament
from tournaments.standings import stored_results
from tournaments.teams import fixture_list, team_season

_REFRESH = timedelta(hours=6)
_AN_EVENING = timedelta(hours=3)


def of_tournament(tournament: Tournament, team: Player | None, site: str | None) -> bytes:
    """Write an event for each dated fixture. `site` begins the address of its page."""
    matches = fixture_list.fixtures(tournament, team).select_related("tournament__season")
    if not (tournament.starts or tournament.is_team_event):
        matches = matches.exclude(date=None, is_postponed=False)
    if matches.count() > limits.CALENDAR_EVENTS:
        message = _("A calendar holds at most %d fixtures. Ask for one team's.")
        raise TooLarge(message % limits.CALENDAR_EVENTS)
    league = tournament.league
    whose = stored_results.as_called([team], tournament)[0] if team else league
    return _calendar(league, f"{whose} · {tournament}", matches, site)


def of_team(team: Entrant, site: str | None) -> bytes:
    """Write the team's fixtures in its division and its cups. Without `site` none has a link."""
    tournament = team.tournament
    matches = team_season.matches_of(team).exclude(status=Match.Status.BYE).order_by("date", "pk")
    name = f"{team} · {tournament.season or tournament}"
    return _calendar(tournament.league, name, matches, site)


def _calendar(league: League, name: str, matches: Iterable[Match], site: str | None) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//Doublesix//Fixtures//EN")
    calendar.add("version", "2.0")
    calendar.add("name", name)
    calendar.add("x-wr-calname", name)
    calendar.add("refresh-interval", _REFRESH, parameters={"VALUE": "DURATION"})
    round_dates = cache(dates.by_round)
    for match in past_names.in_matches(matches):
        day = match.day
        if not match.date and fixture_list.is_off(match):  # Its event stays, to cancel the old one.
            day = round_dates(match.tournament).get(match.round, day)
        if day:
            calendar.add_component(_event(league, match, day, site))
    if not calendar.subcomponents:  # RFC 5545 asks for at least one.
        year = {"first_date": league.today, "last_date": league.today + timedelta(days=366)}
        calendar.add_component(Timezone.from_tzinfo(league.zone, league.time_zone, **year))
    return bytes(calendar.to_ical())


def _event(league: League, match: Match, day: date, site: str | None) -> Event:
    event, tournament = Event(), match.tournament
    # The site's address can change, so the league's age tells two sites' matches apart.
    event.add("uid", f"match-{match.pk}-{league.created_at.timestamp():.0f}@doublesix")
    event.add("dtstamp", timezone.now())
    event.add("sequence", league.revision)  # It must rise when a fixture moves.
    if match.start_time:
        start = datetime.combine(day, match.start_time, league.zone).astimezone(UTC)
        event.add("dtstart", start)
        event.add("dtend", start + _AN_EVENING)
    else:
        event.add("dtstart", day)
        event.add("dtend", day + timedelta(days=1))
    title = fixture_list.title(match)
    event.add("summary", _("Postponed: %s.") % title if match.awaits_new_date else title)
    places = league, tournament.season, tournament, _("Round %d") % match.round
    event.add("description", " · ".join(str(each) for each in places if each))
    if site is not None:
        event.add("url", site + match.get_absolute_url())
    event.add("status", "CANCELLED" if fixture_list.is_off(match) else "CONFIRMED")
    if match.venue:
        event.add("location", match.venue)
    return event
