"""Results that players send from their table, and the desk's confirmation of them."""

from django.utils.translation import gettext as _

from tournaments.errors import Conflict
from tournaments.leagues.lock import lock_league
from tournaments.models import Match, Result, Tournament, User
from tournaments.results import entering, match_reports
from tournaments.results.entries import Entry, as_result
from tournaments.results.figures import figures_of

SENDERS_AT_A_TABLE = 12


def submit(match: Match, entry: Entry, sender: str, sequence: int = 0) -> None:
    """Store a phone's sheet in place of its last one. Phones that disagree make a dispute."""
    with lock_league(match.tournament.league_id):
        match = entering.reload_match(match.pk)
        new = as_result(match, entry, None)
        if is_confirmed(match, entry):
            return
        sent = match.results.filter(state=Result.State.SUBMITTED)
        own = sent.filter(sender=sender)
        if own.filter(sequence__gt=sequence).exists():  # A slow network can deliver out of order.
            raise Conflict(_("This phone has since sent a newer sheet."))
        # A repeat keeps its id, by which the desk may be about to confirm it.
        new.pk = next((old.pk for old in own if figures_of(old) == figures_of(new)), None)
        own.delete()
        if sent.count() >= SENDERS_AT_A_TABLE:
            raise Conflict(_("Too many phones have sent this result. Please tell the desk."))
        new.state, new.sender, new.revision = Result.State.SUBMITTED, sender, match.revision + 1
        new.sequence = sequence
        new.save()
        agreed = all(entering.same_outcome(new, other) for other in sent)
        match.status = Match.Status.SUBMITTED if agreed else Match.Status.DISPUTED
        match.save(update_fields=["status"])


def is_confirmed(match: Match, entry: Entry) -> bool:
    """Say whether the desk has stored what a sheet says. Refuse a sheet that cannot count now."""
    if match.result:
        if not entering.same_outcome(as_result(match, entry, None), match.result):
            message = _("The desk has already confirmed %s. If that is wrong, tell them.")
            raise Conflict(message % match.result.summary)
    elif match.status not in Match.IN_PLAY or entry.revision != match.revision:
        raise seats_changed()
    return match.result is not None


def seats_changed() -> Conflict:
    return Conflict(
        _("The seats at this table have changed, so this sheet does not count. Tell the desk.")
    )


def confirm(tournament: Tournament, result_ids: list[int], by: User) -> int:
    """Let these stand, and return how many did. One changed since it was shown is passed over."""
    sent = Result.objects.filter(match__tournament=tournament, state=Result.State.SUBMITTED)
    confirmed = 0
    with lock_league(tournament.league_id):
        for pk in result_ids:
            if result := sent.filter(pk=pk).first():
                result.entered_by = by
                make_final = (
                    match_reports.make_final if tournament.is_team_event else entering.make_final
                )
                make_final(entering.reload_match(result.match_id), result)
                confirmed += 1
    return confirmed


def sent_in(matches: list[Match]) -> dict[int, list[Result]]:
    """Return what the players have sent for each match: one result for each different score."""
    sent: dict[int, dict[str, Result]] = {match.pk: {} for match in matches}
    for result in Result.objects.filter(match__in=matches, state=Result.State.SUBMITTED):
        sent[result.match_id].setdefault(f"{result.scores}{result.games}", result)
    return {pk: list(each.values()) for pk, each in sent.items()}
