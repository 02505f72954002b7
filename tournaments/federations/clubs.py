"""What a federation counts of its clubs. A league without clubs has only its own."""

from django.db.models import QuerySet

from tournaments.models import League, Tournament


def ids(league: League) -> list[int]:
    accepted = league.affiliations.filter(is_accepted=True).order_by("club")
    return list(accepted.values_list("club", flat=True))


def tournaments(league: League) -> QuerySet[Tournament]:
    """Return those that rate the league's players: its own, and its clubs' for people."""
    if not (clubs := ids(league)):
        return league.tournaments.all()
    found = Tournament.objects.filter(league__in=[league.pk, *clubs])
    return found.exclude(league__in=clubs, is_for_bots=True)
