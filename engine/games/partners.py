"""Partners: Block for two teams, as leagues play it, with the Caribbean tables' extras."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import prod
from typing import Any

from analytics.translation import _
from engine.game import OptionWords, RuleOption, ScoreKeeping
from engine.games import _common as common
from engine.games import block
from engine.games._line_tactics import best_on_line, chance_of_none, fitting_tiles
from engine.hand import End, Hand
from engine.kernel_rules import KernelRules, prize_for_winner
from engine.layouts import TileLayout
from engine.match_rules import Rules
from engine.moves import PASS, Move, Play
from engine.tiles import SUITS, TileSet, full_set, tile, tiles_in
from engine.view import View

PREMIUMS = range(10_001)
PREMIOS = {1: 100, 2: 75, 3: 50, 4: 25}
"""By the number of the hand."""
EXTRAS = {
    "block-winner": RuleOption(
        common.BLOCK_WINNERS,
        "side",
        words=lambda: OptionWords(
            _("Who wins a blocked hand"),
            {
                "side": _("The side with fewer pips"),
                "player": _("The player with fewest pips"),
                "blocker": _("The lighter of the blocker and the next player"),
            },
        ),
    ),
    "block-tie": RuleOption(
        ("nobody", "leader"),
        "nobody",
        words=lambda: OptionWords(
            _("Who wins a tied block"), {"nobody": _("Nobody"), "leader": _("The side that led")}
        ),
    ),
    "capicua": RuleOption(
        PREMIUMS, 0, words=lambda: OptionWords(_("Points for going out at either end (capicúa)"))
    ),
    "chuchazo": RuleOption(
        PREMIUMS, 0, words=lambda: OptionWords(_("Points for going out with 0-0 (chuchazo)"))
    ),
    "round-pass": RuleOption(
        PREMIUMS, 0, words=lambda: OptionWords(_("Points when the other three pass"))
    ),
    "opening-pass": RuleOption(
        PREMIUMS, 0, words=lambda: OptionWords(_("Points for a pass straight after the lead"))
    ),
    "premios": RuleOption(
        common.NO_YES,
        "no",
        words=lambda: OptionWords(_("The first four hands add 100, 75, 50 and 25")),
    ),
}
DOUBLE_BLANK = tile(0, 0)
FINISH_CHANCE = 0.15
"""Roughly how often a last tile that could earn a premium does."""


def options_with(defaults: Mapping[str, int | str]) -> dict[str, RuleOption]:
    """Return the options for a game that is partners with other defaults."""
    return {
        name: RuleOption(option.values, defaults.get(name, option.default))
        for name, option in GAME.options.items()
    }


def _opening_pass(rules: Rules, lead: Play) -> int:
    points: int = rules.settings["opening-pass"]
    return points if lead.tile.is_double else 2 * points


def _score_pass(hand: Hand, move: Move) -> dict[int, int]:
    if move is not PASS:
        return {}
    history, points = hand.history, 0
    if len(history) == 2 and isinstance(lead := history[0][1], Play):
        points = _opening_pass(hand.rules, lead)
    elif [made is PASS for _seat, made in history[-4:]] == [False, True, True, True]:
        points = hand.rules.settings["round-pass"]
    if not points:
        return {}
    # A record with no deal may show passes after a block, and those earn nothing.
    laid = sum(made.tile.bit for _seat, made in history if isinstance(made, Play))
    is_open = fitting_tiles(hand.layout) & full_set(hand.rules.set) & ~laid
    return {hand.last_side: points} if is_open else {}


def _finish_premium(hand: Hand) -> int:
    """Return what the tile that went out earns."""
    play, ends, settings = hand.history[-1][1], hand.layout.ends, hand.rules.settings
    assert isinstance(play, Play)
    if play.tile.is_double or not play.end:
        return int(settings["chuchazo"]) if play.tile is DOUBLE_BLANK else 0
    before = {play.near if end == play.end else ends[end] for end in "LR"}
    return int(settings["capicua"]) if before == {play.near, play.far} else 0


def _score_hand(hand: Hand) -> tuple[int | None, dict[int, int]]:
    settings, winner = hand.rules.settings, common.hand_winner(hand)
    if winner is None:
        if settings["block-tie"] == "nobody":
            return None, {}
        winner = hand.rules.side_of(hand.leader)
    points = block.count_pips(hand, winner) + _premio(hand)
    if hand.end is End.OUT and (settings["capicua"] or settings["chuchazo"]):
        points += _finish_premium(hand)
    return winner, {winner: points}


def _explain_pass(before: Hand, after: Hand) -> list[str]:
    if not _score_pass(after, after.history[-1][1]):
        return []
    if len(after.history) == 2:
        return [_("The lead made the next player pass.")]
    return [_("One tile made the other three pass.")]


def _explain_hand(hand: Hand) -> list[str]:
    reasons = block.explain_hand(hand)
    if hand.winner is not None and (points := _premio(hand)):
        reasons.append(_("This hand's prize adds {points}.", points=points))
    if hand.end is End.OUT and (points := _finish_premium(hand)):
        play = hand.history[-1][1]
        if isinstance(play, Play) and play.tile is DOUBLE_BLANK:
            reasons.append(_("The double blank (chuchazo) adds {points}.", points=points))
        else:
            reasons.append(_("A last tile for both ends (capicúa) adds {points}.", points=points))
    return reasons


def _premio(hand: Hand) -> int:
    return PREMIOS.get(hand.number, 0) if hand.rules.settings["premios"] == "yes" else 0


def _most_points(settings: Mapping[str, Any]) -> int:
    """Add to the pips every premium of a hand in which the others pass after each tile."""
    passes: int = (
        2 * settings["opening-pass"] + (settings["hand-size"] - 1) * settings["round-pass"]
    )
    last_tile: int = max(settings["capicua"], settings["chuchazo"])
    prize = max(PREMIOS.values()) if settings["premios"] == "yes" else 0
    return block.GAME.most_points(settings) + passes + last_tile + prize


def _kernel_rules(hand: Hand) -> KernelRules:
    settings = hand.rules.settings
    return replace(
        block.kernel_rules(hand),
        block_winner=settings["block-winner"],
        leader_wins_ties=settings["block-tie"] == "leader",
        prizes=prize_for_winner(_premio(hand), 2),
        capicua=settings["capicua"],
        chuchazo=settings["chuchazo"],
        round_pass=settings["round-pass"],
        opening_pass=settings["opening-pass"],
    )


def _ends_match(hand: Hand) -> bool:
    first, second = hand.scores
    return hand.over and first != second and common.target_reached(hand)


def _premiums_in_sight(
    rules: Rules, play: Play, kept: TileSet, fitting: TileSet, passes: Sequence[float]
) -> float:
    """Estimate the premiums that `play` leads to. `passes` has the next three seats' chances."""
    settings = rules.settings
    worth: float = 0.0 if play.end else passes[0] * _opening_pass(rules, play)
    if kept & fitting:
        worth += prod(passes) * settings["round-pass"]
    if kept == DOUBLE_BLANK.bit:
        worth += FINISH_CHANCE * settings["chuchazo"]
    elif kept.bit_count() == 1 and kept & fitting and not tiles_in(kept)[0].is_double:
        worth += FINISH_CHANCE * settings["capicua"]
    return worth


def _has_premiums(rules: Rules) -> bool:
    return rules.scores_moves or bool(rules.settings["capicua"] or rules.settings["chuchazo"])


def _tidy_play(view: View, plays: Sequence[Play]) -> Play:
    if not _has_premiums(view.rules):
        return block.GAME.hints.tidy_play(view, plays)
    held, others = view.held, [(view.seat + step) % 4 for step in (1, 2, 3)]

    def pips_and_premiums(layout: TileLayout, play: Play, possible: list[TileSet]) -> float:
        fitting, kept = fitting_tiles(layout), view.tiles ^ play.tile.bit
        passes = [chance_of_none(fitting, possible[seat], held[seat]) for seat in others]
        return play.tile.pips + _premiums_in_sight(view.rules, play, kept, fitting, passes)

    return best_on_line(view, plays, pips_and_premiums)


def _rate_play(hand: Hand, play: Play) -> float:
    worth = block.GAME.hints.rate_play(hand, play)
    if not _has_premiums(hand.rules):
        return worth
    fitting = SUITS[play.far] if play.end else SUITS[play.far] | SUITS[play.near]
    for end, number in hand.layout.ends.items():
        if end != play.end:
            fitting |= SUITS[number]
    passes = [not hand.held[(hand.turn + step) % 4] & fitting for step in (1, 2, 3)]
    kept = hand.held[hand.turn] ^ play.tile.bit
    return worth + _premiums_in_sight(hand.rules, play, kept, fitting, passes) / 2


GAME = block.GAME.vary(
    name="partners",
    title=lambda: _("Partners"),
    menu_order=2,
    players=range(4, 5),
    always_teams=True,
    options={
        "target": RuleOption(common.TARGETS, 200),
        "set": RuleOption(common.SETS, 6),
        "hand-size": RuleOption(common.HAND_SIZES, 7),
        "lead": RuleOption(common.LEADS, "rotate"),
        "first-lead": common.FIRST_LEAD,
        "count": RuleOption(block.COUNTS, "all"),
        "spinner": block.GAME.options["spinner"],
        **EXTRAS,
    },
    score_move=_score_pass,
    scores_moves=lambda rules: bool(rules.settings["round-pass"] or rules.settings["opening-pass"]),
    score_hand=_score_hand,
    explain_move=_explain_pass,
    explain_hand=_explain_hand,
    most_points=_most_points,
    ends_match=_ends_match,
    keeping=lambda settings: ScoreKeeping(
        shared_target=bool(settings["round-pass"] or settings["opening-pass"])
    ),
    hints=block.GAME.hints._replace(tidy_play=_tidy_play, rate_play=_rate_play),
    kernel_rules=_kernel_rules,
    kernel_options={
        **block.GAME.kernel_options,
        **{name: option.values[:1] for name, option in EXTRAS.items()},
        "block-winner": ("side", "player"),
    },
)
