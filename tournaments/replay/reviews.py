"""Having a refereed match reviewed, and what a player's reviews add up to."""

from collections import Counter
from collections.abc import Callable

from django.db import transaction
from django.db.models import Sum
from django.utils.translation import gettext as _

from analytics.names import name_key
from engine.review import Decision, review
from tournaments.accounts import throttle
from tournaments.errors import Conflict, OverQuota
from tournaments.jobs import queue
from tournaments.models import Job, Loss, Match, Player, Result, Review, Seat
from tournaments.replay.content import games_in

MOST_WAITING = 100
MOST_GAMES = 9


def ask(match: Match, address: str) -> None:
    """Queue a review of the match, unless it has one. Whoever can see the match may ask."""
    result = (
        match.results.filter(state=Result.State.FINAL).exclude(record="").defer("record").first()
    )
    if result is None:
        raise Conflict(_("Only a match with a record can be reviewed."))
    if Review.objects.filter(result=result).exists():
        return
    throttle.spend(throttle.REVIEW, address)
    with transaction.atomic():
        check_space(Job.Kind.REVIEW)
        if Review.objects.get_or_create(result=result)[1]:
            queue.enqueue(Job.Kind.REVIEW, result.pk, Job.Priority.REVIEW)


def check_space(kind: Job.Kind) -> None:
    if Job.objects.filter(kind=kind, due_at__isnull=False).count() >= MOST_WAITING:
        raise OverQuota(_("Many reviews are waiting. Try again in a few minutes."))


def as_stored(game: int, decision: Decision) -> dict[str, object]:
    return {
        "game": game,
        "hand": decision.hand,
        "move": decision.move,
        "best": str(decision.best),
        "cost": round(decision.cost, 2),
        "is_mistake": decision.is_mistake,
        "expected": round(decision.expected, 1),
    }


def make(result_id: int) -> Callable[[], None]:
    """Review a result's record, as a job."""
    waiting = Review.objects.filter(pk=result_id, is_done=False)
    result = Result.objects.filter(review__in=waiting).first()
    if result is None:
        return lambda: None
    decisions = []
    counts, points = Counter[str](), dict[str, float]()
    for number, game in enumerate(games_in(result.record)[:MOST_GAMES]):
        found = review(game.match)
        for each in found.decisions:
            decisions.append(as_stored(number, each))
            # The seat's average and not this cost, since costs are clipped at 0 and so run high.
            key = name_key(game.players[each.seat])
            counts[key] += 1
            points[key] = points.get(key, 0.0) + (found.loss_per_decision[each.seat] or 0.0)

    def store() -> None:
        if not waiting.update(is_done=True, decisions=decisions):
            return
        for seat in Seat.objects.filter(match=result.match_id).select_related("player"):
            spellings = {seat.player.key, name_key(str(seat.player))}
            spellings.update(seat.player.spellings.values_list("key", flat=True))
            for key in spellings & counts.keys():
                Loss.objects.create(
                    review_id=result_id, seat=seat, decisions=counts[key], points=points[key]
                )

    return store


def give_up(result_id: int, reason: str) -> None:
    """Delete the unfinished review, so that it can be requested again."""
    Review.objects.filter(pk=result_id, is_done=False).delete()


def loss_per_decision(player: Player, game: str) -> tuple[float, int] | None:
    """Return the average loss over the player's reviewed matches, and the number of decisions."""
    losses = Loss.objects.filter(
        seat__player=player, seat__match__game=game, review__result__state=Result.State.FINAL
    )
    total = losses.aggregate(points=Sum("points"), count=Sum("decisions"))
    return (total["points"] / total["count"], total["count"]) if total["count"] else None
