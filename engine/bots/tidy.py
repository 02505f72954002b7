"""A club player's rules of thumb."""

from engine.layouts import Layout, new_layout
from engine.moves import PASS, Draw, Move, Play
from engine.rules import SEATS
from engine.scoring import SCORINGS
from engine.tiles import SUITS, TileSet, full_set, tiles_in
from engine.view import View

# What each consideration is worth, in pips.
DOUBLE = 6.0  # A double has half the chances to be laid later.
VARIETY = 2.0  # For each number still in the hand.
FOLLOW = 2.0  # For each tile in the hand that fits afterwards.
SHUT_OUT = 20.0  # For leaving the next player nothing that fits.
POINT = 15.0  # For each point scored in play.
RUN = 20.0  # For each tile that the player's own train can then take in a row.

LONGEST_RUN = 6  # How far ahead a train is planned.


def tidy(view: View) -> Move:
    """The play that looks best. It never draws by choice."""
    plays = [move for move in view.legal if isinstance(move, Play)]
    if not plays:
        return view.legal[0]
    if view.rules.layout == "trains":
        return _best_on_trains(view, plays)
    possible = _possible_tiles(view)
    return max(plays, key=lambda play: _worth_on_line(view, play, possible))


def _worth_on_line(view: View, play: Play, possible: list[TileSet]) -> float:
    """Shed weight and doubles, keep a way to follow, and play to what the others lack."""
    rules, layout, held = view.rules, view.layout, view.held
    layout.lay(view.seat, play)
    kept, fitting = view.tiles ^ play.tile.bit, _fitting(layout)
    worth = DOUBLE * play.tile.is_double
    worth += VARIETY * sum(1 for suit in SUITS if suit & kept)
    worth += FOLLOW * (kept & fitting).bit_count()
    following = (view.seat + 1) % rules.players
    for seat, tiles in enumerate(possible):
        if seat != view.seat:
            stuck = _chance_of_none(fitting, tiles, held[seat])
            partner = rules.side_of(seat) == rules.side_of(view.seat)
            worth += SHUT_OUT * stuck * (-0.5 if partner else 1 if seat == following else 0.5)
    score = SCORINGS[rules.scoring].for_play
    if score is None:
        return worth + play.tile.pips
    threat = 0.0
    for reply in layout.plays(following, possible[following]):
        after = layout.copy()
        after.lay(following, reply)
        chance = 1 - _chance_of_none(reply.tile.bit, possible[following], held[following])
        threat += chance * score(after, reply)
    return worth + POINT * (score(layout, play) - threat / 2)


def _possible_tiles(view: View) -> list[TileSet]:
    """What each seat may hold, taking a pass or a draw to mean that nothing fitted."""
    layout = new_layout(view.rules)
    unseen = full_set(view.rules.set) & ~view.tiles
    lacks = [0] * view.rules.players
    for seat, move in view.history:
        if isinstance(move, Play):
            layout.lay(seat, move)
            unseen &= ~move.tile.bit
        elif isinstance(move, Draw):
            lacks[seat] = _fitting(layout)
        elif move == PASS:
            lacks[seat] |= _fitting(layout)
    return [unseen & ~lacking for lacking in lacks]


def _fitting(layout: Layout) -> TileSet:
    tiles = 0
    for number in layout.ends.values():
        tiles |= SUITS[number]
    return tiles


def _chance_of_none(wanted: TileSet, possible: TileSet, held: int) -> float:
    """The chance that `held` tiles out of `possible` include none of `wanted`."""
    total, others = possible.bit_count(), (possible & ~wanted).bit_count()
    chance = 1.0
    for taken in range(min(held, total)):
        chance *= max(others - taken, 0) / (total - taken)
    return chance


def _best_on_trains(view: View, plays: list[Play]) -> Move:
    """Keep a run for the player's own train, and shed the rest on the others'."""
    own = SEATS[view.seat]
    own_end = view.layout.ends.get(own, 0)

    def worth(play: Play) -> float:
        kept = view.tiles ^ play.tile.bit
        run = _run(play.far if play.end == own else own_end, kept, LONGEST_RUN)
        variety = sum(1 for suit in SUITS if suit & kept)
        return RUN * run + RUN * variety + DOUBLE * play.tile.is_double + play.tile.pips / 4

    return max(plays, key=worth)


def _run(number: int, tiles: TileSet, limit: int) -> int:
    """How many of `tiles`, up to `limit`, can be laid in a row from an end that shows `number`."""
    longest = 0
    for tile in tiles_in(tiles & SUITS[number]):
        if longest == limit:
            break
        longest = max(longest, 1 + _run(tile.pips - number, tiles ^ tile.bit, limit - 1))
    return longest
