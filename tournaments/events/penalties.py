"""League points taken from one player. They count against that player's pair too."""

from copy import copy
from decimal import Decimal
from typing import Literal

from django.db import transaction
from django.utils.translation import gettext as _

from tournaments import limits, questions
from tournaments.errors import Conflict, Invalid
from tournaments.events import roll_backs
from tournaments.leagues import roster
from tournaments.leagues.lock import lock_league
from tournaments.leagues.roster import PlayerRef, one_of
from tournaments.models import Penalty, Tournament, User, texts
from tournaments.questions import Question
from tournaments.standings import play_offs

Stage = Literal["qualifying", "knockout"]


def penalise(
    tournament: Tournament,
    who: PlayerRef,
    points: Decimal,
    reason: str,
    by: User,
    *,
    stage: Stage | None = None,
    roll_back: bool = False,
) -> Penalty:
    """Store a penalty. Once a knockout has a result, ask which `stage` a qualifier's is for."""
    if not (points.is_finite() and 0 < abs(points) <= limits.SCORE and points == round(points, 2)):
        raise Invalid(_("A penalty is a number of points other than 0, such as 2 or 0.5."))
    if not (reason := texts.checked_line(reason, limits.REASON_LENGTH)):
        raise Invalid(_("Give a reason for the penalty."))
    with lock_league(tournament.league_id):
        tournament.refresh_from_db()
        player = one_of(roster.taking_part(tournament), who)
        penalty = Penalty(
            tournament=tournament, player=player, points=points, reason=reason, given_by=by
        )
        knockout = play_offs.matches(tournament)
        has_qualified = tournament.has_qualifiers and knockout.filter(seats__player=player).exists()
        if stage == "knockout" and not has_qualified:
            raise Conflict(_("%s has not qualified for a knockout in this tournament.") % player)
        if has_qualified and not (stage or roll_back) and knockout.played().exists():
            # The question lists the results that would be lost, so they are not asked about again.
            stage, roll_back = _ask_for_stage(penalty), True
        with roll_backs.changing_standings(tournament, roll_back=roll_back):
            penalty.is_in_knockout = stage == "knockout"
            penalty.save()
    return penalty


def _ask_for_stage(penalty: Penalty) -> Stage:
    tournament = penalty.tournament
    was_due = play_offs.due(tournament)
    with transaction.atomic():  # Try it in the qualifying stage, to say what that would do.
        copy(penalty).save()
        is_reseated = bool(play_offs.new_seats(tournament))
        lost = roll_backs.follow(tournament, was_due)
        words = [_("%s has qualified. Which stage does this penalty count in?") % penalty.player]
        if is_reseated:
            words.append(_("Before the knockout, it changes who plays whom."))
        if lost:
            words.append(roll_backs.what_is_lost(lost))
        transaction.set_rollback(True)
    before = _("In the groups") if tournament.has_groups else _("In the Swiss rounds")
    choices = {
        "knockout": _("In the knockout, which stays as it is"),
        "qualifying": _("%s, and lose those results") % before if lost else before,
    }
    answer = questions.ask(Question(" ".join(words), choices, on_confirm="qualifying"))
    return "knockout" if answer == "knockout" else "qualifying"


def lift(tournament: Tournament, pk: int, *, roll_back: bool = False) -> None:
    with roll_backs.changing_standings(tournament, roll_back=roll_back):
        tournament.penalties.filter(pk=pk).delete()
