"""Option values and rules that several games share."""

from collections.abc import Sequence
from typing import Any

from analytics.translation import _
from engine.game import RuleOption
from engine.hand import End, Hand
from engine.match_rules import Rules
from engine.tiles import TILES, pips

TARGETS = range(1, 10_001)
SETS = (6, 9, 12)
HAND_SIZES = range(1, len(TILES) + 1)
RESERVES = range(len(TILES) + 1)
LEADS = ("highest-double", "lowest-double", "rotate", "any", "winner")
FIRST_LEADS = ("highest-double", "any")
FIRST_LEAD = RuleOption(FIRST_LEADS, "highest-double")
BLOCK_WINNERS = ("side", "player", "blocker")
NO_YES = ("no", "yes")


def leader_by_option(rules: Rules, last_hand: Hand | None, volunteer: int | None) -> int | None:
    """Choose the leader as the `lead` and `first-lead` options say."""
    if rules.lead == "rotate" and last_hand:
        return rules.next_seat[last_hand.leader]
    if rules.lead == "winner" and last_hand and last_hand.winner is not None:
        seats = rules.sides[last_hand.winner]
        if volunteer in seats:
            return volunteer
        if last_hand.end is End.OUT:
            return last_hand.last_seat
        return min(seats, key=lambda seat: pips(last_hand.held[seat]))
    return first_leader(rules, last_hand, volunteer)


def first_leader(rules: Rules, last_hand: Hand | None, volunteer: int | None) -> int | None:
    """Choose the leader of a hand in which nobody has earned the lead."""
    lead = rules.settings.get("first-lead") if rules.lead in ("rotate", "winner") else rules.lead
    if lead != "any":
        return None
    if volunteer is not None:
        return volunteer
    return rules.next_seat[last_hand.leader] if last_hand else 0


def hand_winner(hand: Hand) -> int | None:
    """Return the side that went out, or that wins the block as `block-winner` says."""
    if hand.end is End.OUT:
        return hand.last_side
    rules, rule = hand.rules, hand.rules.settings.get("block-winner", "side")
    if rule == "side":
        return lightest(list(map(pips, hand.tiles_by_side())))
    left = list(map(pips, hand.held))
    if rule == "player":
        return lightest([min(left[seat] for seat in side) for side in rules.sides])
    rivals = hand.last_seat, rules.next_seat[hand.last_seat]
    return rules.side_of(min(rivals, key=left.__getitem__))


def explain_winner(hand: Hand) -> list[str]:
    """Say why a blocked hand went as `hand_winner` decided."""
    if hand.end is not End.BLOCKED:
        return []
    rules, rule = hand.rules, hand.rules.settings.get("block-winner", "side")
    left = list(map(pips, hand.held))
    if rule == "blocker":
        own, other = left[hand.last_seat], left[rules.next_seat[hand.last_seat]]
        if own <= other:
            return [_("The blocker wins on pips: {own} against {other}.", own=own, other=other)]
        return [
            _("The next player beats the blocker: {other} against {own}.", own=own, other=other)
        ]
    weigh = min if rule == "player" else sum
    least, other = sorted(weigh([left[seat] for seat in side]) for side in rules.sides)[:2]
    facts = {"least": least, "other": other}
    if least != other and rule == "player":
        return [_("The player with the fewest pips decides: {least} against {other}.", **facts)]
    if least != other:
        return [_("The fewest pips win: {least} against {other}.", **facts)]
    if hand.winner is None:
        return [_("The fewest pips are level at {least}, so nobody wins the hand.", **facts)]
    return [_("The fewest pips are level at {least}, so the side that led wins.", **facts)]


def target_reached(hand: Hand) -> bool:
    return max(hand.scores) >= hand.rules.target


def lightest(weights: Sequence[Any]) -> int | None:
    """Return the side with the lowest weight, or None if that is tied."""
    least = min(weights)
    return weights.index(least) if weights.count(least) == 1 else None
