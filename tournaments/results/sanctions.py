"""Giving and lifting a referee's sanctions: points, a card or an absence, for one player."""

from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.errors import Conflict, Invalid
from tournaments.events import roll_backs, rounds, sanction_effects
from tournaments.formats.pairings import Pairing
from tournaments.leagues.lock import lock_league
from tournaments.leagues.roster import PlayerRef, one_of
from tournaments.models import Match, Player, Result, Sanction, User, texts
from tournaments.results import entering
from tournaments.standings import play_offs
from tournaments.standings.sanctions import why_not


def give(
    match: Match,
    who: PlayerRef,
    reason: str,
    by: User | None,
    *,
    points: int = 0,
    card: str = "",
    absent: bool = False,
    roll_back: bool = False,
) -> Sanction:
    """Store a sanction, and return it with the card that it came to.

    It may change the match's result and revision, so read the match again afterwards.
    """
    if sum(map(bool, (points, card, absent))) != 1:
        raise Invalid(_("A sanction is one of these: points, a card or an absence."))
    if not 0 <= points <= limits.SCORE:
        raise Invalid(_("A sanction takes from 1 to %d points.") % limits.SCORE)
    if card not in ("", *Sanction.Colour.values):
        raise Invalid(_("A card is yellow, red or black."))
    if not (reason := texts.checked_line(reason, limits.REASON_LENGTH)):
        raise Invalid(_("Give a reason for the sanction."))
    with lock_league(match.tournament.league_id):
        match = entering.reload_match(match.pk)
        _check_takes_sanction(match)
        player = one_of(Player.objects.filter(seats__match=match), who)
        if absent and match.sanctions.filter(player=player, is_absence=True).exists():
            raise Conflict(_("%s is already marked absent from this match.") % player)
        was_due = play_offs.due(match.tournament)
        sanction = match.sanctions.create(
            player=player,
            points=points,
            card_given=card,
            is_absence=absent,
            counts_for_pair=match.seats.filter(player=player, entrant__partner__gt=0).exists(),
            reason=reason,
            given_by=by,
        )
        _carry_through(match, was_due, roll_back=roll_back)
        now = entering.reload_match(match.pk)
        was_open_or_won = match.result is None or match.winner is not None
        if match.key and was_open_or_won and now.result and now.winner is None:
            entering.confirm_nobody_goes_on(now)
        sanction.refresh_from_db()
    return sanction


def lift(match: Match, pk: int, *, roll_back: bool = False) -> None:
    """Delete one of the match's sanctions, if it is still there, and undo what followed from it."""
    with lock_league(match.tournament.league_id):
        match = entering.reload_match(match.pk)
        if not (lifted := match.sanctions.filter(pk=pk)).exists():
            return
        was_due = play_offs.due(match.tournament)
        if sanction_effects.discard(match.tournament, lifted):
            rounds.replan_later_rounds(match.tournament)
        _carry_through(match, was_due, roll_back=roll_back)


def _carry_through(match: Match, was_due: list[Pairing] | None, *, roll_back: bool) -> None:
    rounds.apply_sanctions(match.tournament, [match.pk])
    lost = roll_backs.follow(match.tournament, was_due)
    if not roll_back:
        roll_backs.confirm_losing(lost)


def _check_takes_sanction(match: Match) -> None:
    if match.status == Match.Status.WAITING:
        raise Conflict(_("This match is waiting for an earlier match or round."))
    if cause := why_not(match):
        raise Conflict(cause)
    if match.status == Match.Status.VOID:
        raise Conflict(_("This match is void, so a sanction would count for nothing."))
    if match.results.filter(state=Result.State.PENDING).exists():
        raise Conflict(_("A record of this match is with the referee. Try again shortly."))
