"""Trains: each player starts a train with a double, its engine, and may add to the others'."""

from collections.abc import Sequence

from analytics.translation import _
from engine.game import Game, Hints, RuleOption
from engine.games import _common as common
from engine.hand import End, Hand
from engine.kernel_rules import KernelRules
from engine.layouts import BaseTrainLayout
from engine.match_rules import SEATS, Rules
from engine.moves import Move, Play, play_of
from engine.tiles import DOUBLES, SUITS, TILES, TileSet, pips, set_size, tiles_in
from engine.view import View


class TrainLayout(BaseTrainLayout):
    """A train for each player. Its end has the letter of their seat."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._engines: TileSet = 0
        self._used: set[str] = set()  # The trains added to in this turn.

    def open_to(self, seat: int) -> list[str]:
        if self.mid_turn:
            return sorted(self.ends.keys() - self._used)
        return [SEATS[seat]] if SEATS[seat] in self.ends else []

    def plays(self, seat: int, held: TileSet) -> tuple[Play, ...]:
        if SEATS[seat] not in self.ends:
            engines = tiles_in(held & DOUBLES)[:1]
            return tuple(play_of(tile.high, tile.low, SEATS[seat]) for tile in engines)
        return super().plays(seat, held)

    def lay(self, seat: int, play: Play) -> None:
        if play.end in self.ends:
            self.mid_turn = True
            self._used.add(play.end)
        else:  # Laying an engine is a whole turn.
            self._engines |= play.tile.bit
        super().lay(seat, play)

    def end_turn(self, seat: int, move: Move) -> None:
        self.mid_turn = False
        self._used.clear()

    def is_blocked(self, held: Sequence[TileSet]) -> bool:
        return not any(self.plays(seat, tiles) for seat, tiles in enumerate(held))

    def ruled_out_by(self, play: Play) -> TileSet:
        # An engine is its player's highest double. `-bit` is that tile and all above it.
        return DOUBLES & -play.tile.bit if play.tile.bit & self._engines else 0

    def describe(self, name: str, play: Play) -> str:
        facts = {"name": name, "tile": play.halves, "train": play.end}
        if play.tile.bit & self._engines:
            return _("{name} starts train {train} with {tile}.", **facts)
        return _("{name} plays {tile} on train {train}.", **facts)


def _score_hand(hand: Hand) -> tuple[int | None, dict[int, int]]:
    # A player who is out has the fewest tiles, so one rule also covers a blocked hand.
    winner = common.lightest([(tiles.bit_count(), pips(tiles)) for tiles in hand.held])
    if winner is None:
        return None, {}
    return winner, {winner: 5 * (sum(hand.held) - hand.held[winner]).bit_count()}


def _explain_hand(hand: Hand) -> list[str]:
    if hand.winner is None:
        return [_("The lightest hands are level, so nobody wins the hand.")]
    tiles = (sum(hand.held) - hand.held[hand.winner]).bit_count()
    reason = _("Each tile that the losers hold scores 5, and they hold {tiles}.", tiles=tiles)
    if hand.end is End.OUT:
        return [reason]
    return [_("The fewest tiles win, and then the fewest pips."), reason]


def _tidy_play(view: View, plays: Sequence[Play]) -> Play:
    """Keep a run of tiles for the player's own train, and shed the rest on the other trains."""
    own = SEATS[view.seat]
    own_end = view.layout.ends.get(own, 0)

    def worth(play: Play) -> float:
        kept = view.tiles ^ play.tile.bit
        run = _longest_run(play.far if play.end == own else own_end, kept, 6)
        variety = sum(1 for suit in SUITS if suit & kept)
        return 20 * (run + variety) + (6 if play.tile.is_double else 0) + play.tile.pips / 4

    return max(plays, key=worth)


def _rate_play(hand: Hand, play: Play) -> float:
    """Prefer to keep the player's own train going, stop the others, and restart none of them."""
    held, seat = hand.held, hand.turn
    near, far = SUITS[play.near], SUITS[play.far]
    kept, owner = held[seat] ^ play.tile.bit, SEATS.index(play.end or "")
    follow = (kept & far).bit_count()
    rivalry = 1 / max(len(held) - 1, 2)  # At a large table, shedding matters more than stopping.
    worth = 1.5 + 9 * rivalry if near == far else 0.0
    worth += (7 - 15 * rivalry) / (1 + (kept & near).bit_count())
    if owner == seat:
        worth -= 2.6 / (1 + follow)
        return worth + 4 * _longest_run(play.far, kept, 2) if follow else worth - 4
    theirs, own_end = held[owner], hand.layout.ends[SEATS[seat]]
    return (
        worth
        + 8.5
        - 1 / (1 + follow)
        - (0.7 + 7 * rivalry) * (theirs & far).bit_count()
        + (0 if theirs & far else 9 * rivalry)
        - (0 if theirs & near else 25 * rivalry)
        - 4 * (_longest_run(own_end, held[seat], 2) - _longest_run(own_end, kept, 2))
    )


def _longest_run(number: int, tiles: TileSet, limit: int) -> int:
    """Count how many of `tiles`, up to `limit`, can be laid in a row from an end with `number`."""
    longest, fitting = 0, tiles & SUITS[number]
    if limit == 1:
        return 1 if fitting else 0
    while fitting and longest < limit:
        first = TILES[fitting.bit_length() - 1]
        fitting ^= first.bit
        longest = max(longest, 1 + _longest_run(first.pips - number, tiles ^ first.bit, limit - 1))
    return longest


GAME = Game(
    name="trains",
    title=lambda: _("Trains"),
    menu_order=4,
    players=range(2, 11),
    always_teams=False,
    options={
        "target": RuleOption(common.TARGETS, 120),
        "set": RuleOption((9, 12), 9),
        "hand-size": RuleOption(common.HAND_SIZES, lambda players, tiles: tiles // players),
    },
    layout=TrainLayout,
    double_each=True,
    drawing=False,
    leader=lambda rules, last_hand, volunteer: None,
    score_move=None,
    score_hand=_score_hand,
    explain_hand=_explain_hand,
    most_points=lambda settings: 5 * set_size(settings["set"]),
    ends_match=common.target_reached,
    best_score=max,
    hints=Hints(_tidy_play, _rate_play, lambda rules: 15 * rules.players, least_mistake=2.0),
    kernel_options={},
    kernel_rules=lambda hand: KernelRules(trains=True, block_winner="tiles", count="tiles"),
)
