"""Planning a draw before the lock is taken. Only a change to its tournament spoils the plan."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db.models import Count, Max, Sum

from tournaments.events import draws
from tournaments.leagues import hidden
from tournaments.leagues.lock import plan_then_lock
from tournaments.models import Seat, Tournament


@contextmanager
def plan_draw_then_lock(
    tournament: Tournament, plan: Callable[[Tournament], draws.Draw], *, reads_results: bool
) -> Iterator[draws.Draw]:
    """Yield the draw with the league locked. Without `reads_results`, scores may keep coming."""

    def basis() -> object:
        return _field_and_seats(tournament), reads_results and _results(tournament)

    with (
        hidden.staging() as new_stage,
        plan_then_lock(
            tournament.league_id,
            lambda: draws.stage(tournament, plan(tournament), new_stage),
            basis,
        ) as draw,
    ):
        yield draw


def _field_and_seats(tournament: Tournament) -> object:
    entrants = tournament.entrants.values_list(
        "pk", "player", "partner", "player__club", "is_present", "has_withdrawn", "venue"
    )
    # Every new seating inserts seats, and ids are never used twice.
    seats = Seat.objects.filter(match__tournament=tournament).aggregate(Count("pk"), Max("pk"))
    row = Tournament.objects.filter(pk=tournament.pk).values_list()
    return list(row), list(entrants), seats, tournament.matches.count()


def _results(tournament: Tournament) -> object:
    matches = tournament.matches.values_list("status").annotate(Count("pk"), Sum("revision"))
    return sorted(matches), list(tournament.penalties.values_list("pk", "player"))
