"""Captains send a fixture's report, and agree or dispute the other team's.

Each team has at most one report that is sent in. Its `reason` is the other captain's objection.
"""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.errors import Conflict, Invalid
from tournaments.events import squads
from tournaments.leagues.lock import lock_league
from tournaments.models import Entrant, Match, Registration, Result, User, texts
from tournaments.results import entering, match_reports
from tournaments.results.entries import Entry

REPLACED_REPORTS_KEPT = 10  # For each team and fixture.


def sender(team_id: int | None) -> str:
    """Return the `Result.sender` of an entrant's reports. A table's phone cannot have a colon."""
    return f"team:{team_id}"


def sent_in(match: Match) -> QuerySet[Result]:
    return match.results.filter(state=Result.State.SUBMITTED).order_by("pk")


def send(match: Match, team: Entrant, entry: Entry) -> None:
    """Store the team's report in place of its last one. Two reports that are the same are final."""
    with lock_league(match.tournament.league_id):
        match = entering.reload_match(match.pk)
        if not match.takes_result:
            raise Conflict(_("This match is waiting for an earlier match or round."))
        _check_ids(match, entry)
        new = match_reports.checked(match, entry)
        if match.result:
            if _conflict(new, match.result):
                raise _already_final(match.result)
            return
        if entry.revision not in (None, match.revision) or team.pk not in _team_ids(match):
            raise Conflict(
                _("This fixture has changed. Check the teams, and send the report again.")
            )
        own = sent_in(match).filter(sender=sender(team.pk))
        theirs = sent_in(match).exclude(sender=sender(team.pk)).first()
        if theirs and _same(new, theirs):
            _agree(match, theirs)
        elif not any(_same(new, old) for old in own):  # A repeat keeps its id, and any objection.
            own.update(state=Result.State.REPLACED)
            new.state, new.revision = Result.State.SUBMITTED, match.revision + 1
            new.sender = sender(team.pk)
            new.save()
            replaced = match.results.filter(sender=new.sender, state=Result.State.REPLACED)
            for old in replaced.filter(revision=new.revision).order_by("-pk")[
                REPLACED_REPORTS_KEPT:
            ]:
                old.delete()
            _update_status(match)


def agree(match: Match, team: Entrant, report_id: int) -> None:
    """Make the other team's report final, if it is still the one that they stand by."""
    with lock_league(match.tournament.league_id):
        match = entering.reload_match(match.pk)
        if not (match.result and match.result.pk == report_id):
            _agree(match, _their_report(match, team, report_id))


def dispute(match: Match, team: Entrant, report_id: int, note: str) -> None:
    with lock_league(match.tournament.league_id):
        match = entering.reload_match(match.pk)
        report = _their_report(match, team, report_id)
        report.reason = texts.checked_line(note, limits.REASON_LENGTH)
        if not report.reason:
            raise Invalid(_("Say what is wrong with the report."))
        report.save(update_fields=["reason"])
        _update_status(match)


def settle(match: Match, report_id: int, by: User) -> None:
    """Make a team's report final, whatever the other team says."""
    with lock_league(match.tournament.league_id):
        match = entering.reload_match(match.pk)
        if not (match.result and match.result.pk == report_id):
            report = _sent_report(match, report_id)
            report.entered_by = by
            match_reports.make_final(match, report)


def _agree(match: Match, report: Result) -> None:
    report.reason = ""
    match_reports.make_final(match, report)


def _sent_report(match: Match, report_id: int) -> Result:
    if match.result:
        raise _already_final(match.result)
    reports = sent_in(match).filter(sender__in=map(sender, _team_ids(match)))
    if report := reports.filter(pk=report_id).first():
        return report
    raise Conflict(_("That report has been replaced. Look at the fixture again."))


def _their_report(match: Match, team: Entrant, report_id: int) -> Result:
    report = _sent_report(match, report_id)
    if report.sender == sender(team.pk):
        raise Conflict(_("This is your own report. The other captain agrees or disputes it."))
    return report


def _team_ids(match: Match) -> list[int | None]:
    return [seat.entrant_id for side in match.sides for seat in side]


def _check_ids(match: Match, entry: Entry) -> None:
    """Refuse an id from outside the two squads, by which a link could read a private roster."""
    members = Registration.objects.filter(team__entries__in=_team_ids(match))
    known = {None, *members.values_list("player", flat=True)}.union(*squads.already_named(match))
    for number, leg in enumerate(entry.legs or (), 1):
        if any(who.id not in known for side in leg.sides for who in side):
            why = _("That player is in neither squad. Give their name.")
            raise Invalid(_("Leg %(number)d: %(why)s") % {"number": number, "why": why})


def _update_status(match: Match) -> None:
    reports = list(sent_in(match))
    is_disputed = any(report.reason or _conflict(report, reports[0]) for report in reports)
    match.status = Match.Status.DISPUTED if is_disputed else Match.Status.SUBMITTED
    match.save(update_fields=["status"])


def _same(one: Result, other: Result) -> bool:
    same_legs = match_reports.comparable_legs(one) == match_reports.comparable_legs(other)
    return same_legs and entering.same_outcome(one, other)


def _conflict(one: Result, other: Result) -> bool:
    """Say whether they cannot both be right. A bare score can agree with a report of legs."""
    if one.legs and other.legs:
        return not _same(one, other)
    return not entering.same_outcome(one, other)


def _already_final(result: Result) -> Conflict:
    message = _("This result is final: %s. If it is wrong, tell the organiser.")
    return Conflict(message % result.summary)
