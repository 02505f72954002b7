"""Where a player loses points on the site: the kept reviews of their latest matches."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import TypeVar

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from engine.games import GAMES
from engine.weaknesses import Example, Tally, Weaknesses, summarise
from tournaments.bots.reviewed import LATEST, latest_losses
from tournaments.errors import Conflict, Invalid, OverQuota
from tournaments.models import Loss, Player, Result
from tournaments.replay import reviews

T = TypeVar("T")
USUAL_GAME = "block"


@dataclass(frozen=True)
class Report:
    player: Player
    game: str
    matches: int
    """How many reviewed matches the summary comes from."""
    waiting: int
    unreviewed: int
    """Of the latest matches, `waiting` are in the queue, and nobody has asked for these."""
    summary: Weaknesses | None

    @property
    def is_full(self) -> bool:
        return self.matches == LATEST

    @property
    def is_empty(self) -> bool:
        return not (self.summary or self.waiting or self.unreviewed)


def check_game(game: str) -> None:
    """Refuse a game that the referee does not know. An empty name leaves the choice open."""
    if game and game not in GAMES:
        message = _("No match of “%(game)s” can be reviewed. The games are: %(games)s.")
        raise Invalid(message % {"game": game[:30], "games": ", ".join(GAMES)})


def chosen_game(player: Player | None, game: str) -> str:
    """Check a game's name. Without one, take that of the player's latest recorded match."""
    check_game(game)
    return game or (_latest_game(player) if player else None) or USUAL_GAME


def of_player(player: Player, game: str) -> Report:
    """Add up what has been reviewed. This reads no record, and starts no work."""
    # Read before the tallies, so that a page asks again if a worker finishes in between.
    states = [is_done for _result, is_done in _latest(player, game)]
    tallies = _tallies(player, game)
    return Report(
        player=player,
        game=game,
        matches=len(tallies),
        waiting=states.count(False),
        unreviewed=states.count(None),
        summary=summarise(tallies),
    )


def ask(player: Player, game: str, address: str) -> None:
    """Queue the reviews that the latest matches lack, as far as the limits on reviews allow."""
    latest = _latest(player, game)
    if not latest:
        raise Conflict(_("%s has no match with a record to review.") % player)
    unasked = [pk for pk, is_done in latest if is_done is None]
    start_batch(unasked, lambda result_id: reviews.start(result_id, address, is_in_batch=True))


def start_batch(matches: Iterable[T], start: Callable[[T], None]) -> None:
    """Start as many reviews as the limits allow. It is refused only if there is room for none."""
    for count, match in enumerate(matches):
        try:
            start(match)
        except OverQuota:
            if not count:
                raise
            return


def _latest_game(player: Player) -> str | None:
    """Name the game of the player's latest match that has a record or a review."""
    results = _results(player).filter(~Q(record="") | Q(review__is_done=True))
    return results.values_list("match__game", flat=True).first()


def _results(player: Player) -> QuerySet[Result]:
    own = Result.objects.filter(state=Result.State.FINAL, match__seats__player=player)
    return own.order_by(F("played_on").desc(nulls_last=True), "-match")


def _latest(player: Player, game: str) -> list[tuple[int, bool | None]]:
    """List the latest results that have a record, and whether each one's review is done.

    None stands for no review, or for one that has no tallies and so must be made again.
    """
    recorded = _results(player).filter(match__game=game).exclude(record="")
    lacks_tally = Exists(Loss.objects.filter(review=OuterRef("pk"), tally__isnull=True))
    rows = recorded.values_list("pk", "review__is_done", lacks_tally)[:LATEST]
    return [(pk, None if is_done and is_old else is_done) for pk, is_done, is_old in rows]


def _tallies(player: Player, game: str) -> list[Tally]:
    losses = latest_losses(player, game)
    has_record = Exists(Result.objects.filter(pk=OuterRef("review")).exclude(record=""))
    tallies = []
    for stored, match_id, has_replay in losses.values_list("tally", "seat__match", has_record):
        tally = reviews.TALLY.validate_python(stored)
        # A ladder drops old records. Their figures still count, but there is no move to show.
        address = reverse("replay", args=[match_id])
        tally.examples = [_linked(each, match_id, address) for each in tally.examples if has_replay]
        tallies.append(tally)
    return tallies


def _linked(example: Example, match_id: int, address: str) -> Example:
    place = f"#game={example.game}&hand={example.hand}&move={example.frame}"
    return replace(example, match=match_id, replay=address + place)
