"""The sentences that describe a hand, in the reader's language."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.hand import End, Hand
from engine.moves import Draw, Play
from engine.records import Record
from engine.tiles import spell
from tournaments.replay.frames import Frame


def move(record: Record, hand: Hand, frame: Frame) -> str:
    """Say which move led to `frame`."""
    if frame.move is None:
        return _("The tiles are dealt.")
    seat, made = hand.history[frame.move]
    facts = {"name": record.name_at(seat)}
    if isinstance(made, Draw):
        return _("%(name)s draws %(tile)s.") % (facts | {"tile": str(made.tile)})
    if not isinstance(made, Play):
        return _("%(name)s passes.") % facts
    return hand.layout.describe(record.name_at(seat), made)


def stop(record: Record, seat: int) -> str:
    return _("%(name)s ends the turn.") % {"name": record.name_at(seat)}


def ends(before: Frame, after: Frame) -> list[str]:
    """Name a new spinner, and give the count after each tile."""
    new = set(after.spinners) - set(before.spinners)
    sentences = [_("%s is a spinner.") % f"{number}-{number}" for number in new]
    if after.count is not None and after.laid > before.laid:
        text = ngettext("The ends add up to %d pip.", "The ends add up to %d pips.", after.count)
        sentences.append(text % after.count)
    return sentences


def points(record: Record, before: Frame, after: Frame) -> list[str]:
    if sum(after.scores) < sum(before.scores):
        message = _("%s won the hand, so every side has scored: all scores go back to 0.")
        return [message % record.side_names[before.scores.index(0)]]
    sentences = []
    for name, old, new in zip(record.side_names, before.scores, after.scores, strict=True):
        if count := new - old:
            text = ngettext("%(count)d point to %(name)s.", "%(count)d points to %(name)s.", count)
            sentences.append(text % {"count": count, "name": name})
    return sentences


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


def hand_ending(record: Record, hand: Hand) -> list[str]:
    if hand.end is End.OUT:
        return [_("%(name)s is out.") % {"name": record.name_at(hand.turn)}]
    if hand.end is End.TARGET:
        return [_("The target is reached, so the hand is not played out.")]
    if hand.end is End.BLOCKED:
        return [_("The hand is blocked.")]
    return [_("The record stops here.")] if hand.end is End.UNFINISHED else []


def game_ending(record: Record) -> list[str]:
    match, sentences = record.match, []
    if match.forfeiter is not None:
        sentences.append(_("%(name)s forfeits.") % {"name": record.name_at(match.forfeiter)})
    if match.winner is not None:
        sentences.append(
            _("The game goes to %(name)s.") % {"name": record.side_names[match.winner]}
        )
    return sentences
