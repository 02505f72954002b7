"""Block: one line and no drawing. The winner of a hand scores the pips that are left."""

from analytics.translation import _
from engine.game import Game, Hints, OptionWords, RuleOption
from engine.games import _common as common
from engine.games._line_tactics import best_on_line
from engine.hand import Hand
from engine.kernel_rules import KernelRules
from engine.layouts import LineLayout, SpinnerLayout
from engine.match_rules import Rules
from engine.moves import Play
from engine.tiles import SUITS, full_set, pips

COUNTS = ("opponents", "all", "net")


def new_layout(rules: Rules) -> LineLayout:
    return LineLayout(rules) if rules.settings["spinner"] == "none" else SpinnerLayout(rules)


def score_hand(hand: Hand) -> tuple[int | None, dict[int, int]]:
    winner = common.hand_winner(hand)
    return winner, {} if winner is None else {winner: count_pips(hand, winner)}


def count_pips(hand: Hand, winner: int) -> int:
    """Count what is left for the side that won, as the `count` option says."""
    left = list(map(pips, hand.tiles_by_side()))
    own, others, count = left[winner], sum(left) - left[winner], hand.rules.settings["count"]
    if count == "net":
        return max(others - own, 0)
    return others + own if count == "all" else others


def explain_hand(hand: Hand) -> list[str]:
    reasons = common.explain_winner(hand)
    if hand.winner is None:
        return reasons
    count, total = hand.rules.settings["count"], count_pips(hand, hand.winner)
    if count == "net":
        return [*reasons, _("The losers' pips, less the winner's, come to {total}.", total=total)]
    if count == "all":
        return [*reasons, _("All the pips that are left come to {total}.", total=total)]
    return [*reasons, _("The losers' pips come to {total}.", total=total)]


def kernel_rules(hand: Hand) -> KernelRules:
    settings = hand.rules.settings
    return KernelRules(spinners=settings["spinner"], count=settings["count"])


def _rate_play(hand: Hand, play: Play) -> float:
    """Prefer to shed pips and doubles, keep a tile to follow, and shut the next player out."""
    held, fitting = hand.held, SUITS[play.far]
    for end, number in hand.layout.ends.items():
        if end != play.end:
            fitting |= SUITS[number]
    kept = held[hand.turn] ^ play.tile.bit
    replies = (held[(hand.turn + 1) % len(held)] & fitting).bit_count()
    return (
        play.tile.pips
        + (4 if play.near == play.far else 0)
        + 2 * (kept & fitting).bit_count()
        - (0 if kept & SUITS[play.far] else 2)
        + (-2 * replies if replies else 6)
    )


GAME = Game(
    name="block",
    title=lambda: _("Block"),
    menu_order=1,
    players=range(2, 5),
    always_teams=False,
    options={
        "target": RuleOption(common.TARGETS, 100),
        "set": RuleOption(
            common.SETS,
            6,
            words=lambda: OptionWords(
                _("Set of tiles"), {6: _("Double-six"), 9: _("Double-nine"), 12: _("Double-twelve")}
            ),
        ),
        "hand-size": RuleOption(
            common.HAND_SIZES,
            lambda players, _: 7 if players == 2 else 5,
            words=lambda: OptionWords(_("Tiles dealt to each player")),
        ),
        "teams": RuleOption(common.NO_YES, "no", words=lambda: OptionWords(_("Play in pairs"))),
        "lead": RuleOption(
            common.LEADS,
            "highest-double",
            words=lambda: OptionWords(
                _("Who leads"),
                {
                    "highest-double": _("The highest double"),
                    "lowest-double": _("The lowest double"),
                    "rotate": _("Each player in turn"),
                    "any": _("Anyone, with any tile"),
                    "winner": _("Whoever won the last hand"),
                },
            ),
        ),
        "first-lead": common.FIRST_LEAD,
        "count": RuleOption(
            COUNTS,
            "opponents",
            words=lambda: OptionWords(
                _("Pips that the winner counts"),
                {
                    "opponents": _("The opponents'"),
                    "all": _("Everyone's"),
                    "net": _("The opponents' less their own"),
                },
            ),
        ),
        "spinner": RuleOption(
            ("none", "first", "all"),
            "none",
            words=lambda: OptionWords(
                _("Doubles that open four ways"),
                {"none": _("None"), "first": _("The first double"), "all": _("Every double")},
            ),
        ),
    },
    layout=new_layout,
    double_each=False,
    drawing=False,
    leader=common.leader_by_option,
    score_move=None,
    score_hand=score_hand,
    explain_hand=explain_hand,
    most_points=lambda settings: pips(full_set(settings["set"])),
    ends_match=common.target_reached,
    best_score=max,
    hints=Hints(
        tidy_play=lambda view, plays: best_on_line(view, plays, lambda _, play, __: play.tile.pips),
        rate_play=_rate_play,
        usual_score=lambda rules: 1.2 * rules.set * rules.players,
        least_mistake=2.0,
    ),
    kernel_options={
        "target": common.TARGETS,
        "set": (6, 9),
        "hand-size": common.HAND_SIZES,
        "teams": common.NO_YES,
        "lead": common.LEADS,
        "first-lead": common.FIRST_LEADS,
        "count": COUNTS,
        "spinner": ("none",),
    },
    kernel_rules=kernel_rules,
)
