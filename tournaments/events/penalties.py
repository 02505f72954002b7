"""League points taken from one player. They count against that player's pair too."""

from decimal import Decimal

from django.utils.translation import gettext as _

from tournaments import limits, texts
from tournaments.errors import Invalid
from tournaments.events import roll_backs
from tournaments.leagues import participants
from tournaments.leagues.roster import PlayerRef, one_of
from tournaments.models import Penalty, Tournament, User


def penalise(
    tournament: Tournament,
    who: PlayerRef,
    points: Decimal,
    reason: str,
    by: User,
    *,
    roll_back: bool = False,
) -> Penalty:
    if not (points.is_finite() and 0 < abs(points) <= limits.SCORE and points == round(points, 2)):
        raise Invalid(_("A penalty is a number of points other than 0, such as 2 or 0.5."))
    if not (reason := texts.checked_line(reason, limits.REASON_LENGTH)):
        raise Invalid(_("Give a reason for the penalty."))
    with roll_backs.changing_standings(tournament, roll_back=roll_back):
        player = one_of(participants.taking_part(tournament), who)
        return tournament.penalties.create(player=player, points=points, reason=reason, given_by=by)


def lift(tournament: Tournament, pk: int, *, roll_back: bool = False) -> None:
    with roll_backs.changing_standings(tournament, roll_back=roll_back):
        tournament.penalties.filter(pk=pk).delete()
