"""Versions of what the hall's phones show, which change far less often than their league's.

Every result changes the league, and must not make 2,000 phones fetch their pages again.
"""

from hashlib import sha256

from django.db.models import Count, Max, Sum

from tournaments.cache import cached
from tournaments.models import Clock, Match, Result, Seat, Tournament
from tournaments.standings.progress import round_in_play

_NAMES = ("name", "tag", "club")


def digest(*facts: object) -> str:
    """Return a version that cannot be mistaken for a number."""
    return "v" + sha256(ascii(facts).encode()).hexdigest()[:16]


def of_seats(tournament: Tournament) -> str:
    def make() -> str:
        number = round_in_play(tournament)
        seats = Seat.objects.filter(match__tournament=tournament, match__round=number)
        # Every new seating or entry inserts rows, and ids are never used twice.
        sums = Count("pk"), Max("pk"), Sum("player")
        return digest(
            (tournament.pk, tournament.created_at, tournament.name, number, tournament.status),
            # Whoever may no longer see the page finds that out when its version changes.
            tournament.league.is_public,
            list(tournament.league.memberships.order_by("pk").values_list("user")),
            list(tournament.table_codes.values_list("code")),
            seats.exclude(match__status=Match.Status.WAITING).aggregate(*sums),
            tournament.entrants.aggregate(*sums, Sum("partner")),
            list(tournament.entrants.filter(has_withdrawn=True).values_list("pk")),
            list(tournament.league.players.order_by("pk").values_list(*_NAMES)),
        )

    return cached(tournament.league, f"seats-version:{tournament.pk}", make)


def of_table(tournament: Tournament, table: int) -> str:
    def make() -> tuple[str, dict[int, object]]:
        matches = Match.objects.filter(tournament=tournament, round=round_in_play(tournament))
        rows = matches.values_list("table", "pk", "status", "revision")
        states: dict[int, object] = {row[0]: row for row in rows}
        sent = Result.objects.filter(match__in=matches, state=Result.State.SUBMITTED)
        for at, pk in sent.order_by("pk").values_list("match__table", "pk"):
            states[at] = states.get(at), pk
        clock = list(Clock.objects.filter(tournament=tournament).values_list())
        return digest(of_seats(tournament), tournament.rules, tournament.best_of, clock), states

    shared, states = cached(tournament.league, f"table-versions:{tournament.pk}", make)
    return digest(shared, states.get(table))
