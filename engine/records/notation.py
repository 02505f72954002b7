"""The lines of a hand, as people type them."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from analytics.translation import _
from engine.errors import InvalidMoveError, RecordError
from engine.match_rules import SEATS, Rules
from engine.moves import PASS, Call, Draw
from engine.records.text import RecordLine, check_length, quote
from engine.tiles import Tile, TileSet, tile

MAX_TURNS = 2_000
FORFEIT = Call("forfeit")
_CALLS = {call.word: call for call in (PASS, FORFEIT)}

HAND_HEADING = re.compile(r"hand\s*+#?\s*+[0-9]*+\s*+[:.]?", re.IGNORECASE)
SEAT_LINE = re.compile(r"([a-z])\s*+(holds|left)?\s*+:(.*)", re.IGNORECASE)
_TILE = r"(?:\[ ?)?(?:([0-9]{1,2}) ?[-|:/‐‑–—−] ?([0-9]{1,2})|([0-9])([0-9]))(?![0-9])(?: ?\])?"
_HELD = re.compile(rf"{_TILE}[ ,]*")
_DRAW = re.compile(rf"draw ?{_TILE}")
_LAY = re.compile(rf"{_TILE}(?: ?@ ?([a-z]|[0-9]{{1,2}} ?[ab]))?")
_MOVE_START = re.compile(rf"{_TILE}|draw [0-9\[]|pass$|forfeit$")


class Lay(NamedTuple):
    """A tile as written, before the referee has found where it goes."""

    first: int
    second: int
    end: str | None


class Turn(NamedTuple):
    line: int
    seat: int
    moves: tuple[Lay | Draw | Call, ...]


class Holding(NamedTuple):
    line: int
    tiles: TileSet


@dataclass
class WrittenHand:
    """A hand as its lines give it. `holds` and `left` are by seat."""

    rules: Rules
    last_line: int
    holds: dict[int, Holding] = field(default_factory=dict)
    turns: list[Turn] = field(default_factory=list)
    left: dict[int, Holding] = field(default_factory=dict)

    def read(self, line: RecordLine) -> None:
        """Read the hand's next line, or raise `RecordError`."""
        check_length(line)
        try:
            self._read(line)
        except InvalidMoveError as error:
            raise RecordError(line.number, str(error)) from None
        self.last_line = line.number

    def _read(self, line: RecordLine) -> None:
        parts = SEAT_LINE.fullmatch(_plain(line.text))
        if not parts:
            raise InvalidMoveError(
                _(
                    'cannot read {text}: a line of a hand starts like "A:", "A holds:" or "A '
                    'left:"',
                    text=quote(line.text),
                )
            )
        letter, kind, body = parts[1].upper(), parts[2], parts[3].strip(" ,")
        seat = SEATS.find(letter, 0, self.rules.players)
        if seat < 0:
            raise InvalidMoveError(_("there is no player {letter} in this match", letter=letter))
        if kind:
            holdings = self.holds if kind == "holds" else self.left
            if seat in holdings:
                facts = {"letter": letter, "kind": kind, "line": holdings[seat].line}
                raise InvalidMoveError(_('"{letter} {kind}" is also on line {line}', **facts))
            if kind == "holds" and (self.turns or self.left):
                raise InvalidMoveError(_('"holds" lines come before the play'))
            holdings[seat] = Holding(line.number, _tiles(body, self.rules))
            return
        moves = tuple(read_move(text.strip(), self.rules) for text in body.split(","))
        if self.left and moves not in ((PASS,), (FORFEIT,)):
            raise InvalidMoveError(_('"left" lines come after the play'))
        if len(self.turns) == MAX_TURNS:
            raise InvalidMoveError(_("a hand has at most {limit:,} turns", limit=MAX_TURNS))
        self.turns.append(Turn(line.number, seat, moves))


def starts_with_move(text: str) -> bool:
    return bool(_MOVE_START.match(_plain(text)))


def _plain(text: str) -> str:
    return " ".join(text.lower().split())


def _tiles(text: str, rules: Rules) -> TileSet:
    if text in ("none", "-"):
        return 0
    tiles = position = 0
    while position < len(text):
        found = _HELD.match(text, position)
        if not found:
            raise InvalidMoveError(
                _("cannot read {text} as tiles, like 6-3 5-0", text=quote(text[position:]))
            )
        held = tile(*_halves(found, rules))
        if tiles & held.bit:
            raise InvalidMoveError(_("{tile} is listed twice", tile=held))
        tiles |= held.bit
        position = found.end()
    return tiles


def read_move(text: str, rules: Rules) -> Lay | Draw | Call:
    """Read one move, written in lower case, or raise `InvalidMoveError`."""
    if found := _LAY.fullmatch(text):
        end = found[5] and found[5].replace(" ", "")
        return Lay(*_halves(found, rules), end.upper() if end and end.isalpha() else end)
    if found := _DRAW.fullmatch(text):
        return Draw(tile(*_halves(found, rules)))
    if text in _CALLS:
        return _CALLS[text]
    if text == "draw":
        raise InvalidMoveError(_('"draw" needs the tile drawn, as in "draw 5-0"'))
    fault = _("cannot read {text}", text=quote(text)) if text else _("a move is missing")
    raise InvalidMoveError(
        _(
            "{fault}: write moves like 6-3, 6-3@L, draw 5-0, pass or forfeit, with commas between",
            fault=fault,
        )
    )


def _halves(found: re.Match[str], rules: Rules) -> tuple[int, int]:
    first, second = int(found[1] or found[3]), int(found[2] or found[4])
    facts = {"first": first, "second": second, "set": rules.set}
    if found[3] and rules.set > 9:
        message = _(
            'with the double-{set} set, "{first}{second}" needs a dash between its halves', **facts
        )
        raise InvalidMoveError(message)
    if max(first, second) > rules.set:
        raise InvalidMoveError(_("there is no {first}-{second} in the double-{set} set", **facts))
    return first, second


def tile_of(move: Lay | Draw | Call) -> Tile | None:
    if isinstance(move, Lay):
        return tile(move.first, move.second)
    return move.tile if isinstance(move, Draw) else None
