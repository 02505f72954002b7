"""Having a refereed match reviewed, and what a player's reviews add up to."""

from collections import Counter
from collections.abc import Callable

from django.db import transaction
from django.db.models import Sum
from django.utils.translation import gettext as _

from analytics.names import name_key
from engine.review import average_loss
from tournaments.errors import Conflict
from tournaments.models import Job, Loss, Match, Player, Result, Review, Seat
from tournaments.replay import review_turns
from tournaments.replay.content import games_in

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
    with transaction.atomic():
        progress = review_turns.admit(address)
        start = {"progress": progress.model_dump()}
        if Review.objects.get_or_create(result=result, defaults=start)[1]:
            progress.queue_next_turn(Job.Kind.REVIEW, result.pk)


def make(result_id: int) -> Callable[[], None]:
    """Take a turn at reviewing a result's record, as a job."""
    waiting = Review.objects.filter(pk=result_id, is_done=False)
    if (review := waiting.select_related("result").first()) is None:
        return lambda: None
    result, progress = review.result, review_turns.Progress(**review.progress)
    games = games_in(result.record)[:MOST_GAMES]

    def go_on() -> None:
        if waiting.update(progress=progress.model_dump()):
            progress.queue_next_turn(Job.Kind.REVIEW, result_id)

    if not progress.take_a_turn([game.match for game in games]):
        return go_on
    decisions = [each.decision for each in progress.verdicts]
    counts, points = Counter[str](), dict[str, float]()
    for number, game in enumerate(games):
        for seat, key in enumerate(map(name_key, game.players)):
            # From the seat's average and not its costs, which are clipped at 0 and so run high.
            if losses := progress.losses(number, seat):
                counts[key] += len(losses)
                points[key] = points.get(key, 0.0) + len(losses) * (average_loss(losses) or 0.0)

    def store() -> None:
        if not waiting.update(is_done=True, decisions=decisions, progress={}):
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
