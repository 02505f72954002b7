"""Facts that favour one move over another, and the kind of mistake that each points to.

A reason is a fact that the player could know at the time. The search only compares outcomes, so a
move may be better for no reason that is listed here.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from analytics.translation import _
from engine.aftermath import Aftermath, Knowledge
from engine.hand import End, Hand
from engine.match_rules import SEATS
from engine.mistakes import Kind
from engine.moves import STOP, Draw, Move, Play
from engine.tiles import SUITS

_LEAST_PIPS = 3


class Reason(NamedTuple):
    kind: Kind
    text: str


def reasons(
    position: Hand, played: Move, best: Move, names: Sequence[str] = SEATS, *, is_own: bool = False
) -> list[Reason]:
    """List what favoured `best` over `played`: at most one fact of each kind.

    With `is_own`, the reader made the move, and is spoken to.
    """
    if best is played:
        return []
    known = Knowledge(position)
    choice = _Choice(known, names, Aftermath(known, best), Aftermath(known, played), is_own)
    found: dict[Kind, Reason] = {}
    for kind, find in _FINDERS:
        if kind not in found and (text := find(choice)):
            found[kind] = Reason(kind, text)
    return list(found.values())


def suit_name(number: int) -> str:
    low = (_("blanks"), _("ones"), _("twos"), _("threes"), _("fours"), _("fives"), _("sixes"))
    high = (_("sevens"), _("eights"), _("nines"), _("tens"), _("elevens"), _("twelves"))
    return (*low, *high)[number]


class _Choice(NamedTuple):
    known: Knowledge
    names: Sequence[str]
    best: Aftermath
    played: Aftermath
    is_own: bool

    @property
    def name(self) -> str:
        return self.names[self.known.seat]

    @property
    def ends_turn(self) -> bool:
        return self.best.may_end_turn and self.played.may_end_turn


def _scores_more(choice: _Choice) -> str:
    best, played = choice.best.scored, choice.played.scored
    if choice.known.rules.variant.margin((best, played), 0) <= 0:
        return ""
    message = _("It would have scored {best} at once, against {played}.", best=best, played=played)
    return message if played else _("It would have scored {best} at once.", best=best)


def _leaves_less_to_score(choice: _Choice) -> str:
    if not choice.ends_turn:
        return ""
    best, played = choice.best.scoring_replies(), choice.played.scoring_replies()
    name = choice.names[choice.known.following]
    if sum(best) >= sum(played):
        return ""
    if len(best) < len(played):
        return _(
            "Fewer of the tiles that {name} might hold would then have scored: {best}, against "
            "{played}.",
            name=name,
            best=len(best),
            played=len(played),
        )
    if max(best) < max(played):
        return _(
            "The most that {name} could then have scored was {best}, against {played}.",
            name=name,
            best=max(best),
            played=max(played),
        )
    return ""


def _lays_a_tile(choice: _Choice) -> str:
    if not isinstance(choice.best.move, Play):
        return ""
    if isinstance(choice.played.move, Draw):
        return _("It would have got rid of a tile, where drawing added one.")
    if choice.played.move is STOP:
        return _("It would have got rid of one more tile in that turn.")
    return ""


def _shuts_out_next(choice: _Choice) -> str:
    following = choice.known.following
    best, played = choice.best.numbers_for(following), choice.played.numbers_for(following)
    lacking = choice.known.passed_on[following]
    # The next player must be left with fewer numbers that they may hold.
    if not (choice.ends_turn and best & lacking and len(best - lacking) < len(played - lacking)):
        return ""
    return _(
        "The next player, {name}, had passed on {suit}, which it would have left open.",
        name=choice.names[following],
        suit=suit_name(max((best - played) & lacking or best & lacking)),
    )


def _narrows_next(choice: _Choice) -> str:
    following = choice.known.following
    best, played = choice.best.fitting_for(following), choice.played.fitting_for(following)
    if not choice.ends_turn or best >= played:
        return ""
    return _(
        "Fewer of the tiles that {name} might hold would then have fitted: {best}, against "
        "{played}.",
        name=choice.names[following],
        best=best,
        played=played,
    )


def _covers_next(choice: _Choice) -> str:
    """Players tend to leave the numbers that they hold more of."""
    known, following = choice.known, choice.known.following
    best, played = choice.best.numbers_for(following), choice.played.numbers_for(following)
    shown, possible = known.shown[following], known.possible(following)
    left_open = [number for number in sorted(played - best) if possible & SUITS[number]]
    if known.has_trains or not (choice.ends_turn and left_open):
        return ""
    number = max(left_open, key=shown.__getitem__)
    if shown[number] <= max((shown[each] for each in best - played), default=0):
        return ""
    return _(
        "The next player, {name}, had put {suit} at an end, and the move played left them open.",
        name=choice.names[following],
        suit=suit_name(number),
    )


def _spares_partner(choice: _Choice) -> str:
    for partner in choice.known.partners:
        best, played = choice.best.numbers_for(partner), choice.played.numbers_for(partner)
        lacking = choice.known.passed_on[partner]
        left_open = (played - best) & lacking
        if choice.ends_turn and left_open and len(best - lacking) > len(played - lacking):
            if choice.is_own:
                return _(
                    "Your partner, {name}, had passed on {suit}, which the move played left open.",
                    name=choice.names[partner],
                    suit=suit_name(max(left_open)),
                )
            return _(
                "Their partner, {name}, had passed on {suit}, which the move played left open.",
                name=choice.names[partner],
                suit=suit_name(max(left_open)),
            )
    return ""


def _takes_mark_off(choice: _Choice) -> str:
    if choice.best.is_marked or not choice.played.is_marked:
        return ""
    if choice.is_own:
        return _("It would have taken the mark off your train.")
    return _("It would have taken the mark off the train of {name}.", name=choice.name)


def _keeps_a_run(choice: _Choice) -> str:
    # A tile that is not laid can only lengthen a run, which is no reason to draw.
    if isinstance(choice.best.move, Draw) or isinstance(choice.played.move, Draw):
        return ""
    best, played = choice.best.own_run(), choice.played.own_run()
    if best is None or played is None or best <= played:
        return ""
    if choice.is_own:
        return _(
            "It would have kept a longer run of tiles for your train: {best}, against {played}.",
            best=best,
            played=played,
        )
    return _(
        "It would have kept a longer run of tiles for the train of {name}: {best}, against "
        "{played}.",
        name=choice.name,
        best=best,
        played=played,
    )


def _keeps_an_end(choice: _Choice) -> str:
    seat = choice.known.seat
    for number in sorted(choice.best.numbers_for(seat) - choice.played.numbers_for(seat)):
        if choice.best.kept & SUITS[number] and not choice.known.unseen & SUITS[number]:
            if choice.is_own:
                return _(
                    "It would have left {suit} open, and you held all that were not yet played.",
                    suit=suit_name(number),
                )
            return _(
                "It would have left {suit} open, and {name} held all that were not yet played.",
                name=choice.name,
                suit=suit_name(number),
            )
    return ""


def _leaves_a_strong_number(choice: _Choice) -> str:
    seat, unseen = choice.known.seat, choice.known.unseen
    best, played = choice.best.numbers_for(seat), choice.played.numbers_for(seat)

    def lead(after: Aftermath, number: int) -> int:
        return (after.kept & SUITS[number]).bit_count() - (unseen & SUITS[number]).bit_count()

    if not (choice.ends_turn and best - played):
        return ""
    number = max(sorted(best - played), key=lambda each: lead(choice.best, each))
    if lead(choice.best, number) <= max([0, *(lead(choice.played, n) for n in played - best)]):
        return ""
    own = (choice.best.kept & SUITS[number]).bit_count()
    if choice.is_own:
        return _(
            "It would have left {suit} open, and you held {own} of the {all} not yet played.",
            suit=suit_name(number),
            own=own,
            all=own + (unseen & SUITS[number]).bit_count(),
        )
    return _(
        "It would have left {suit} open, and {name} held {own} of the {all} not yet played.",
        name=choice.name,
        suit=suit_name(number),
        own=own,
        all=own + (unseen & SUITS[number]).bit_count(),
    )


def _keeps_a_follow(choice: _Choice) -> str:
    best, played = choice.best.follows(), choice.played.follows()
    if not choice.ends_turn or len(best) <= len(played):
        return ""
    if played:
        if choice.is_own:
            return _(
                "It would have left you more tiles that fitted: {best}, against {played}.",
                best=len(best),
                played=len(played),
            )
        return _(
            "It would have left {name} more tiles that fitted: {best}, against {played}.",
            name=choice.name,
            best=len(best),
            played=len(played),
        )
    if choice.is_own:
        return _(
            "It would have kept {tile} to follow with, and the move played left you no tile "
            "that fitted.",
            tile=best[0],
        )
    return _(
        "It would have kept {tile} to follow with, and the move played left {name} no tile that "
        "fitted.",
        tile=best[0],
        name=choice.name,
    )


def _draws_for_a_follow(choice: _Choice) -> str:
    played, known = choice.played, choice.known
    if not isinstance(choice.best.move, Draw) or not played.may_end_turn or played.follows():
        return ""
    if not any(known.unseen & SUITS[number] for number in played.numbers_for(known.seat)):
        return ""
    if choice.is_own:
        return _(
            "The move played left you no tile that fitted, and drawing might have brought one."
        )
    return _(
        "The move played left {name} no tile that fitted, and drawing might have brought one.",
        name=choice.name,
    )


def _is_harder_to_stop(choice: _Choice) -> str:
    if not (choice.ends_turn and choice.best.follows() and choice.played.follows()):
        return ""
    best, played = choice.best.stopping_replies(), choice.played.stopping_replies()
    if best >= played:
        return ""
    if choice.is_own:
        return _(
            "Fewer of the tiles that {rival} might hold could then have left you no tile that "
            "fitted: {best}, against {played}.",
            rival=choice.names[choice.known.following],
            best=best,
            played=played,
        )
    return _(
        "Fewer of the tiles that {rival} might hold could then have left {name} no tile that "
        "fitted: {best}, against {played}.",
        rival=choice.names[choice.known.following],
        name=choice.name,
        best=best,
        played=played,
    )


def _sheds_a_double(choice: _Choice) -> str:
    best, played = choice.best.move, choice.played.move
    if not (isinstance(best, Play) and isinstance(played, Play)):
        return ""
    if played.tile.is_double or not best.tile.is_double:
        return ""
    return _("It would have got rid of a double, which fits only one number.")


def _sheds_pips(choice: _Choice) -> str:
    best, played, known = choice.best.move, choice.played.move, choice.known
    if not (isinstance(best, Play) and isinstance(played, Play)):
        return ""
    more = best.tile.pips - played.tile.pips
    if more < _LEAST_PIPS:
        return ""

    def points_if_caught(after: Aftermath) -> int:
        """Ask the game what the tiles kept would be worth, since not every game counts pips."""
        ended = known.position.copy()
        ended.end, ended.held = End.OUT, [0] * len(ended.held)
        ended.last_seat = known.following  # A rival goes out, whoever laid the last tile so far.
        ended.history = [(known.following, best)]  # A hand that is out ends with a tile.
        ended.held[known.seat] = after.kept
        return sum(ended.rules.variant.score_hand(ended)[1].values())

    if points_if_caught(choice.best) >= points_if_caught(choice.played):
        return ""
    return _("It would have left {count} fewer pips to be counted at the end.", count=more)


def _keeps_a_number(choice: _Choice) -> str:
    best, played = choice.best.numbers_kept(), choice.played.numbers_kept()
    if choice.best.move is STOP or len(best) <= len(played):
        return ""
    # A number is worth keeping only while another tile could bring it to an end.
    wanted = [number for number in best - played if choice.known.unseen & SUITS[number]]
    if not wanted:
        return ""
    if choice.is_own:
        return _(
            "It would have kept more different numbers: the move played left you with no {suit}.",
            suit=suit_name(max(wanted)),
        )
    return _(
        "It would have kept more different numbers: the move played left {name} with no {suit}.",
        name=choice.name,
        suit=suit_name(max(wanted)),
    )


_FINDERS: Sequence[tuple[Kind, Callable[[_Choice], str]]] = (
    (Kind.POINTS, _scores_more),
    (Kind.GIFTS, _leaves_less_to_score),
    (Kind.IDLING, _lays_a_tile),
    (Kind.BLOCKING, _shuts_out_next),
    (Kind.PARTNER, _spares_partner),
    (Kind.TRAIN, _takes_mark_off),
    (Kind.TRAIN, _keeps_a_run),
    (Kind.FOLLOWING, _keeps_an_end),
    (Kind.FOLLOWING, _keeps_a_follow),
    (Kind.FOLLOWING, _draws_for_a_follow),
    (Kind.FOLLOWING, _leaves_a_strong_number),
    (Kind.FOLLOWING, _is_harder_to_stop),
    (Kind.DOUBLES, _sheds_a_double),
    (Kind.PIPS, _sheds_pips),
    (Kind.BLOCKING, _narrows_next),
    (Kind.BLOCKING, _covers_next),
    (Kind.VARIETY, _keeps_a_number),
)
