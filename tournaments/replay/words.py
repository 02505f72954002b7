"""The sentences that describe a hand, in the reader's language.

Where a function takes `you`, that is the reader's own seat, which is spoken to.
"""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.hand import End, Hand
from engine.moves import Draw, Move, Play
from engine.records import Record
from engine.tiles import Tile, spell
from tournaments.replay.frames import Frame


class Reader(NamedTuple):
    """Whoever a match is told to. By default it is somebody who had no seat."""

    seat: int | None = None
    is_nameless: bool = False
    stood_in: Collection[tuple[int, int]] = ()
    """The moves that a bot made for somebody: a hand's number, and an index in its history."""


ONLOOKER = Reader()


def labelled(record: Record, reader: Reader) -> Record:
    """Call a reader who gave no name "You". This suits lists and headings, but not sentences."""
    if not reader.is_nameless:
        return record
    names = [_("You") if at == reader.seat else name for at, name in enumerate(record.players)]
    return replace(record, players=names)


def move(record: Record, hand: Hand, frame: Frame, reader: Reader = ONLOOKER) -> str:
    """Say which move led to `frame`."""
    if frame.move is None:
        return _("The tiles are dealt.")
    seat, made = hand.history[frame.move]
    if seat == reader.seat:
        was_away = (hand.number, frame.move) in reader.stood_in
        return _move_by_a_stand_in(hand, made) if was_away else _own_move(hand, made)
    facts = {"name": record.name_at(seat)}
    if isinstance(made, Draw):
        return _("%(name)s draws %(tile)s.") % (facts | {"tile": str(made.tile)})
    if not isinstance(made, Play):
        return _("%(name)s passes.") % facts
    return hand.layout.describe(record.name_at(seat), made)


def _own_move(hand: Hand, made: Move) -> str:
    if isinstance(made, Draw):
        return _("You draw %(tile)s.") % {"tile": str(made.tile)}
    if not isinstance(made, Play):
        return _("You pass.")
    if made.end is None:
        return _("You lead %(tile)s.") % {"tile": made.halves}
    facts = {"tile": made.halves, "place": hand.layout.place_name(made.end)}
    return _("You play %(tile)s on %(place)s.") % facts


def _move_by_a_stand_in(hand: Hand, made: Move) -> str:
    if isinstance(made, Draw):
        return _("A bot draws %(tile)s for you.") % {"tile": str(made.tile)}
    if not isinstance(made, Play):
        return _("A bot passes for you.")
    if made.end is None:
        return _("A bot leads %(tile)s for you.") % {"tile": made.halves}
    facts = {"tile": made.halves, "place": hand.layout.place_name(made.end)}
    return _("A bot plays %(tile)s on %(place)s for you.") % facts


def partner_of(record: Record, seat: int) -> str:
    """Name the seat's partner. There is none in singles, or if a named team has both seats."""
    rules = record.match.rules
    return next(
        (name for name in record.sides[rules.side_of(seat)] if name != record.players[seat]), ""
    )


def stop(record: Record, seat: int, you: int | None = None) -> str:
    if seat == you:
        return _("You end the turn.")
    return _("%(name)s ends the turn.") % {"name": record.name_at(seat)}


def ends(before: Frame, after: Frame) -> list[str]:
    """Name a new spinner, and give the count after each tile."""
    new = set(after.spinners) - set(before.spinners)
    sentences = [_("%s is a spinner.") % f"{number}-{number}" for number in new]
    if after.count is not None and after.laid > before.laid:
        text = ngettext("The ends add up to %d pip.", "The ends add up to %d pips.", after.count)
        sentences.append(text % after.count)
    return sentences


def points(record: Record, before: Frame, after: Frame, you: int | None = None) -> list[str]:
    if sum(after.scores) < sum(before.scores):
        if you is not None and record.match.rules.side_of(you) == before.scores.index(0):
            return [_("You won the hand, so every side has scored: all scores go back to 0.")]
        message = _("%s won the hand, so every side has scored: all scores go back to 0.")
        return [message % record.side_names[before.scores.index(0)]]
    changes = enumerate(zip(before.scores, after.scores, strict=True))
    return [_points_to(record, side, new - old, you) for side, (old, new) in changes if new != old]


def _points_to(record: Record, side: int, count: int, you: int | None) -> str:
    if you is None or record.match.rules.side_of(you) != side:
        name = record.side_names[side]
        text = ngettext("%(count)d point to %(name)s.", "%(count)d points to %(name)s.", count)
    elif name := partner_of(record, you):
        text = ngettext(
            "%(count)d point to you and %(name)s.", "%(count)d points to you and %(name)s.", count
        )
    else:
        text = ngettext("%(count)d point to you.", "%(count)d points to you.", count)
    return text % {"count": count, "name": name}


def signs(hand: Hand, before: Frame, after: Frame) -> list[str]:
    """Name the engine at the deal, and then tell of marks and of doubles to be covered."""
    if after.move is None:
        return [_("The engine is %s.") % spell(hand.layout.centre)] if hand.layout.centre else []
    old, new = (set(frame.signs.get("marked", ())) for frame in (before, after))
    sentences = [_("Train %s is marked.") % train for train in new - old]
    sentences += [_("The mark comes off train %s.") % train for train in old - new]
    if after.signs.get("uncovered") and after.laid > before.laid and after.turn is not None:
        sentences.append(_("The double must be covered."))
    return sentences


def hand_ending(record: Record, hand: Hand, you: int | None = None) -> list[str]:
    if hand.end is End.OUT and hand.turn == you:
        return [_("You are out.")]
    if hand.end is End.OUT:
        return [_("%(name)s is out.") % {"name": record.name_at(hand.turn)}]
    if hand.end is End.TARGET:
        return [_("The target is reached, so the hand is not played out.")]
    if hand.end is End.BLOCKED:
        if hand.rules.stop_at_reserve and hand.rules.draws and not hand.draws_left:
            return [_("The hand is blocked: no tile is left to draw.")]
        return [_("The hand is blocked: nobody can play.")]
    return [_("The record stops here.")] if hand.end is End.UNFINISHED else []


def why_not(hand: Hand, held: Tile) -> str:
    """Tell the player in turn why a tile may not be played, if they might think that it may."""
    layout, open_ends = hand.layout, hand.layout.open_to(hand.turn)
    plays = [each for each in hand.legal if isinstance(each, Play)]
    if any(play.tile is held for play in plays):
        return ""
    if plays and not open_ends:
        facts = {"tile": str(plays[0].tile)}
        if plays[0].end:
            return _("You must start your train with your highest double, %(tile)s.") % facts
        if not plays[0].tile.is_double:
            return _("Nobody has a double, so you must lead %(tile)s.") % facts
        if hand.rules.lead == "lowest-double":
            return _("You have the lowest double, so you must lead %(tile)s.") % facts
        return _("You have the highest double, so you must lead %(tile)s.") % facts
    for end, number in layout.ends.items():
        if end not in open_ends and number in (held.high, held.low):
            facts = {"tile": str(held), "place": layout.place_name(end)}
            fits = _("%(tile)s fits %(place)s.") % facts
            return f"{fits} {layout.closed_because(end)}"
    return ""


def game_ending(record: Record, you: int | None = None) -> list[str]:
    match, sentences = record.match, []
    if you is not None and match.forfeiter == you:
        sentences.append(_("You forfeit."))
    elif match.forfeiter is not None:
        sentences.append(_("%(name)s forfeits.") % {"name": record.name_at(match.forfeiter)})
    if you is not None and match.winner == match.rules.side_of(you):
        partner = partner_of(record, you)
        sentences.append(
            _("You and %(name)s win!") % {"name": partner} if partner else _("You win!")
        )
    elif match.winner is not None:
        sentences.append(
            _("The game goes to %(name)s.") % {"name": record.side_names[match.winner]}
        )
    return sentences
