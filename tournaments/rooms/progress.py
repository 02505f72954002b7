"""An account's mistakes in its rooms, by kind and by month. Its links hold seats' tokens."""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import date

from django.db.models import Exists, OuterRef, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from engine.games import GAMES
from engine.mistakes import Kind
from engine.weaknesses import Estimate, Example, Tally, Weaknesses, summarise
from tournaments.bots.reviewed import LATEST
from tournaments.errors import Conflict
from tournaments.models import RoomSeat, User
from tournaments.replay import weaknesses
from tournaments.replay.reviews import TALLY
from tournaments.rooms import reviews, stored_rooms

MONTHS = 6
MOST_IN_A_MONTH = 100
"""A month's figures come from its latest matches, up to this many."""


@dataclass(frozen=True)
class Month:
    """Points lost in 100 decisions. A kind that is left out cost nothing."""

    first_day: date
    matches: int
    decisions: int
    total: Estimate
    kinds: dict[Kind, Estimate]


@dataclass(frozen=True)
class Report:
    game: str
    matches: int
    """How many reviewed matches the summary comes from."""
    waiting: int
    unreviewed: int
    """Of the latest matches, `waiting` are in the queue, and nobody has asked for these."""
    summary: Weaknesses | None
    months: list[Month]
    """The latest comes first."""


def games_of(user: User) -> list[str]:
    """Name the games in which the account has finished a match."""
    played = set(_seats(user).order_by().values_list("room__game", flat=True).distinct())
    return [game for game in GAMES if game in played]


def chosen_game(user: User, game: str) -> str:
    """Check a game's name. Without one, take that of the account's latest match."""
    weaknesses.check_game(game)
    latest_first = _seats(user).values_list("room__game", flat=True)
    return game or latest_first.first() or weaknesses.USUAL_GAME


def of_account(user: User, game: str) -> Report:
    """Add up what has been reviewed. This replays no match, and starts no work."""
    # Read before the tallies, so that a page asks again if a worker finishes in between.
    lacking = _latest_without_a_tally(user, game)
    waiting = sum(bool(seat.room.review_progress) for seat in lacking)
    counted = _seats(user).filter(room__game=game, tally__decisions__gt=0)
    tallies = [_linked_tally(seat) for seat in counted[:LATEST]]
    return Report(
        game=game,
        matches=len(tallies),
        waiting=waiting,
        unreviewed=len(lacking) - waiting,
        summary=summarise(tallies),
        months=_months(counted),
    )


def ask(user: User, game: str, address: str) -> None:
    """Queue the reviews that the latest matches lack, as far as the limits on reviews allow."""
    if not _seats(user).filter(room__game=game).exists():
        raise Conflict(_("You have not finished a match of this game yet."))
    lacking = _latest_without_a_tally(user, game)
    unasked = [seat for seat in lacking if not seat.room.review_progress]
    weaknesses.start_batch(unasked, lambda seat: reviews.ask(seat, address, is_in_batch=True))


def _seats(user: User) -> QuerySet[RoomSeat]:
    """Return the account's seat in each finished room that had a move, the latest first."""
    stored_rooms.check_enabled()
    earlier = RoomSeat.objects.filter(
        room=OuterRef("room"), user=user, number__lt=OuterRef("number")
    )
    own = stored_rooms.seats().filter(~Exists(earlier), user=user)
    return own.filter(room__is_finished=True, room__step__gt=0).order_by("-room__moved_at", "-room")


def _latest_without_a_tally(user: User, game: str) -> list[RoomSeat]:
    latest = _seats(user).filter(room__game=game).defer("room__decisions")[:LATEST]
    return [seat for seat in latest if seat.tally is None]


def _linked_tally(seat: RoomSeat) -> Tally:
    """Link each example to its exercise or, if it was not clearly a mistake, to the replay."""
    places = [(each["hand"] + 1, each["move"] + 1) for each in reviews.mistakes_of(seat)]

    def address(example: Example) -> str:
        if (place := (example.hand, example.move)) in places:
            return reverse("room-again", args=[seat.token, places.index(place) + 1])
        replay = reverse("room-replay", args=[seat.token])
        return f"{replay}#game=1&hand={example.hand}&move={example.frame}"

    tally = TALLY.validate_python(seat.tally)
    tally.examples = [replace(each, replay=address(each)) for each in tally.examples]
    return tally


def _months(seats: QuerySet[RoomSeat]) -> list[Month]:
    by_month = defaultdict[date, list[int]](list)
    for pk, ended_at in seats.values_list("pk", "room__moved_at"):
        by_month[ended_at.date().replace(day=1)].append(pk)
    months = []
    for first_day, ids in list(by_month.items())[:MONTHS]:
        stored = seats.filter(pk__in=ids[:MOST_IN_A_MONTH]).values_list("tally", flat=True)
        tallies = [TALLY.validate_python(each) for each in stored]
        if summary := summarise(tallies):
            own = {kind for tally in tallies for kind in tally.own}
            kinds = {group.kind: group.loss for group in summary.kinds if group.kind in own}
            total = summary.total.loss
            months.append(Month(first_day, len(tallies), summary.decisions, total, kinds))
    return months
