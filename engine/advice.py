"""A review's findings in a player's words.

A reason is a fact that the player could know at the time, and that favours the better move. The
search only compares outcomes, so a move may be better for no reason that is listed here.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

from analytics.translation import _
from engine.hand import End, Hand
from engine.moves import PASS, Draw, Move, Play
from engine.tiles import SUITS

COSTLIEST = 3
LEAST_COST = 0.05
"""A smaller cost would be written as 0.0."""
_LEAST_PIPS = 3

T = TypeVar("T")


def costliest(decisions: Iterable[T], cost: Callable[[T], float]) -> list[T]:
    """List the few decisions that cost most, the worst first."""
    costly = (each for each in decisions if cost(each) >= LEAST_COST)
    return sorted(costly, key=cost, reverse=True)[:COSTLIEST]


def position_before(hand: Hand, move: int) -> Hand:
    return next(islice(hand.positions(), move, None))


def in_words(position: Hand, move: Move) -> str:
    """Name a move in a phrase, such as "2-2 on the right end"."""
    if isinstance(move, Draw):
        return _("drawing a tile")
    if not isinstance(move, Play):
        return _("passing") if move is PASS else _("ending the turn")
    if move.end is None:
        return _("leading {tile}", tile=move.halves)
    return _("{tile} on {place}", tile=move.halves, place=position.layout.place_name(move.end))


def reason(position: Hand, played: Move, best: Move, names: Sequence[str]) -> str:
    """Say in a sentence what favoured `best` over `played`, or nothing if no plain fact did."""
    if best is played or not isinstance(best, Play):
        return ""
    choice = _Choice(
        position, names, best, _after(position, best), played, _after(position, played)
    )
    return next(filter(None, (find(choice) for find in _REASONS)), "")


@dataclass(frozen=True)
class _Choice:
    before: Hand
    names: Sequence[str]
    best: Play
    after_best: Hand
    played: Move
    after_played: Hand

    @property
    def seat(self) -> int:
        return self.before.turn

    def ends_for(self, seat: int) -> tuple[set[int], set[int]]:
        """Return the numbers that `seat` could build on after the best move, and the one played."""
        best, played = (
            {hand.layout.ends[end] for end in hand.layout.open_to(seat)}
            for hand in (self.after_best, self.after_played)
        )
        return best, played

    @property
    def ends_turn(self) -> bool:
        """Whether both moves hand the turn on."""
        hands = self.after_best, self.after_played
        return all(hand.turn != self.seat and not hand.over for hand in hands)


def _after(position: Hand, move: Move) -> Hand:
    """Make a play, but do not score the hand's end, which would use the others' tiles."""
    hand = position.copy()
    hand.deal = hand.deal._replace(complete=False)
    if isinstance(move, Play):
        hand.play(move)
    return hand


def _passed_on(position: Hand, seat: int) -> set[int]:
    """Return the numbers that `seat` has passed on since it last drew a tile."""
    numbers: set[int] = set()
    for earlier, (mover, move) in zip(position.positions(), position.history, strict=False):
        if mover == seat and isinstance(move, Draw):
            numbers.clear()
        elif mover == seat and move is PASS:
            numbers.update(earlier.layout.ends[end] for end in earlier.layout.open_to(seat))
    return numbers if position.held[seat] else set()


def _scores_more(choice: _Choice) -> str:
    side = choice.before.rules.side_of(choice.seat)
    best, played = (
        hand.scores[side] - choice.before.scores[side]
        for hand in (choice.after_best, choice.after_played)
    )
    if choice.before.rules.variant.margin((best, played), 0) <= 0:
        return ""
    message = _("It would have scored {best} at once, against {played}.", best=best, played=played)
    return message if played else _("It would have scored {best} at once.", best=best)


def _shuts_out_next(choice: _Choice) -> str:
    following = choice.after_best.turn
    best, played = choice.ends_for(following)
    lacking = _passed_on(choice.before, following)
    # The next player must be left with fewer numbers that they may hold.
    if not (choice.ends_turn and best & lacking and len(best - lacking) < len(played - lacking)):
        return ""
    return _(
        "The next player, {name}, had passed on {suit}, which it would have left open.",
        name=choice.names[following],
        suit=suit_name(max((best - played) & lacking or best & lacking)),
    )


def _spares_partner(choice: _Choice) -> str:
    rules = choice.before.rules
    for partner in set(rules.sides[rules.side_of(choice.seat)]) - {choice.seat}:
        best, played = choice.ends_for(partner)
        lacking = _passed_on(choice.before, partner)
        left_open = (played - best) & lacking
        if choice.ends_turn and left_open and len(best - lacking) > len(played - lacking):
            return _(
                "Their partner, {name}, had passed on {suit}, which the move played left open.",
                name=choice.names[partner],
                suit=suit_name(max(left_open)),
            )
    return ""


def _keeps_an_end(choice: _Choice) -> str:
    after = choice.after_best
    laid = sum(move.tile.bit for _seat, move in after.history if isinstance(move, Play))
    unseen = after.rules.tiles_to_deal(after.number) & ~laid & ~after.held[choice.seat]
    best, played = choice.ends_for(choice.seat)
    for number in sorted(best - played):
        if after.held[choice.seat] & SUITS[number] and not unseen & SUITS[number]:
            return _(
                "It would have left {suit} open, and {name} held all that were not yet played.",
                name=choice.names[choice.seat],
                suit=suit_name(number),
            )
    return ""


def _keeps_a_follow(choice: _Choice) -> str:
    best, played = (
        hand.layout.plays(choice.seat, hand.held[choice.seat])
        for hand in (choice.after_best, choice.after_played)
    )
    if not choice.ends_turn or played or not best:
        return ""
    return _(
        "It would have kept {tile} to follow with, and the move played left {name} no tile that "
        "fitted.",
        tile=best[0].tile,
        name=choice.names[choice.seat],
    )


def _sheds_a_double(choice: _Choice) -> str:
    played = choice.played
    if not (choice.best.tile.is_double and isinstance(played, Play)) or played.tile.is_double:
        return ""
    return _("It would have got rid of a double, which fits only one number.")


def _sheds_pips(choice: _Choice) -> str:
    if not isinstance(choice.played, Play):
        return ""
    more = choice.best.tile.pips - choice.played.tile.pips
    if more < _LEAST_PIPS:
        return ""

    def points_if_caught(after: Hand) -> int:
        """Ask the game what the tiles kept would be worth, since not every game counts pips."""
        ended = choice.before.copy()
        ended.end, ended.held = End.OUT, [0] * len(ended.held)
        ended.history = [(choice.seat, choice.best)]  # A hand that is out ends with a tile.
        ended.held[choice.seat] = after.held[choice.seat]
        return sum(ended.rules.variant.score_hand(ended)[1].values())

    if points_if_caught(choice.after_best) >= points_if_caught(choice.after_played):
        return ""
    return _("It would have left {count} fewer pips to be counted at the end.", count=more)


_REASONS = (
    _scores_more,
    _shuts_out_next,
    _spares_partner,
    _keeps_an_end,
    _keeps_a_follow,
    _sheds_a_double,
    _sheds_pips,
)


def suit_name(number: int) -> str:
    low = (_("blanks"), _("ones"), _("twos"), _("threes"), _("fours"), _("fives"), _("sixes"))
    high = (_("sevens"), _("eights"), _("nines"), _("tens"), _("elevens"), _("twelves"))
    return (*low, *high)[number]
