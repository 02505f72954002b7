"""Entering and correcting results. Nothing is overwritten, and nothing lands twice."""

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments import questions
from tournaments.errors import Conflict
from tournaments.events import result_days, roll_backs, rounds, sanction_effects, withdrawals
from tournaments.jobs import queue
from tournaments.leagues.lock import lock_league
from tournaments.models import Job, Match, Result, Tournament, User, bulk
from tournaments.results import slips
from tournaments.results.entries import Entry, as_result
from tournaments.results.figures import Figures, figures_of
from tournaments.standings import play_offs, progress, rulings


def enter_result(match: Match, entry: Entry, by: User | None) -> Result:
    """Store a result and return it: final, or for a record, waiting for the referee."""
    with lock_league(match.tournament.league_id):
        match = reload_match(match.pk)
        if match.status == Match.Status.WAITING:
            raise Conflict(_("This match is waiting for an earlier match or round."))
        if not match.takes_result:
            raise Conflict(_("This match has no opponents, so it takes no result."))
        withdrawals.refuse_if_struck_out(match)
        new, old = as_result(match, entry, by), match.result
        if old and _says_nothing_new(new, old, entry):
            return old
        if entry.revision not in (None, match.revision):
            raise Conflict(_("This match changed while you were entering it. %s") % _stands(old))
        if old and not (old.is_by_sanction or _adds_detail(new, old)):
            if entry.revision is None:
                message = _("%(stands)s To correct it, name revision %(revision)d and a reason.")
                raise Conflict(message % {"stands": _stands(old), "revision": match.revision})
            if not new.reason:
                raise Conflict(_("%s To correct it, give a reason.") % _stands(old))
        if new.record:
            return _refer(match, new)
        if old and same_outcome(new, old) and not (new.hands or new.legs):  # Only its day changes.
            new.hands, new.endings, new.record = old.hands, old.endings, old.record
            new.legs = old.legs
        slips.double_check(match, new)
        make_final(match, new)
        return new


def reload_match(pk: int) -> Match:
    match = Match.objects.select_related("tournament__league").detailed().filter(pk=pk).first()
    if match is None:
        raise Conflict(_("This match has been removed."))
    return match


def is_being_played_in_a_room(match: Match) -> bool:
    """Say whether a move has been made in a room whose outcome is still to become the result."""
    rooms = match.rooms.filter(match_state=match.room_state, expires_at__gt=timezone.now())
    return match.status in Match.IN_PLAY and rooms.filter(step__gt=0).exists()


def make_final(match: Match, result: Result) -> list[Match]:
    """Let the result stand, and move the tournament on. Lock the league first.

    Return the later matches that lost their results.
    """
    was_due = play_offs.due(match.tournament) if match.result else None
    if old := match.result:
        old.state = Result.State.REPLACED
        old.save(update_fields=["state"])
    if match.status in (Match.Status.SUBMITTED, Match.Status.DISPUTED):
        sent = match.results.filter(state=Result.State.SUBMITTED).exclude(pk=result.pk)
        sheets = (each.hands for each in sent if same_outcome(each, result))
        result.hands = result.hands or next(sheets, [])
        sent.update(state=Result.State.REPLACED)
    if result.played_on is None:
        # A report often comes in days after its fixture.
        day = result_days.by_default(match.tournament)
        result.played_on = old.played_on if old else min(match.date or day, day)
    if match.is_in_a_knockout and not match.tournament.is_team_event:
        given = rulings.of_matches([match.pk]).get(match.pk)
        result.decided_for = sanction_effects.decided_for(match, result, given)
    result.state, result.revision = Result.State.FINAL, match.revision + 1
    result.save()
    match.status = Match.Status.FINISHED if result.scores else Match.Status.VOID
    match.revision, match.error = result.revision, ""
    match.save(update_fields=["status", "revision", "error"])
    rounds.schedule_ladder_if_round_over(match.tournament, [match.round])
    lost = roll_backs.follow(match.tournament, was_due)
    if not result.may_roll_back:
        roll_backs.confirm_losing(lost)
    if match.key and result.winner is None:
        confirm_nobody_goes_on(match)
    return lost


def make_first_results_final(tournament: Tournament, firsts: list[Result]) -> None:
    """Do what `make_final` does, in a few queries, for many matches that have no result yet."""
    rows = ((r.match_id, r.match.revision + 1, *figures_of(r).as_text()) for r in firsts)
    like = Result(state=Result.State.FINAL, played_on=tournament.league.today)
    bulk.insert(like, ["match", "revision", *Figures._fields], rows)
    Match.objects.filter(pk__in=[result.match_id for result in firsts]).update(
        status=Match.Status.FINISHED, revision=F("revision") + 1, error=""
    )
    rounds.schedule_ladder_if_round_over(tournament, {result.match.round for result in firsts})
    rounds.advance(tournament)


def _refer(match: Match, result: Result) -> Result:
    if waiting := match.results.filter(state=Result.State.PENDING).first():
        if waiting.record == result.record:
            return waiting
        raise Conflict(_("Another record of this match is with the referee. Try again shortly."))
    result.state, result.revision = Result.State.PENDING, match.revision + 1
    result.save()
    Match.objects.filter(pk=match.pk).update(error="")
    share = queue.league_share(match.tournament.league_id)
    queue.enqueue(Job.Kind.REFEREE, result.pk, Job.Priority.SOMEONE_WAITS, share)
    return result


def confirm_nobody_goes_on(match: Match) -> None:
    """Ask once the tournament has moved on, so that the question can say how it would end."""
    text = _("%s: neither side wins, so both are out of the tournament.")
    words = [text % " – ".join(match.side_names)]
    if match.tournament.status == Tournament.Status.FINISHED:
        champion = progress.bracket_winner(match.tournament)
        if champion:
            words.append(_("The tournament ends, with %s as its champion.") % champion)
        else:
            words.append(_("The tournament ends without a champion."))
    words.append(_("To have the match played again, go back and enter its new result."))
    questions.confirm(" ".join(words), _("Put both sides out"))


def _says_nothing_new(new: Result, old: Result, entry: Entry) -> bool:
    if entry.revision is not None and new.played_on not in (None, old.played_on):
        return False
    if new.record:
        return bool(new.record == old.record)
    return same_outcome(new, old) and new.hands in ([], old.hands) and new.legs in ([], old.legs)


def _adds_detail(new: Result, old: Result) -> bool:
    """Say whether the new result only adds hands or legs to totals that are stored already."""
    return same_outcome(new, old) and bool(new.hands or new.legs) and not (old.hands or old.legs)


def same_outcome(new: Result, old: Result) -> bool:
    same_scores = (new.scores, new.games, new.forfeits) == (old.scores, old.games, old.forfeits)
    # Outside a cup tie, who goes on follows from sanctions, and is no part of what was entered.
    same_decider = new.decided_for == old.decided_for or not old.match.is_cup_tie
    return same_scores and same_decider and new.is_by_sanction == old.is_by_sanction


def _stands(result: Result | None) -> str:
    if result is None or not result.scores:
        return _("It has no result now.")
    if result.is_by_sanction:
        return _("A sanction has decided it.")
    return (
        _("It stands as a forfeit.") if result.forfeits else _("It stands at %s.") % result.summary
    )
