"""What becomes of the matches of an entrant who has withdrawn."""

import json
from collections import defaultdict

from django.db.models import F, Max

from analytics.results import Wins
from tournaments.events import draws
from tournaments.models import Entrant, Match, Result, Seat, Tournament, bulk
from tournaments.standings.progress import current_round


def award(tournament: Tournament) -> bool:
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
    like = Result(state=Result.State.FINAL, is_walkover=True, played_on=tournament.league.today)
    bulk.insert(like, ["match", "revision", "scores", "forfeits"], results)
    bulk.update(Match, ["revision", "status"], finished)
    return bool(absent)


def reopen(tournament: Tournament, back: Entrant) -> None:
    """Reopen the matches that an entrant lost by withdrawing, unless their round has passed."""
    given = Result.objects.filter(is_walkover=True, state=Result.State.FINAL)
    forfeited = tournament.matches.filter(results__in=given, pk__in=back.seats.values("match"))
    if tournament.goes_by_round:
        forfeited = forfeited.filter(round=current_round(tournament))
    pks = list(forfeited.exclude(seats__entrant__is_struck_out=True).values_list("pk", flat=True))
    given.filter(match__in=pks).update(state=Result.State.REPLACED)
    Match.objects.filter(pk__in=pks).update(status=Match.Status.READY, revision=F("revision") + 1)


def _unseat(match: Match, absent: list[int], tournament: Tournament) -> None:
    staying = [side for index, side in enumerate(match.sides) if index not in absent]
    Seat.objects.filter(match=match, side__in=absent).delete()
    for index, side in enumerate(staying):
        Seat.objects.filter(pk__in=[seat.pk for seat in side]).update(side=index)
    match.rules = tournament.match_rules(len(staying))
    match.revision += 1
    match.save(update_fields=["revision", "rules"])
    draws.queue_bot_matches(tournament, Match.objects.filter(pk=match.pk))
