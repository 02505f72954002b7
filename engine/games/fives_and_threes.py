"""Fives and Threes: the ends score a point for each five and three in them, to an exact target."""

from analytics.translation import _
from engine.game import Hints, OptionWords, RuleOption, ScoreKeeping
from engine.games import _common as common
from engine.games import block
from engine.games._counting import CountedLine, Tactics
from engine.hand import End, Hand
from engine.kernel_rules import KernelRules
from engine.match_rules import Rules
from engine.moves import Move, Play


def _points(rules: Rules, count: int, score: int, for_going_out: int = 0) -> int:
    """Return what a tile adds to `score`: nothing, if it would pass the target."""
    points = (0 if count % 3 else count // 3) + (0 if count % 5 else count // 5) + for_going_out
    return points if score + points <= rules.target else 0


def _score_move(hand: Hand, move: Move) -> dict[int, int]:
    if not isinstance(move, Play):
        return {}
    rules, side = hand.rules, hand.last_side
    for_going_out = rules.settings["out-points"] if hand.is_out(hand.last_seat) else 0
    points = _points(rules, hand.layout.count() or 0, hand.scores[side], for_going_out)
    return {side: points} if points else {}


def _explain_move(before: Hand, after: Hand) -> list[str]:
    if not isinstance(after.history[-1][1], Play):
        return []
    count, reasons = after.layout.count() or 0, []
    if count and not count % 3:
        reasons.append(_("The threes in {count} score {points}.", count=count, points=count // 3))
    if count and not count % 5:
        reasons.append(_("The fives in {count} score {points}.", count=count, points=count // 5))
    if after.rules.settings["out-points"] and after.is_out(after.last_seat):
        reasons.append(_("Going out adds one point."))
    if reasons and after.scores == before.scores:
        return [_("That would pass the target, so it scores nothing.")]
    return reasons


def _kernel_rules(hand: Hand) -> KernelRules:
    return KernelRules(
        tile_points="divisions",
        exact_target=True,
        out_points=hand.rules.settings["out-points"],
        both_out=True,
        block_winner="nobody",
        count="nothing",
    )


_TACTICS = Tactics(_points, point_in_pips=12.0)

GAME = block.GAME.vary(
    name="fives-and-threes",
    title=lambda: _("Fives and Threes"),
    menu_order=7,
    options={
        "target": RuleOption(common.TARGETS, 61),
        "set": RuleOption(common.SETS, 6),
        "hand-size": block.GAME.options["hand-size"],
        "teams": RuleOption(common.NO_YES, "no"),
        "lead": RuleOption(common.LEADS, "rotate"),
        "first-lead": RuleOption(common.FIRST_LEADS, "any"),
        "out-points": RuleOption((0, 1), 1, words=lambda: OptionWords(_("Points for going out"))),
    },
    layout=CountedLine,
    both_go_out=True,
    keeping=lambda settings: ScoreKeeping(exact_target=True),
    kernel_rules=_kernel_rules,
    score_move=_score_move,
    explain_move=_explain_move,
    explain_hand=lambda hand: [_("The pips that are left count for nothing.")],
    # The point for going out is scored with the tile, since the two stand or fall together.
    score_hand=lambda hand: (hand.last_side if hand.end is End.OUT else None, {}),
    most_points=lambda settings: 2 * settings["set"] + 1,
    hints=Hints(_TACTICS.tidy_play, _TACTICS.rate_play, lambda rules: 6, least_mistake=0.5),
)
