"""What becomes of the matches of an entrant who has withdrawn."""

from django.db.models import F

from tournaments import games
from tournaments.events import draws
from tournaments.models import Match, Result, Seat, Tournament


def award(tournament: Tournament) -> bool:
    """Forfeit withdrawn entrants' matches, or unseat them at larger tables. Say if any changed."""
    gone = set(tournament.entrants.filter(has_withdrawn=True).values_list("pk", flat=True))
    if not gone:
        return False
    ready = Match.objects.filter(tournament=tournament, status=Match.Status.READY)
    # A match whose record is with the referee has been played.
    due = ready.filter(seats__entrant__in=gone).exclude(results__state=Result.State.PENDING)
    matches = list(due.distinct().detailed())
    for match in matches:
        absent = [i for i, side in enumerate(match.sides) if gone & {s.entrant_id for s in side}]
        match.revision += 1
        if len(match.sides) - len(absent) > 1:
            _unseat(match, absent, tournament)
        else:
            match.status = Match.Status.FINISHED
            match.results.create(
                state=Result.State.FINAL,
                revision=match.revision,
                scores=[0] * len(match.sides),
                forfeits=absent,
                is_walkover=True,
                played_on=tournament.league.today,
            )
        match.save(update_fields=["revision", "status", "rules"])
    return bool(matches)


def reopen(tournament: Tournament) -> None:
    """Reopen the matches that were forfeited for entrants who have since come back."""
    given = Result.objects.filter(is_walkover=True, state=Result.State.FINAL)
    forfeited = tournament.matches.filter(results__in=given)
    pks = list(forfeited.exclude(seats__entrant__has_withdrawn=True).values_list("pk", flat=True))
    given.filter(match__in=pks).update(state=Result.State.REPLACED)
    Match.objects.filter(pk__in=pks).update(status=Match.Status.READY, revision=F("revision") + 1)


def _unseat(match: Match, absent: list[int], tournament: Tournament) -> None:
    Seat.objects.filter(match=match, side__in=absent).delete()
    staying = [side for index, side in enumerate(match.sides) if index not in absent]
    for index, side in enumerate(staying):
        Seat.objects.filter(pk__in=[seat.pk for seat in side]).update(side=index)
    match.rules = games.rules_in_force(match.game, tournament.rules, len(staying))
    draws.queue_bot_matches(tournament, Match.objects.filter(pk=match.pk))
