"""Where a team's tournaments disagreed, when an upgrade made one team of their copies."""

from django.db.models import QuerySet

from tournaments.leagues.lock import lock_league
from tournaments.models import League, TeamDifference


def of_league(league: League) -> QuerySet[TeamDifference]:
    found = TeamDifference.objects.filter(team__league=league)
    return found.select_related("team__player", "team__season").order_by("-team__season", "pk")


def dismiss(league: League) -> None:
    with lock_league(league.pk):
        TeamDifference.objects.filter(team__league=league).delete()
