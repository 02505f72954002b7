"""Jamaican: Block for a point a hand. At six-love, a side wins only while another has none."""

from analytics.translation import _
from engine.game import OptionWords, RuleOption, ScoreKeeping
from engine.games import _common as common
from engine.games import block
from engine.hand import Hand
from engine.kernel_rules import KernelRules
from engine.layouts import LineLayout
from engine.match_rules import Rules


def _leader(rules: Rules, last_hand: Hand | None, volunteer: int | None) -> int | None:
    if last_hand and min(last_hand.points) < 0:  # The scores were wiped.
        return common.first_leader(rules, last_hand, volunteer)
    return common.leader_by_option(rules, last_hand, volunteer)


def _worth(hand: Hand) -> int:
    """Return 1, and in teams one more for each tied block that came straight before."""
    worth, before = 1, hand.previous
    while hand.rules.teams and before and before.winner is None:
        worth, before = worth + 1, before.previous
    return worth


def _score_hand(hand: Hand) -> tuple[int | None, dict[int, int]]:
    winner = common.hand_winner(hand)
    return winner, {} if winner is None else dict(enumerate(_points_if_won(hand, winner)))


def _explain_hand(hand: Hand) -> list[str]:
    reasons = common.explain_winner(hand)
    if max(hand.points) == 1:
        reasons.append(_("A hand is worth one point."))
    elif max(hand.points) > 1:
        reasons.append(_("Each tied block adds a point to the next hand that is won."))
    return reasons


def _points_if_won(hand: Hand, winner: int) -> list[int]:
    others = [score for side, score in enumerate(hand.scores) if side != winner]
    if hand.rules.settings["six-love"] == "yes" and all(others):
        return [-score for score in hand.scores]
    return [_worth(hand) if side == winner else 0 for side in range(len(hand.scores))]


def _kernel_rules(hand: Hand) -> KernelRules:
    return KernelRules(
        block_winner=hand.rules.settings["block-winner"],
        count="nothing",
        prizes=[_points_if_won(hand, winner) for winner in range(len(hand.scores))],
    )


GAME = block.GAME.vary(
    name="jamaican",
    title=lambda: _("Jamaican"),
    menu_order=12,
    players=range(4, 5),
    options={
        "target": RuleOption(common.TARGETS, 6),
        "set": RuleOption(common.SETS, 6),
        "hand-size": RuleOption(common.HAND_SIZES, 7),
        "teams": RuleOption(common.NO_YES, "yes"),
        "lead": RuleOption(common.LEADS, "winner"),
        "first-lead": common.FIRST_LEAD,
        "block-winner": RuleOption(common.BLOCK_WINNERS, "player"),
        "six-love": RuleOption(
            common.NO_YES,
            "yes",
            words=lambda: OptionWords(_("Six-love: start again once every side has scored")),
        ),
    },
    layout=LineLayout,
    leader=_leader,
    kernel_rules=_kernel_rules,
    score_hand=_score_hand,
    explain_hand=_explain_hand,
    keeping=lambda settings: ScoreKeeping(wipes=settings["six-love"] == "yes"),
    most_points=lambda settings: 6,  # More takes six tied blocks in a row.
    hints=block.GAME.hints._replace(usual_score=lambda rules: 1, least_mistake=0.1),
)
