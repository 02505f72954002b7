"""Striking out the results of an entrant who left a round robin. Call these inside `lock_league`.

Each of its matches is made void, so nothing counts it, and its history keeps what was entered.
"""

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments import questions
from tournaments.errors import Conflict, Invalid
from tournaments.models import Entrant, Match, Result, Tournament, bulk
from tournaments.models.matches import MatchQuerySet


def strike_out(tournament: Tournament, entrant: Entrant) -> None:
    if not tournament.format_spec.everyone_meets:
        raise Invalid(_("Results can be struck out only in a round robin."))
    if entrant.is_struck_out:
        return
    if tournament.has_bracket:
        raise Conflict(_("The knockout is drawn. To strike results out, undo its pairing first."))
    text = _("%s will leave the table, and its matches will count for nobody.") % entrant
    questions.double_check(text, _("Strike the results out"))
    matches = _matches_that_count(entrant)
    stood = Result.objects.filter(match__in=matches, state=Result.State.FINAL, is_walkover=False)
    played = set(stood.values_list("match", flat=True))
    # Only a result that was given is marked so. `bring_back` restores those, and reopens the rest.
    rows = [(pk, old + 1, pk not in played) for pk, old in matches.values_list("pk", "revision")]
    standing = (Result.State.FINAL, Result.State.SUBMITTED)
    Result.objects.filter(match__in=matches, state__in=standing).update(state=Result.State.REPLACED)
    void = Result(state=Result.State.FINAL, reason=_("Struck out: %s") % entrant)
    bulk.insert(void, ["match", "revision", "is_walkover"], rows)
    matches.update(status=Match.Status.VOID, revision=F("revision") + 1, error="")
    Entrant.objects.filter(pk=entrant.pk).update(has_withdrawn=True, is_struck_out=True)


def bring_back(entrant: Entrant) -> None:
    """Let its results stand again, and reopen the matches that it had yet to play."""
    Entrant.objects.filter(pk=entrant.pk).update(is_struck_out=False)
    matches = _matches_that_count(entrant)
    voids = Result.objects.filter(match__in=matches, state=Result.State.FINAL)
    for void in voids.select_related("match"):
        match, void.state = void.match, Result.State.REPLACED
        void.save(update_fields=["state"])
        match.status, match.revision = Match.Status.READY, match.revision + 1
        if not void.is_walkover:
            # Rival sheets share a revision, and the one that was confirmed got a day.
            latest = ("-revision", F("played_on").desc(nulls_last=True), "-pk")
            again = match.results.filter(revision__lt=void.revision).order_by(*latest)[0]
            again.pk, again.state, again.revision = None, Result.State.FINAL, match.revision
            again.entered_at, again.reason = timezone.now(), _("Back in: %s") % entrant
            again.save()
            match.status = Match.Status.FINISHED if again.scores else Match.Status.VOID
        match.save(update_fields=["status", "revision"])


def refuse_if_struck_out(match: Match) -> None:
    struck = Entrant.objects.filter(seats__match=match, is_struck_out=True)
    if match.status == Match.Status.VOID and (entrant := struck.first()):
        raise Conflict(_("%s is struck out, so its matches take no result.") % entrant)


def _matches_that_count(entrant: Entrant) -> MatchQuerySet:
    own = Match.objects.filter(pk__in=entrant.seats.values("match"))
    return own.exclude(seats__entrant__is_struck_out=True)
