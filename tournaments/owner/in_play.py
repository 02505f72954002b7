"""What stopping the site, or shutting phones out, would interrupt."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from tournaments.formats.ladder import LADDER
from tournaments.models import League, Match, Result, Room, Tournament

_ROOM_IS_LEFT_AFTER = timedelta(minutes=15)
_NIGHT_IS_OVER_AFTER = timedelta(hours=3)


def has_rooms() -> bool:
    since = timezone.now() - _ROOM_IS_LEFT_AFTER
    return Room.objects.filter(is_finished=False, moved_at__gt=since).exists()


def tournaments() -> QuerySet[Tournament]:
    """List people's unfinished events. A season or a ladder counts only on a night of play."""
    leagues = League.objects.not_hidden().filter(is_sample=False).exclude(slug=League.ONLINE)
    running = Tournament.objects.filter(
        league__in=leagues, status=Tournament.Status.RUNNING, is_for_bots=False
    )
    since, today = timezone.now() - _NIGHT_IS_OVER_AFTER, timezone.localdate()
    results = Result.objects.filter(match__tournament=OuterRef("pk"), entered_at__gt=since)
    due = Match.objects.filter(tournament=OuterRef("pk"), status__in=Match.IN_PLAY, date=today)
    has_no_calendar = Q(starts=None) & ~Q(format=LADDER.name)
    is_being_played = has_no_calendar | Q(Exists(results.filter(source=""))) | Q(Exists(due))
    return running.filter(is_being_played).order_by("-pk")
