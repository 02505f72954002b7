"""The clock that times a round."""

from datetime import timedelta

from django.utils import timezone

from tournaments.leagues.lock import lock_league
from tournaments.models import Clock, Tournament
from tournaments.standings.progress import round_in_play


def clock_of(tournament: Tournament, number: int) -> Clock | None:
    return Clock.objects.filter(tournament=tournament, round=number).first()


def start_clock(tournament: Tournament, minutes: int) -> None:
    with lock_league(tournament.league_id):
        Clock(
            tournament=tournament,
            round=round_in_play(tournament),
            minutes=minutes,
            ends_at=timezone.now() + timedelta(minutes=minutes),
        ).save()


def pause_clock(tournament: Tournament, *, is_paused: bool) -> None:
    with lock_league(tournament.league_id):
        for clock in Clock.objects.filter(tournament=tournament):
            now = timezone.now()
            clock.ends_at += now - (clock.paused_at or now)
            clock.paused_at = now if is_paused else None
            clock.save()
