"""League points taken from one player, never from their pair."""

from decimal import Decimal

from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.errors import Invalid
from tournaments.models import Penalty, Tournament, User
from tournaments.queries import players
from tournaments.services import texts
from tournaments.services.leagues import writing
from tournaments.services.roster import Who, one_of


def penalise(tournament: Tournament, who: Who, points: Decimal, reason: str, by: User) -> Penalty:
    if not (points.is_finite() and 0 < abs(points) <= limits.SCORE and points == round(points, 2)):
        raise Invalid(_("A penalty is a number of points other than 0, such as 2 or 0.5."))
    if not (reason := texts.line(reason, limits.REASON_LENGTH)):
        raise Invalid(_("Give a reason for the penalty."))
    with writing(tournament.league_id):
        player = one_of(players.taking_part(tournament), who)
        return tournament.penalties.create(player=player, points=points, reason=reason, given_by=by)


def lift(tournament: Tournament, pk: int) -> None:
    with writing(tournament.league_id):
        tournament.penalties.filter(pk=pk).delete()
