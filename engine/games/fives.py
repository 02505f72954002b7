"""Fives: Draw in which ends that add up to a multiple of five score at once."""

from collections.abc import Mapping
from typing import Any

from analytics.translation import _
from engine.game import Hints, OptionWords, RuleOption, ScoreKeeping
from engine.games import _common as common
from engine.games import draw
from engine.games._counting import CountedLine, CountedSpinners, Tactics
from engine.hand import Hand
from engine.kernel_rules import KernelRules
from engine.match_rules import Rules
from engine.moves import Move, Play
from engine.tiles import full_set, pips


def _new_layout(rules: Rules) -> CountedLine:
    return CountedLine(rules) if rules.settings["spinner"] == "none" else CountedSpinners(rules)


def _points(count: int) -> int:
    return 0 if count % 5 else count


def _score_move(hand: Hand, move: Move) -> dict[int, int]:
    points = _points(hand.layout.count() or 0) if isinstance(move, Play) else 0
    return {hand.last_side: points} if points else {}


def _score_hand(hand: Hand) -> tuple[int | None, dict[int, int]]:
    winner = common.hand_winner(hand)
    if winner is None:
        return None, {}
    to_round_up = 4 if hand.rules.settings["rounding"] == "up" else 2
    return winner, {winner: (_losers_pips(hand, winner) + to_round_up) // 5 * 5}


def _losers_pips(hand: Hand, winner: int) -> int:
    return pips(sum(hand.held) - hand.tiles_by_side()[winner])


def _finishes_hand(settings: Mapping[str, Any]) -> bool:
    return settings.get("finish-hand") == "yes"


def _ends_match(hand: Hand) -> bool:
    if not common.target_reached(hand):
        return False
    if not _finishes_hand(hand.rules.settings):
        return True
    return hand.over and hand.scores.count(max(hand.scores)) == 1


def _explain_move(before: Hand, after: Hand) -> list[str]:
    points = sum(_score_move(after, after.history[-1][1]).values())
    return [_("{count} is a multiple of five.", count=points)] if points else []


def _explain_hand(hand: Hand) -> list[str]:
    reasons, (winner, points) = common.explain_winner(hand), _score_hand(hand)
    if winner is not None:
        facts = {"total": _losers_pips(hand, winner), "points": points[winner]}
        reasons.append(_("The losers' pips come to {total}, which counts as {points}.", **facts))
    return reasons


def _kernel_rules(hand: Hand) -> KernelRules:
    settings = hand.rules.settings
    return KernelRules(
        spinners=settings["spinner"],
        tile_points="multiples",
        rounding=settings["rounding"],
        finish_hand=_finishes_hand(settings),
    )


_TACTICS = Tactics(lambda rules, count, score: _points(count), point_in_pips=2.0)

GAME = draw.GAME.vary(
    name="fives",
    title=lambda: _("Fives"),
    menu_order=6,
    options={
        "target": RuleOption(common.TARGETS, lambda players, _: 250 if players == 2 else 200),
        "set": RuleOption(common.SETS, 6),
        "hand-size": RuleOption(common.HAND_SIZES, lambda players, _: {2: 9, 3: 7}.get(players, 5)),
        "teams": RuleOption(common.NO_YES, "no"),
        "lead": RuleOption(common.LEADS, "winner"),
        "first-lead": RuleOption(
            common.FIRST_LEADS,
            "any",
            words=lambda: OptionWords(
                _("Who leads the first hand"),
                {"highest-double": _("The highest double"), "any": _("Anyone, with any tile")},
            ),
        ),
        "spinner": RuleOption(("none", "first", "all"), "first"),
        "reserve": RuleOption(common.RESERVES, 0),
        "voluntary-draw": RuleOption(common.NO_YES, "no"),
        "rounding": RuleOption(
            ("nearest", "up"),
            "nearest",
            words=lambda: OptionWords(
                _("Pips left are rounded"),
                {"nearest": _("To the nearest five"), "up": _("Up to the next five")},
            ),
        ),
        "finish-hand": RuleOption(
            common.NO_YES,
            "no",
            words=lambda: OptionWords(_("The hand is played out after the target is reached")),
            is_rare=True,
        ),
    },
    layout=_new_layout,
    score_move=_score_move,
    score_hand=_score_hand,
    ends_match=_ends_match,
    keeping=lambda settings: ScoreKeeping(shared_target=_finishes_hand(settings)),
    explain_move=_explain_move,
    explain_hand=_explain_hand,
    kernel_rules=_kernel_rules,
    most_points=lambda settings: pips(full_set(settings["set"])) + 4,
    hints=Hints(
        _TACTICS.tidy_play, _TACTICS.rate_play, lambda rules: 5 * rules.set, least_mistake=2.0
    ),
)
