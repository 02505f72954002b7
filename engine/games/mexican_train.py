"""Mexican Train: a train for each player and one for all, out of one engine. Fewest pips win."""

from collections.abc import Sequence
from functools import lru_cache

from analytics.translation import _
from engine.game import Game, Hints, OptionWords, RuleOption
from engine.games import _common as common
from engine.hand import End, Hand
from engine.layouts import BaseTrainLayout, TileLayout
from engine.match_rules import SEATS, Rules
from engine.moves import PASS, Move, Play
from engine.tiles import DOUBLES, SUITS, TILES, TileSet, full_set, pips, set_size, tile
from engine.view import View

MEXICAN = "M"
DOUBLE_BLANK = tile(0, 0).bit
BLANK_POINTS = range(101)

# The bots' weights, in pips.
TURN = 10
"""For each tile held, besides its pips: it takes a turn to lay."""
MARK = 25
"""For taking the mark off, so that nobody spoils the train."""
RUN = 30
"""For each further tile that a first run lays in the same turn."""
PLAN_STEPS = 300
"""After this many, a plan is finished without trying alternatives."""


class MexicanLayout(BaseTrainLayout):
    """Each player's train has the letter of their seat, and the Mexican train is M."""

    may_stop = False
    halves_choose_end = False

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.marked: set[str] = set()
        self.uncovered: str | None = None
        self._has_runs = rules.settings.get("first-turn") == "run"
        self.runs = set(SEATS[: rules.players] if self._has_runs else "")
        """The trains whose players have not finished a first turn, in which they may lay a run."""
        self._covers_last_double = rules.settings.get("out-on-double") == "no"
        self._laid: TileSet = 0

    def set_out(self, hand_number: int) -> None:
        number = self.rules.set - (hand_number - 1) % (self.rules.set + 1)
        self.centre = self._laid = tile(number, number).bit
        self.ends = dict.fromkeys([*SEATS[: self.rules.players], MEXICAN], number)

    def open_to(self, seat: int) -> list[str]:
        if self.uncovered:
            return [self.uncovered]
        own = SEATS[seat]
        if self.mid_turn:
            return [own]
        return [own, MEXICAN, *sorted(self.marked - {own})] if self.marked else [own, MEXICAN]

    def lay(self, seat: int, play: Play) -> None:
        super().lay(seat, play)
        self._laid |= play.tile.bit
        own = SEATS[seat]
        if play.end == own:
            self.marked.discard(own)
        needs_cover = play.tile.is_double and bool(self.suits[play.near] & ~self._laid)
        is_running = play.end == own and own in self.runs
        self.uncovered = play.end if needs_cover else None
        self.bars_going_out = needs_cover and self._covers_last_double
        self.mid_turn = needs_cover or is_running
        self.may_stop, self.may_draw = is_running and not needs_cover, True
        if not self.mid_turn:
            self.runs.discard(own)

    def note_draw(self) -> None:
        self.may_draw = False

    def end_turn(self, seat: int, move: Move) -> None:
        if move is PASS:
            self.marked.add(SEATS[seat])
        self.runs.discard(SEATS[seat])
        self.mid_turn, self.may_stop, self.may_draw = False, False, True

    def signs(self) -> dict[str, object]:
        signs: dict[str, object] = {"marked": sorted(self.marked), "uncovered": self.uncovered}
        return signs | {"runs": sorted(self.runs)} if self._has_runs else signs

    def why_closed(self, play: dict[str, object]) -> str:
        if self.uncovered:
            return _(
                "played {tile} on {where}, but the double on train {train} must be covered first",
                train=self.uncovered,
                **play,
            )
        if self.mid_turn:
            return _("played {tile} on {where}, but a run stays on the player's own train", **play)
        return _("played {tile} on {where}, which is not marked", **play)

    def closed_because(self, end: str) -> str:
        if self.uncovered:
            return _("But the double on train {train} must be covered first.", train=self.uncovered)
        if end == MEXICAN or end in self.marked:
            return _("But this turn goes on only on your own train.")
        return _("But it is another player's, and it is not marked.")

    def describe(self, name: str, play: Play) -> str:
        facts = {"name": name, "tile": play.halves, "train": play.end}
        if play.end == MEXICAN:
            return _("{name} plays {tile} on the Mexican train.", **facts)
        return _("{name} plays {tile} on train {train}.", **facts)


def _hand_size(players: int, tiles: int) -> int:
    if tiles == set_size(9):
        return 10 if players <= 4 else 6
    return 15 if players <= 4 else 12 if players <= 6 else 11


def _leader(rules: Rules, last_hand: Hand | None, volunteer: int | None) -> int:
    if volunteer is not None:
        return volunteer
    return rules.next_seat[last_hand.leader] if last_hand else 0


def _score_hand(hand: Hand) -> tuple[int | None, dict[int, int]]:
    blank = hand.rules.settings["double-blank"]
    left = [pips(tiles) + (blank if tiles & DOUBLE_BLANK else 0) for tiles in hand.held]
    return hand.turn if hand.end is End.OUT else common.lightest(left), dict(enumerate(left))


def _explain_hand(hand: Hand) -> list[str]:
    reasons = [_("Everyone scores the pips that they still hold, and the lowest total wins.")]
    if (blank := hand.rules.settings["double-blank"]) and sum(hand.held) & DOUBLE_BLANK:
        reasons.append(_("The double blank counts {points}.", points=blank))
    return reasons


def _ends_match(hand: Hand) -> bool:
    return hand.number >= hand.rules.settings["hands"] and common.lightest(hand.scores) is not None


@lru_cache(maxsize=1 << 14)
def _plan(number: int, tiles: TileSet) -> tuple[int, TileSet]:
    """Find the weightiest run of `tiles` from an end with `number`: its weight, and its tiles."""
    steps = 0

    def extend(number: int, tiles: TileSet) -> tuple[int, TileSet]:
        nonlocal steps
        steps += 1
        fitting, best, run = tiles & SUITS[number], 0, 0
        double = fitting & DOUBLES  # It leaves the same number, so it is never worth leaving out.
        fitting ^= double
        while fitting and (not best or steps < PLAN_STEPS):
            first = TILES[fitting.bit_length() - 1]
            fitting ^= first.bit
            weight, rest = extend(first.pips - number, tiles ^ first.bit ^ double)
            if (weight := weight + first.pips + TURN) > best:
                best, run = weight, rest | first.bit
        return (best + 2 * number + TURN, run | double) if double else (best, run)

    return extend(number, tiles)


def _worth(layout: TileLayout, seat: int, held: TileSet, play: Play) -> float:
    """Rate a play by the weight that it and the run planned for the player's own train shed."""
    assert isinstance(layout, MexicanLayout)
    own, laid = SEATS[seat], play.tile
    planned, run = _plan(layout.ends[own], held)
    if play.end == own:
        planned = _plan(play.far, held ^ laid.bit)[0]
    elif laid.bit & run:
        planned = _plan(layout.ends[own], held ^ laid.bit)[0]
    worth = planned + 1.5 * laid.pips
    if laid.bit == DOUBLE_BLANK:
        worth += layout.rules.settings["double-blank"]
    if play.end == own and own in layout.runs:
        worth += TURN + RUN * (run.bit_count() - 1)
    return worth + MARK if play.end == own and own in layout.marked else worth


def _tidy_play(view: View, plays: Sequence[Play]) -> Play:
    """Plan a run for the player's own train, and shed the other tiles first, on other trains."""
    layout = view.layout
    return max(plays, key=lambda play: _worth(layout, view.seat, view.tiles, play))


def _rate_play(hand: Hand, play: Play) -> float:
    """As `tidy`, but also keep a cover for a double, and leave ends that suit only this player."""
    seat, layout = hand.turn, hand.layout
    held, own = hand.held[seat], SEATS[seat]
    following = hand.held[hand.rules.next_seat[seat]]
    worth = _worth(layout, seat, held, play)
    follow = (held ^ play.tile.bit) & SUITS[play.far]
    spare = follow & ~_plan(layout.ends[own], held)[1]
    if play.tile.is_double:
        return worth + (2 * TURN if spare or (follow and play.end == own) else -TURN)
    if play.end == own:
        return worth if follow else worth - TURN
    worth += 0.8 * TURN if spare else 0
    worth += 0.5 * TURN if following & SUITS[play.near] else 0
    return worth - 0.5 * TURN if following & SUITS[play.far] else worth


GAME = Game(
    name="mexican-train",
    title=lambda: _("Mexican Train"),
    menu_order=8,
    players=range(2, 9),
    always_teams=False,
    options={
        "set": RuleOption((9, 12), 12),
        "hand-size": RuleOption(common.HAND_SIZES, _hand_size),
        "hands": RuleOption(
            range(1, 100),
            lambda _, tiles: 10 if tiles == set_size(9) else 13,
            words=lambda: OptionWords(_("Hands to play")),
        ),
        "double-blank": RuleOption(
            BLANK_POINTS, 0, words=lambda: OptionWords(_("Points for being left with 0-0"))
        ),
        "first-turn": RuleOption(
            ("one", "run"),
            "one",
            words=lambda: OptionWords(
                _("On the first turn, a player lays"),
                {"one": _("One tile"), "run": _("A run of tiles on their own train")},
            ),
            is_rare=True,
        ),
        "out-on-double": RuleOption(
            ("yes", "no"),
            "yes",
            words=lambda: OptionWords(_("A player may go out on a double")),
            is_rare=True,
        ),
    },
    layout=MexicanLayout,
    double_each=False,
    drawing=True,
    leader=_leader,
    score_move=None,
    score_hand=_score_hand,
    explain_hand=_explain_hand,
    most_points=lambda settings: pips(full_set(settings["set"])) + BLANK_POINTS[-1],
    ends_match=_ends_match,
    best_score=min,
    hints=Hints(
        _tidy_play,
        _rate_play,
        lambda rules: 3 * rules.set,
        least_mistake=5.0,
        own_kernel="engine.bots.search.hub:HubTrials",
    ),
    kernel_options={},
)
