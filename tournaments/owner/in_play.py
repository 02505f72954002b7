"""What stopping the site, or shutting phones out, would interrupt."""

from collections.abc import Iterator
from datetime import timedelta

from django.utils import timezone

from tournaments.formats.ladder import LADDER
from tournaments.models import League, Match, Result, Room, Tournament

_ROOM_IS_LEFT_AFTER = timedelta(minutes=15)
_NIGHT_IS_OVER_AFTER = timedelta(hours=3)


def has_rooms() -> bool:
    since = timezone.now() - _ROOM_IS_LEFT_AFTER
    return Room.objects.filter(is_finished=False, moved_at__gt=since).exists()


def tournaments() -> Iterator[Tournament]:
    """Yield people's unfinished events. A season or a ladder counts only on a night of play."""
    leagues = League.objects.not_hidden().filter(is_sample=False).exclude(slug=League.ONLINE)
    running = Tournament.objects.filter(
        league__in=leagues, status=Tournament.Status.RUNNING, is_for_bots=False
    )
    return filter(_is_being_played, running.select_related("league").order_by("-pk"))


def _is_being_played(tournament: Tournament) -> bool:
    if tournament.starts is None and tournament.format != LADDER.name:
        return True
    today = tournament.league.today
    days = set(tournament.matches.filter(status__in=Match.IN_PLAY).values_list("date", flat=True))
    if today in days:
        return True
    # Last night's matches may have run past midnight, and one with no date may be on any night.
    may_go_on = not days.isdisjoint({today - timedelta(days=1), None})
    if not may_go_on and any(day and day > today for day in days):
        return False
    since = timezone.now() - _NIGHT_IS_OVER_AFTER
    results = Result.objects.filter(match__tournament=tournament, entered_at__gt=since)
    return results.filter(source="").exists()
