"""Having a refereed match reviewed, and what a player's reviews add up to."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from django.db import transaction
from django.db.models import Sum
from django.utils.translation import gettext as _
from pydantic import TypeAdapter

from analytics.names import name_key
from engine.records import Record
from engine.review import average_loss
from engine.weaknesses import Tally
from tournaments.errors import Conflict
from tournaments.models import Job, Loss, Match, Player, Result, Review, Seat
from tournaments.replay import review_turns
from tournaments.replay.content import games_in

MOST_GAMES = 9
TALLY = TypeAdapter(Tally)


def ask(match: Match, address: str) -> None:
    """Queue a review of the match, unless it has one. Whoever can see the match may ask."""
    result = (
        match.results.filter(state=Result.State.FINAL).exclude(record="").defer("record").first()
    )
    if result is None:
        raise Conflict(_("Only a match with a record can be reviewed."))
    if not Review.objects.filter(result=result).exists():
        start(result.pk, address)


def start(result_id: int, address: str, *, is_in_batch: bool = False) -> None:
    """Queue a review, unless one is under way or has been made with its tallies."""
    with transaction.atomic():
        progress = review_turns.admit(address, is_in_batch=is_in_batch)
        progress.wants_findings = True
        begun = {"is_done": False, "progress": progress.model_dump(mode="json")}
        without_tallies = Loss.objects.filter(review=result_id, tally__isnull=True)
        outdated = Review.objects.filter(pk__in=without_tallies.values("review"), is_done=True)
        if outdated.update(**begun) or Review.objects.get_or_create(begun, result_id=result_id)[1]:
            progress.queue_next_turn(Job.Kind.REVIEW, result_id)


def make(result_id: int) -> Callable[[], None]:
    """Take a turn at reviewing a result's record, as a job."""
    waiting = Review.objects.filter(pk=result_id, is_done=False)
    if (review := waiting.select_related("result").first()) is None:
        return lambda: None
    result, progress = review.result, review_turns.Progress(**review.progress)
    if result.state != Result.State.FINAL or not result.record:
        return lambda: give_up(result_id, "")  # It was corrected, or its ladder dropped the record.
    games = games_in(result.record)[:MOST_GAMES]

    def go_on() -> None:
        if waiting.update(progress=progress.model_dump(mode="json")):
            progress.queue_next_turn(Job.Kind.REVIEW, result_id)

    if not progress.take_a_turn([game.match for game in games]):
        return go_on
    decisions = [each.decision for each in progress.verdicts]

    def store() -> None:
        if waiting.update(is_done=True, decisions=decisions, progress={}):
            Loss.objects.filter(review=result_id).delete()
            Loss.objects.bulk_create(_losses(result, games, progress))

    return store


def _losses(
    result: Result, games: Sequence[Record], progress: review_turns.Progress
) -> Iterator[Loss]:
    places, seats = defaultdict(list), _seats_by_name(result.match_id)
    for number, game in enumerate(games):
        for place, name in enumerate(game.players):
            if (seat := seats.get(name_key(name))) and progress.losses(number, place):
                places[seat].append((number, place))
    for seat, own in places.items():
        loss, tally = Loss(review_id=result.pk, seat=seat, decisions=0, points=0), Tally()
        for number, place in own:
            # From the seat's average and not its costs, which are clipped at 0 and so run high.
            losses = progress.losses(number, place)
            loss.decisions += len(losses)
            loss.points += len(losses) * (average_loss(losses) or 0.0)
            tally.add(progress.findings(number, place), result.match_id, number + 1)
        if progress.wants_findings:
            loss.tally = TALLY.dump_python(tally, mode="json")
        yield loss


def _seats_by_name(match_id: int) -> dict[str, Seat]:
    """Find whom each name in a record means. One that fits two namesakes means neither."""
    seats = list(Seat.objects.filter(match=match_id).select_related("player"))
    fitting = defaultdict(list)
    for seat in seats:
        spellings = seat.player.spellings.values_list("key", flat=True)
        for key in {seat.player.key, name_key(str(seat.player)), *spellings}:
            fitting[key].append(seat)
    for key, namesakes in fitting.items():
        fitting[key] = [
            each for each in namesakes if name_key(str(each.player)) == key
        ] or namesakes
    return {key: found[0] for key, found in fitting.items() if len(found) == 1}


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
