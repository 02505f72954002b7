"""The players of a tournament."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from tournaments.models import Player, Seat, Tournament

_SEATS_WORTH_LISTING = 20_000  # With more, it is quicker to look for one seat of each player.


def entered(tournament: Tournament) -> QuerySet[Player]:
    entrants = tournament.entrants
    return Player.objects.filter(
        Q(pk__in=entrants.values("player")) | Q(pk__in=entrants.values("partner"))
    )


def taking_part(tournament: Tournament) -> QuerySet[Player]:
    """Return the players who are entered and, on a ladder, all who have played."""
    if not tournament.is_ladder:
        return entered(tournament)
    seats = Seat.objects.filter(match__tournament=tournament)
    if seats[_SEATS_WORTH_LISTING:].exists():
        seated = Q(Exists(seats.filter(player=OuterRef("pk"))))
    else:
        seated = Q(pk__in=seats.values("player"))
    return tournament.league.players.filter(seated | Q(pk__in=entered(tournament)))
