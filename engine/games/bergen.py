"""Bergen: one line with a boneyard. A header, where both ends show one number, scores at once."""

from collections.abc import Hashable, Sequence

from analytics.translation import _
from engine.game import Game, Hints, OptionWords, RuleOption
from engine.games import _common as common
from engine.games._line_tactics import best_on_line, chance_of_none
from engine.hand import End, Hand
from engine.kernel_rules import KernelRules, prize_for_winner
from engine.layouts import LineLayout, TileLayout
from engine.moves import Move, Play
from engine.tiles import DOUBLES, SUITS, TileSet, pips, tile
from engine.view import View

POINT = 15.0  # What the `tidy` bot thinks a point is worth, in pips.


class HeaderLayout(LineLayout):
    def end_kind(self, end: str) -> Hashable:
        return end in self.doubles  # A double that stays at an end makes a header worth more.


def _header_points(layout: TileLayout, move: Move) -> int:
    if not isinstance(move, Play) or layout.ends["L"] != layout.ends["R"]:
        return 0
    return 3 if layout.doubles and move.end else 2


def _score_move(hand: Hand, move: Move) -> dict[int, int]:
    points = _header_points(hand.layout, move)
    return {hand.last_side: points} if points else {}


def _score_hand(hand: Hand) -> tuple[int | None, dict[int, int]]:
    winner: int | None = hand.last_side
    if hand.end is End.BLOCKED and hand.rules.settings["block-points"] == "lightest":
        winner = common.lightest([(bool(tiles & DOUBLES), pips(tiles)) for tiles in hand.held])
    return winner, {} if winner is None else {winner: 2}


def _explain_move(before: Hand, after: Hand) -> list[str]:
    points = _header_points(after.layout, after.history[-1][1])
    if not points:
        return []
    number = after.layout.ends["L"]
    if points == 3:
        return [_("Both ends show {number}, and one is a double.", number=number)]
    return [_("Both ends show {number}.", number=number)]


def _explain_hand(hand: Hand) -> list[str]:
    if hand.end is End.OUT:
        return [_("Going out scores 2.")]
    if hand.rules.settings["block-points"] != "lightest":
        return [_("A blocked hand gives 2 to whoever played the last tile.")]
    if hand.winner is None:
        return [_("The lightest hands are level, so nobody wins the hand.")]
    return [_("A blocked hand gives 2 to the lightest hand: no double first, then fewest pips.")]


def _kernel_rules(hand: Hand) -> KernelRules:
    return KernelRules(
        tile_points="headers",
        block_winner="doubles" if hand.rules.settings["block-points"] == "lightest" else "last",
        count="nothing",
        prizes=prize_for_winner(2, len(hand.scores)),
    )


def _tidy_play(view: View, plays: Sequence[Play]) -> Play:
    following = (view.seat + 1) % view.rules.players
    held = view.held[following]

    def points_less_threat(layout: TileLayout, play: Play, possible: list[TileSet]) -> float:
        threat = 0.0
        for reply in layout.plays(following, possible[following]):
            after = layout.copy()
            after.lay(following, reply)
            chance = 1 - chance_of_none(reply.tile.bit, possible[following], held)
            threat += chance * _header_points(after, reply)
        return POINT * (_header_points(layout, play) - threat / 2)

    return best_on_line(view, plays, points_less_threat)


def _rate_play(hand: Hand, play: Play) -> float:
    """Prefer to make a header, leave none for the others, and keep the tile for the next one."""
    held, layout, far = hand.held, hand.layout, play.far
    other_end = "R" if play.end == "L" else "L"
    other = layout.ends.get(other_end, play.near)
    header = 3 if play.near == far or other_end in layout.doubles else 2
    key, fitting = tile(far, other).bit, SUITS[far] | SUITS[other]
    kept, following = held[hand.turn] ^ play.tile.bit, held[(hand.turn + 1) % len(held)]
    worth = (header if far == other else 0) + (0.3 if play.near == far else 0)
    worth += 0.17 * (kept & fitting).bit_count()
    if following & key:
        worth -= 3 if far == other else header
    elif not following & fitting:
        worth += 0.4 + (2.5 if following.bit_count() == 1 else 0) + (2 if kept & key else 0)
    return worth + 0.6 if kept & key else worth


GAME = Game(
    name="bergen",
    title=lambda: _("Bergen"),
    menu_order=5,
    players=range(2, 5),
    always_teams=False,
    options={
        "target": RuleOption(common.TARGETS, lambda players, _: 15 if players == 2 else 10),
        "set": RuleOption(common.SETS, 6),
        "hand-size": RuleOption(common.HAND_SIZES, lambda players, _: 5 if players == 4 else 6),
        "lead": RuleOption([lead for lead in common.LEADS if lead != "winner"], "lowest-double"),
        "first-lead": common.FIRST_LEAD,
        "reserve": RuleOption(common.RESERVES, 0),
        "voluntary-draw": RuleOption(common.NO_YES, "no"),
        "block-points": RuleOption(
            ("blocker", "lightest"),
            "blocker",
            words=lambda: OptionWords(
                _("Who scores for a block"),
                {"blocker": _("Whoever laid the last tile"), "lightest": _("The lightest hand")},
            ),
        ),
    },
    layout=HeaderLayout,
    double_each=False,
    drawing=True,
    leader=common.leader_by_option,
    score_move=_score_move,
    score_hand=_score_hand,
    explain_move=_explain_move,
    explain_hand=_explain_hand,
    most_points=lambda settings: 6,
    ends_match=common.target_reached,
    best_score=max,
    hints=Hints(_tidy_play, _rate_play, usual_score=lambda rules: 2, least_mistake=0.3),
    kernel_options={},
    kernel_rules=_kernel_rules,
)
