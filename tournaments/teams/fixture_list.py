"""A tournament's fixtures in order of date, for its page and its calendar."""

from django.db.models import F, OuterRef, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from tournaments.models import Match, Player, Result, Seat, Tournament
from tournaments.models.matches import MatchQuerySet


def fixtures(tournament: Tournament, team: Player | None = None) -> MatchQuerySet:
    """Return the matches, each with its `day`: when it is due, or else when it was played."""
    matches = Match.objects.filter(tournament=tournament).exclude(status=Match.Status.BYE)
    if team:
        matches = matches.filter(pk__in=Seat.objects.filter(player=team).values("match"))
    final = Result.objects.filter(match=OuterRef("pk"), state=Result.State.FINAL)
    dated: MatchQuerySet = matches.annotate(
        day=Coalesce("date", Subquery(final.values("played_on")))
    )
    return dated.order_by(F("day").asc(nulls_last=True), "round", "table", "pk").detailed()


def title(match: Match) -> str:
    """Name the sides, with the score between them once there is one."""
    names = [name or _("To be decided") for name in match.side_names]
    result = match.result
    if result and result.scores and not result.forfeits and len(names) == 2:
        return f" {result} ".join(names)
    return " – ".join(names) + (f" ({result.summary})" if result else "")
