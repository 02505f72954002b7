"""What becomes of the matches of an entrant who withdraws: walkovers, stand-ins and striking out.

Call these inside `lock_league`.
"""

import json
from collections import defaultdict

from django.db.models import F, Max, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from analytics.results import Wins
from tournaments import questions
from tournaments.errors import Conflict, Invalid
from tournaments.events import draws, result_days
from tournaments.models import Entrant, Match, Result, Seat, Tournament, bulk
from tournaments.models.matches import MatchQuerySet
from tournaments.questions import Question
from tournaments.standings.progress import current_round
from tournaments.standings.snapshots import fixtures

_FORFEIT, _VOID = "forfeit", "void"


def award_walkovers(tournament: Tournament) -> bool:
    """Forfeit withdrawn entrants' matches, or unseat them at larger tables. Say if any changed."""
    gone = set(tournament.entrants.filter(has_withdrawn=True).values_list("pk", flat=True))
    if not gone:
        return False
    ready = Match.objects.filter(tournament=tournament, status=Match.Status.READY)
    # A match whose record is with the referee has been played.
    due = ready.filter(seats__entrant__in=gone).exclude(results__state=Result.State.PENDING)
    seats = Seat.objects.filter(match__in=due.values("pk"))
    absent = defaultdict(set)
    for pk, side in seats.filter(entrant__in=gone).values_list("match", "side"):
        absent[pk].add(side)
    results, finished = [], []
    card, wins = tournament.card_spec, Wins.named(tournament.match_rules(2).get("wins"))
    sizes = seats.order_by("match").values_list("match", "match__revision").annotate(Max("side"))
    for pk, revision, last_side in sizes:
        count, forfeits = last_side + 1, sorted(absent[pk])
        if count - len(forfeits) > 1:
            _unseat(Match.objects.get(pk=pk), forfeits, tournament)
        else:
            scores = card.forfeit_scores(forfeits, wins) if card else [0] * count
            results.append((pk, revision + 1, json.dumps(scores), json.dumps(forfeits)))
            finished.append((revision + 1, Match.Status.FINISHED.value, pk))
    like = Result(
        state=Result.State.FINAL, is_walkover=True, played_on=result_days.by_default(tournament)
    )
    bulk.insert(like, ["match", "revision", "scores", "forfeits"], results)
    bulk.update(Match, ["revision", "status"], finished)
    return bool(absent)


def reopen_walkovers(tournament: Tournament, back: Entrant) -> None:
    """Reopen the matches that an entrant lost by withdrawing, unless their round has passed."""
    given = Result.objects.filter(is_walkover=True, state=Result.State.FINAL)
    forfeited = tournament.matches.filter(results__in=given, pk__in=back.seats.values("match"))
    if tournament.goes_by_round:
        forfeited = forfeited.filter(round=current_round(tournament))
    pks = list(forfeited.exclude(seats__entrant__is_struck_out=True).values_list("pk", flat=True))
    given.filter(match__in=pks).update(state=Result.State.REPLACED)
    Match.objects.filter(pk__in=pks).update(status=Match.Status.READY, revision=F("revision") + 1)
    _seat_present_pairs(tournament, pks)


def _seat_present_pairs(tournament: Tournament, reopened: list[int]) -> None:
    """Reseat the matches in which a pair sits as it was before a substitution."""
    former = Seat.objects.filter(match__in=reopened, entrant__partner__isnull=False)
    former = former.exclude(player=F("entrant__player")).exclude(player=F("entrant__partner"))
    if stale := set(former.values_list("match", flat=True)):
        seated = fixtures(Match.objects.filter(pk__in=stale))
        draws.seat(tournament, {pk: each.pairing.sides for pk, each in seated.items()})


def partner_left_alone(tournament: Tournament, leaver: Entrant) -> tuple[Entrant, Match] | None:
    """Return the partner who would forfeit if this entrant left now, and their match."""
    due = tournament.matches.filter(seats__entrant=leaver, status=Match.Status.READY)
    match = due.exclude(results__state=Result.State.PENDING).first()
    if match is None or tournament.is_for_bots:
        return None
    sides = fixtures(tournament.matches.filter(pk=match.pk))[match.pk].pairing.sides
    own_side = next(side for side in sides if leaver.pk in side)
    partner = _staying(tournament, leaver).filter(pk__in=own_side).first()
    return (partner, match) if partner else None


def look_after_partner(tournament: Tournament, leaver: Entrant) -> None:
    """Ask who takes the leaver's seat, if a partner who stays would otherwise forfeit."""
    if (left_alone := partner_left_alone(tournament, leaver)) is None:
        return
    partner, match = left_alone
    in_round, staying = tournament.matches.filter(round=match.round), _staying(tournament, leaver)
    rests = in_round.filter(status=Match.Status.BYE)
    resting = {str(each.player_id): each for each in staying.filter(seats__match__in=rests)}
    choices = {key: _("%s takes the seat") % each for key, each in resting.items()}
    choices[_VOID] = _("The match is void, and counts for nobody")
    choices[_FORFEIT] = _("%s loses by forfeit") % partner
    text = _("%(leaver)s is due to play with %(partner)s at table %(table)d. What happens there?")
    text %= {"leaver": leaver, "partner": partner, "table": match.table}
    answer = questions.ask(Question(text, choices, about=match.pk, on_confirm=_FORFEIT))
    if answer == _VOID:
        _make_void(match)
    elif answer != _FORFEIT:
        _take_the_seat(tournament, match, leaver, resting[answer], rests)


def strike_out(tournament: Tournament, entrant: Entrant) -> None:
    """Make the entrant's matches in a round robin void. Their history keeps what was entered."""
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
    reopened = matches.filter(status=Match.Status.READY).values_list("pk", flat=True)
    _seat_present_pairs(entrant.tournament, list(reopened))


def refuse_if_struck_out(match: Match) -> None:
    struck = Entrant.objects.filter(seats__match=match, is_struck_out=True)
    if match.status == Match.Status.VOID and (entrant := struck.first()):
        raise Conflict(_("%s is struck out, so its matches take no result.") % entrant)


def _unseat(match: Match, absent: list[int], tournament: Tournament) -> None:
    staying = [side for index, side in enumerate(match.sides) if index not in absent]
    Seat.objects.filter(match=match, side__in=absent).delete()
    for index, side in enumerate(staying):
        Seat.objects.filter(pk__in=[seat.pk for seat in side]).update(side=index)
    match.rules = tournament.match_rules(len(staying))
    match.revision += 1
    match.save(update_fields=["revision", "rules"])
    draws.queue_bot_matches(tournament, Match.objects.filter(pk=match.pk))


def _staying(tournament: Tournament, leaver: Entrant) -> QuerySet[Entrant]:
    return tournament.entrants.filter(has_withdrawn=False).exclude(pk=leaver.pk)


def _take_the_seat(
    tournament: Tournament, match: Match, leaver: Entrant, stand_in: Entrant, rests: MatchQuerySet
) -> None:
    """Seat the stand-in, whose rest then earns nothing: neither for them nor for the leaver."""
    bulk.delete(Match.objects.filter(pk=rests.get(seats__entrant=stand_in).pk))
    table = Match.objects.filter(pk=match.pk)
    sides = fixtures(table)[match.pk].pairing.sides
    seated = tuple(tuple(stand_in.pk if e == leaver.pk else e for e in side) for side in sides)
    draws.seat(tournament, {match.pk: seated})
    table.update(revision=F("revision") + 1, flaw="")


def _make_void(match: Match) -> None:
    """Mark it as a walkover too, so that it is reopened if the leaver comes back in this round."""
    match.status, match.revision = Match.Status.VOID, match.revision + 1
    match.save(update_fields=["status", "revision"])
    match.results.create(state=Result.State.FINAL, revision=match.revision, is_walkover=True)


def _matches_that_count(entrant: Entrant) -> MatchQuerySet:
    own = Match.objects.filter(pk__in=entrant.seats.values("match"))
    return own.exclude(seats__entrant__is_struck_out=True)
