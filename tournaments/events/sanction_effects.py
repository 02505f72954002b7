"""Keeping cards, results and withdrawals in line with a tournament's sanctions.

Whatever changes a result, a seat or a sanction ends in `rounds.apply_sanctions`, which calls
`settle`. So each effect is worked out in one place. Call these inside `lock_league`.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from analytics import outcomes, sanctions
from analytics.results import Colour
from analytics.sanctions import Given
from tournaments.errors import Conflict
from tournaments.events import result_days, rotating_teams, withdrawals
from tournaments.models import Entrant, Match, Result, Sanction, Seat, Tournament
from tournaments.standings import rulings
from tournaments.standings.rulings import Rulings


class Changes(NamedTuple):
    """Says whether `settle` changed anything, and whether that includes who is still playing."""

    anything: bool = False
    field: bool = False


def settle(tournament: Tournament, changed: Collection[int] = ()) -> Changes:
    """Work out all that follows from the sanctions. The `changed` matches gained or lost one."""
    if tournament.is_for_bots or tournament.is_team_event:
        return Changes()
    own = Sanction.objects.filter(match__tournament=tournament)
    if not (changed or own.exists()):
        return Changes()
    seat = Seat.objects.filter(match=OuterRef("match"), player=OuterRef("player"))
    is_no_match = Q(match__status__in=(Match.Status.WAITING, Match.Status.BYE))
    came_back = discard(tournament, own.filter(~Exists(seat) | is_no_match))
    given = list(own.select_related("match"))
    with_new_card = _work_out_cards(tournament, given)
    changed = {*changed, *(each.match_id for each in with_new_card)}
    _note_change(changed)
    has_new_result = _settle_results(tournament, changed | {each.match_id for each in given})
    came_back |= _bring_back(tournament, [each for each in given if each.card != Colour.BLACK])
    went = _withdraw(tournament, [each for each in with_new_card if each.card == Colour.BLACK])
    return Changes(bool(changed) or has_new_result or came_back or went, came_back or went)


def discard(tournament: Tournament, given: QuerySet[Sanction]) -> bool:
    """Delete these sanctions, and say whether that brought back a player with a black card."""
    gone = list(given)
    if gone:
        Sanction.objects.filter(pk__in=[each.pk for each in gone]).delete()
    return _bring_back(tournament, gone)


def decided_for(match: Match, result: Result, given: Rulings | None) -> int | None:
    """Return the side that sanctions send on in a bracket, if the score would send the other."""
    if not (given and match.is_in_a_knockout and result.scores):
        return None
    side = sanctions.goes_on(rulings.ruled_result(match, result, given))
    if side == outcomes.winner(result.scores, result.games, result.forfeits, match.wins):
        return None
    if side is None:
        message = _("%s: sanctions would put both sides out. To do that, make the match void.")
        raise Conflict(message % " – ".join(match.side_names))
    return side


def _work_out_cards(tournament: Tournament, given: list[Sanction]) -> list[Sanction]:
    """Store the card that each sanction comes to, and return those whose card has changed."""
    by_player = defaultdict(list)
    card_of: dict[Sanction, str] = {}
    for each in given:
        if each.match.status != Match.Status.VOID:
            by_player[each.player_id].append(each)
    for own in by_player.values():
        came_to = sanctions.cards([_as_given(tournament, each) for each in own])
        card_of |= dict(zip(own, came_to, strict=True))
    changed = [each for each in given if each.card != card_of.get(each, "")]
    for each in changed:
        each.card = card_of.get(each, "")
    Sanction.objects.bulk_update(changed, ["card"])
    return changed


def _as_given(tournament: Tournament, sanction: Sanction) -> Given:
    match = sanction.match
    # A ladder's round is a whole day, in which a player may have many matches.
    when = (match.round, match.pk) if tournament.is_ladder else (match.round,)
    return Given(when, sanction.points, sanction.card_given)


def _note_change(matches: Collection[int]) -> None:
    """Raise the revisions by which stored tables see that a result counts differently now.

    Replaced results rise too. A stored table may hold one as it counted before, and must not take
    it away as it would count now. A match with no result yet keeps its revision for its sheet.
    """
    if not matches:
        return
    stood = Result.objects.filter(state__in=(Result.State.FINAL, Result.State.REPLACED))
    counted = set(stood.filter(match__in=matches).values_list("match", flat=True))
    Match.objects.filter(pk__in=counted).update(revision=F("revision") + 1)
    Result.objects.filter(match__in=counted).update(revision=F("revision") + 1)


def _settle_results(tournament: Tournament, matches: Collection[int]) -> bool:
    """Store or take back the results that stand for a score, and say who goes on in a bracket."""
    given, has_changed = rulings.of_matches(matches), False
    found = Match.objects.filter(pk__in=matches, status__in=(*Match.IN_PLAY, Match.Status.FINISHED))
    for match in found.detailed():
        own, result = given.get(match.pk), match.result
        if result is None or result.is_by_sanction:
            offending = sanctions.offending_sides(rulings.ruled_result(match, None, own))
            if offending != (result.forfeits if result else []):
                _replace_result(tournament, match, offending)
                has_changed = True
        elif (side := decided_for(match, result, own)) != result.decided_for:
            Result.objects.filter(pk=result.pk).update(decided_for=side)
            has_changed = True
    return has_changed


def _replace_result(tournament: Tournament, match: Match, offending: list[int]) -> None:
    """Let the offending sides forfeit. If there are none, the match is to be played again."""
    standing = match.results.filter(state__in=(Result.State.FINAL, Result.State.SUBMITTED))
    standing.update(state=Result.State.REPLACED)
    match.status = Match.Status.FINISHED if offending else Match.Status.READY
    match.revision, match.error = match.revision + 1, ""
    match.save(update_fields=["status", "revision", "error"])
    if offending:
        day = result_days.by_default(tournament)
        match.results.create(
            state=Result.State.FINAL,
            revision=match.revision,
            scores=[0, 0],
            forfeits=offending,
            is_by_sanction=True,
            played_on=match.result.played_on if match.result else min(match.date or day, day),
        )


def _withdraw(tournament: Tournament, black_cards: Iterable[Sanction]) -> bool:
    has_withdrawn = False
    for sanction in black_cards:
        entrant = _entrant_of(tournament, sanction)
        if entrant and not entrant.has_withdrawn:
            withdrawals.look_after_partner(tournament, entrant)
            Entrant.objects.filter(pk=entrant.pk).update(has_withdrawn=True)
            Sanction.objects.filter(pk=sanction.pk).update(has_withdrawn_player=True)
            has_withdrawn = True
    return has_withdrawn


def _bring_back(tournament: Tournament, no_longer_black: Iterable[Sanction]) -> bool:
    """Undo the withdrawals that these sanctions made, unless something else keeps a player out."""
    came_back = False
    for sanction in (each for each in no_longer_black if each.has_withdrawn_player):
        Sanction.objects.filter(pk=sanction.pk).update(has_withdrawn_player=False)
        entrant = _entrant_of(tournament, sanction)
        if entrant is None or entrant.is_struck_out or rotating_teams.has_no_place(entrant):
            continue
        black = Sanction.objects.filter(match__tournament=tournament, card=Colour.BLACK)
        if not black.filter(player__in=entrant.player_ids).update(has_withdrawn_player=True):
            Entrant.objects.filter(pk=entrant.pk).update(has_withdrawn=False)
            withdrawals.reopen_walkovers(tournament, entrant)
            came_back = True
    return came_back


def _entrant_of(tournament: Tournament, sanction: Sanction) -> Entrant | None:
    player = sanction.player_id
    return tournament.entrants.filter(Q(player=player) | Q(partner=player)).first()
