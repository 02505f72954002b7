"""Starting a tournament, moving it on as its results come in, and taking a round back."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import partial

from django.db.models import Max, Min
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments import questions
from tournaments.errors import Conflict
from tournaments.events import (
    brackets,
    double_nights,
    draws,
    hosts,
    listed,
    sanction_effects,
    venues,
    withdrawals,
)
from tournaments.events.draws import plan_draw_then_lock
from tournaments.formats.pairings import Event
from tournaments.jobs import queue
from tournaments.leagues import bot_entries, hidden
from tournaments.leagues.lock import afterwards, lock_league
from tournaments.models import Clock, Job, Match, Player, Sanction, Tournament
from tournaments.models.matches import MatchQuerySet
from tournaments.standings.progress import current_round, why_it_cannot_start
from tournaments.standings.snapshots import fixtures, snapshot


def next_round(tournament: Tournament, schedules: hosts.Schedules | None = None) -> None:
    """Start the tournament, or pair its next round. Divisions may share their `schedules`."""
    plan = partial(_plan_next, schedules=schedules)
    with plan_draw_then_lock(tournament, plan, reads_results=True) as draw:
        if tournament.is_ladder:
            _start_ladder(tournament)
            return
        if tournament.status == Tournament.Status.OPEN:
            if tournament.checked_in:
                tournament.entrants.filter(is_present=False).update(has_withdrawn=True)
            confirm_start(tournament)
        if not (_open_waiting(tournament) or draws.write(tournament, draw)):
            raise Conflict(_("No round is left to pair."))
        advance(tournament)
        double_nights.confirm_draw(tournament)


def advance(tournament: Tournament) -> list[Match]:
    """Update brackets, walkovers and the status from the results. Call it inside `lock_league`.

    Return the matches that lost a result, with their old sides.
    """
    if tournament.is_ladder:
        apply_sanctions(tournament)
        return []
    lost = []
    while True:
        if not (by_round := tournament.goes_by_round):
            lost += brackets.settle(tournament)
        if apply_sanctions(tournament) or withdrawals.award_walkovers(tournament):
            continue
        if being_played(tournament).exists():
            goes_on = True
        elif by_round and not tournament.is_for_bots:  # The organiser calls each round.
            goes_on = _waiting(tournament).exists() or _has_rounds_left(tournament)
        elif _open_waiting(tournament) or _draw_next(tournament):
            continue
        else:
            goes_on = False
        set_status(tournament, Tournament.Status.RUNNING if goes_on else Tournament.Status.FINISHED)
        if tournament.starts or tournament.is_team_event:
            venues.mark_clashes(venues.sharing_with(tournament))
        return lost


def apply_sanctions(tournament: Tournament, changed: Collection[int] = ()) -> bool:
    """Call `sanction_effects.settle`, and say whether it changed anything."""
    changes = sanction_effects.settle(tournament, changed)
    if changes.field:
        replan_later_rounds(tournament)
    return changes.anything


def follow_merge(kept: Player, **_signal: object) -> None:
    """Count the cards of two players who were merged as those of one."""
    given = Sanction.objects.filter(player=kept)
    for tournament in kept.league.tournaments.filter(pk__in=given.values("match__tournament")):
        apply_sanctions(tournament)


def undo_round(tournament: Tournament, *, roll_back: bool = False) -> None:
    """Delete the last round, or the last draw if the format draws many rounds at once."""
    with lock_league(tournament.league_id):
        tournament.refresh_from_db()
        undone = last_round(tournament)
        if not undone.exists():
            raise Conflict(_("No round has been paired."))
        given, losses = Sanction.objects.filter(match__in=undone), []
        if count := undone.played().count():
            losses.append(_("Results that rolling back would lose: %d.") % count)
        if count := given.count():
            losses.append(_("Sanctions that rolling back would lose: %d.") % count)
        if losses and not roll_back:
            questions.confirm(" ".join(losses), _("Roll back, and lose those results"))
        sanction_effects.discard(tournament, given)
        Clock.objects.filter(tournament=tournament, round__in=undone.values("round")).delete()
        hidden.remove_matches(undone)
        if tournament.format_spec.by_round:
            hidden.remove_matches(_waiting(tournament))
        venues.mark_clashes(venues.sharing_with(tournament))
        has_begun = tournament.matches.exists()
        set_status(tournament, Tournament.Status.RUNNING if has_begun else Tournament.Status.OPEN)


def last_round(tournament: Tournament) -> MatchQuerySet:
    matches = Match.objects.filter(tournament=tournament)
    if tournament.is_ladder:
        return matches.none()
    if tournament.goes_by_round:
        return matches.filter(round=current_round(tournament))
    return matches.filter(draw=matches.aggregate(last=Max("draw"))["last"] or 0)


def being_played(tournament: Tournament) -> MatchQuerySet:
    return Match.objects.filter(tournament=tournament, status__in=Match.IN_PLAY)


def replan_later_rounds(tournament: Tournament) -> None:
    """Drop the rounds that were fixed ahead, and pair them again once the lock is released."""
    if tournament.format_spec.by_round and hidden.remove_matches(_waiting(tournament)):
        pair_afterwards(tournament)


def pair_afterwards(tournament: Tournament) -> None:
    """Pair what the schedule lacks, once the lock is released.

    If that never happens, the same matches are paired when those now drawn are over.
    """
    begun = current_round(tournament)

    def plan(tournament: Tournament) -> draws.Draw:
        now = Tournament.objects.filter(pk=tournament.pk, status=Tournament.Status.RUNNING).first()
        if now is None or current_round(now) != begun or _waiting(now).exists():
            return draws.Draw()
        format = now.format_spec
        return draws.prepare(now, format.pair(snapshot(now)), 0 if format.by_round else None)

    def pair() -> None:
        with plan_draw_then_lock(tournament, plan, reads_results=False) as draw:
            draws.write(tournament, draw)

    afterwards(pair)


def schedule_ladder_if_round_over(tournament: Tournament, numbers: Iterable[int]) -> None:
    """Queue the job that schedules a bot ladder, if one of these rounds is over."""
    if tournament.is_ladder and tournament.is_for_bots:
        out = being_played(tournament).filter(error="")
        if not all(out.filter(round=number).exists() for number in numbers):
            queue.enqueue_unless_waiting(Job.Kind.LADDER, tournament.pk, Job.Priority.CHECK)


def set_status(tournament: Tournament, status: Tournament.Status) -> None:
    Tournament.objects.filter(pk=tournament.pk).exclude(status=status).update(status=status)
    tournament.status = status


def confirm_start(tournament: Tournament) -> None:
    _confirm_closing_entries(tournament)
    confirm_those_alone(tournament, _("Start anyway"))


def _confirm_closing_entries(tournament: Tournament) -> None:
    if tournament.takes_bot_entries:
        closes = timezone.localtime(tournament.entries_close_at, tournament.league.zone)
        text = _("Entries are open until %s. If you start now, no more bots can enter.")
        text %= date_format(closes, "DATETIME_FORMAT")
        questions.confirm(text, _("Close entries and start"))


def confirm_those_alone(tournament: Tournament, go_on: str) -> None:
    """Ask about one name among pairs: it may be a team's name, or someone without a partner."""
    playing = tournament.entrants.filter(has_withdrawn=False)
    alone = playing.filter(partner=None).select_related("player")
    if tournament.is_played_in_pairs and playing.exclude(partner=None).exists() and alone:
        text = _(
            "Entered without a partner: %s. Each of these names plays as a whole team, against "
            "a pair. To add a partner, go back and open Organise."
        )
        questions.confirm(text % "; ".join(map(str, alone)), go_on)


def _plan_next(tournament: Tournament, schedules: hosts.Schedules | None) -> draws.Draw:
    """Check that play can go on, and pair the next matches unless they are waiting already."""
    tournament.refresh_from_db()
    if missing := being_played(tournament).count():
        raise Conflict(_("Matches still without a result: %d.") % missing)
    if tournament.is_for_bots and tournament.status == Tournament.Status.OPEN:
        _check_bots_can_start(tournament)
    is_over = tournament.status == Tournament.Status.FINISHED
    if tournament.is_ladder or is_over or _waiting(tournament).exists():
        return draws.Draw()
    event = snapshot(tournament)
    if tournament.status == Tournament.Status.OPEN:
        if tournament.checked_in:
            absent = set(tournament.entrants.filter(is_present=False).values_list("pk", flat=True))
            field = [
                replace(e, has_withdrawn=True) if e.id in absent else e for e in event.entrants
            ]
            event = replace(event, entrants=field)
        if error := tournament.format_spec.start_error(event):
            raise Conflict(error)
    return _pair(tournament, event, schedules)


def _check_bots_can_start(tournament: Tournament) -> None:
    """Wait for the entries being checked. A check that was set aside holds up no organiser."""
    awaited = bot_entries.being_checked(tournament).values("pk")
    if Job.objects.filter(kind=Job.Kind.CHECK, target__in=awaited, due_at__isnull=False).exists():
        raise Conflict(_("Some entries are still being checked. Try again in a moment."))
    if error := why_it_cannot_start(tournament):
        raise Conflict(error)


def _draw_next(tournament: Tournament) -> bool:
    if listed.has_list(tournament):  # An imported list is the whole schedule.
        return False
    return draws.write(tournament, _pair(tournament, snapshot(tournament)))


def _pair(
    tournament: Tournament, event: Event, schedules: hosts.Schedules | None = None
) -> draws.Draw:
    format = tournament.format_spec
    pairings = hosts.pair(tournament, event, schedules)
    first = min(pairing.round for pairing in pairings) if pairings and format.by_round else None
    return draws.prepare(tournament, pairings, up_to_round=first)


def _open_waiting(tournament: Tournament) -> bool:
    """Begin the first of the rounds that were fixed ahead, and say whether there was one."""
    if not tournament.format_spec.by_round:
        return False
    if number := _waiting(tournament).aggregate(next=Min("round"))["next"]:
        opened = Match.objects.filter(tournament=tournament, round=number)
        rests = [pk for pk, each in fixtures(opened).items() if len(each.pairing.sides) == 1]
        opened.update(status=Match.Status.READY)
        opened.filter(pk__in=rests).update(status=Match.Status.BYE)
        draws.queue_bot_matches(tournament, opened)
    return bool(number)


def _has_rounds_left(tournament: Tournament) -> bool:
    # The first round gives the size of the field, and the last how far play has got.
    ends = tournament.matches.filter(round__in=(1, current_round(tournament)))
    event = snapshot(tournament, ends)
    has_knockout_left = tournament.ends_in_bracket and len(event.playing) > 1
    return has_knockout_left or tournament.format_spec.rounds_left(event) > 0


def _waiting(tournament: Tournament) -> MatchQuerySet:
    """Return the matches of rounds that were fixed ahead. A bracket's wait for their feeds."""
    return Match.objects.filter(tournament=tournament, status=Match.Status.WAITING, key="")


def _start_ladder(tournament: Tournament) -> None:
    if tournament.status != Tournament.Status.OPEN:
        raise Conflict(_("A ladder has no rounds to pair."))
    _confirm_closing_entries(tournament)
    set_status(tournament, Tournament.Status.RUNNING)
    if tournament.is_for_bots:
        queue.enqueue_unless_waiting(Job.Kind.LADDER, tournament.pk, Job.Priority.CHECK)
