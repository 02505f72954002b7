"""A match that is recorded tap by tap. The referee checks and scores each hand as it ends.

A tap is a move, as `6-3@L`, `draw`, `pass` or `stop`, or else `lead B`, `blocked`, `left B 6-3`,
`next`, `swap B D` or `forfeit B`.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from analytics.translation import _
from engine.errors import IllegalMoveError, RecordError
from engine.match import RefereedMatch
from engine.match_rules import SEATS, Rules
from engine.moves import Draw, Move, Play
from engine.onlooker.hand import WatchedHand
from engine.records import Record, write_record
from engine.records.notation import WrittenHand
from engine.records.referee import referee
from engine.records.text import RecordLine
from engine.tiles import TILES

Stage = Literal["leader", "play", "left", "fault", "scored", "over"]

_TILES = {
    f"{a}-{b}": each for each in TILES for a, b in [(each.high, each.low), (each.low, each.high)]
}


class Fault(NamedTuple):
    """Why the referee refused a hand. `tap` began the turn at fault, or called the block."""

    tap: int
    message: str
    seat: int


class Onlooker:
    """`games` has a record for each game so far of a match that is the best of `best_of`."""

    watched: WatchedHand | None
    """The hand in progress, once its leader is known."""
    hand_start: int
    """How many taps came before that hand."""
    fault: Fault | None

    def __init__(self, rules: Rules, players: Sequence[str], best_of: int = 1) -> None:
        self.rules = rules
        self.best_of = best_of
        self.games = [Record(list(players), RefereedMatch(rules))]
        self.count = 0
        """How many taps have been taken."""
        self._written: list[list[str]] = [[]]
        self._begin_hand()

    @property
    def game(self) -> Record:
        return self.games[-1]

    @property
    def stage(self) -> Stage:
        if self._is_scored:
            return "over" if self._is_over() else "scored"
        if self.fault:
            return "fault"
        if self.watched is None:
            return "leader"
        return "left" if self.watched.is_played_out else "play"

    def leaders(self) -> list[int]:
        """List the seats that may lead the hand."""
        previous = next(reversed(self.game.match.hands), None)
        seats, leader = range(self.rules.players), self.rules.variant.leader
        return [seat for seat in seats if leader(self.rules, previous, seat) in (seat, None)]

    def swaps(self) -> list[tuple[int, int]]:
        """List the pairs of seats that may change places, to put the players in order of play."""
        if self.count != self.hand_start or self.games[0].match.hands or self.rules.players == 2:
            return []
        return [(1, 3)] if self.rules.teams else [(s - 1, s) for s in range(1, self.rules.players)]

    def tap(self, text: str) -> None:
        """Take a tap, or raise `IllegalMoveError` and change nothing."""
        seats = {letter: seat for seat, letter in enumerate(SEATS[: self.rules.players])}
        watched = self.watched
        match [self.stage, *text.split(" ")]:
            case [_, "swap", a, b] if (seats.get(a), seats.get(b)) in self.swaps():
                players = list(self.game.players)
                players[seats[a]], players[seats[b]] = players[seats[b]], players[seats[a]]
                self.games = [Record(players, self.game.match)]
                self.hand_start += 1
            case ["leader" | "play", "forfeit", a] if a in seats and self.count == self.hand_start:
                self.watched = None
                self._referee([RecordLine(self.count, f"{a}: forfeit")])
            case ["leader", "lead", a] if seats.get(a) in self.leaders():
                self._watch(seats[a])
            case ["play", "blocked"] if watched and watched.may_be_blocked:
                watched.is_blocked = True
                self._last_move = self.count
            case ["play", word] if watched and (move := _find_move(watched, word)):
                watched.play(move, self.count)
                self._last_move = self.count
            case ["left", "left", a, name] if (
                watched
                and a in seats
                and name in _TILES
                and watched.owed(seats[a])
                and _TILES[name].bit & watched.unlaid - sum(watched.listed)
            ):
                watched.listed[seats[a]] |= _TILES[name].bit
            case ["scored", "next"]:
                if self.game.match.over:
                    self.games.append(Record(self.game.players, RefereedMatch(self.rules)))
                    self._written.append([])
                self.count += 1
                return self._begin_hand()
            case _:
                raise IllegalMoveError(_("cannot {move} now", move=text[:40]))
        if watched and self.stage == "left" and not any(map(watched.owed, seats.values())):
            self._referee(watched.lines(self._last_move))
        self.count += 1

    def text(self) -> str:
        """Write the record of the hands that the referee has scored."""
        return "\n".join(
            write_record(Record(game.players, RefereedMatch(self.rules))) + "".join(hands)
            for game, hands in zip(self.games, self._written, strict=True)
            if hands
        )

    def _begin_hand(self) -> None:
        self.hand_start = self._last_move = self.count
        self.watched = self.fault = None
        self._is_scored = False
        if len(leaders := self.leaders()) == 1:
            self._watch(leaders[0])

    def _watch(self, leader: int) -> None:
        self.watched = WatchedHand(self.rules, next(reversed(self.game.match.hands), None), leader)

    def _is_over(self) -> bool:
        match = self.game.match
        if not match.over:
            return False
        wins = [game.match.winner for game in self.games].count(match.winner)
        return (
            match.forfeiter is not None
            or len(self.games) == self.best_of
            or wins > self.best_of / 2
        )

    def _referee(self, lines: list[RecordLine]) -> None:
        # A refused hand stays in the match that it was tried on, so that is a copy.
        trial = RefereedMatch(self.rules)
        trial.hands = self.game.match.hands.copy()
        names = [self.game.name_at(seat) for seat in range(self.rules.players)]
        written = WrittenHand(self.rules, self.count)
        for line in lines:
            written.read(line)
        try:
            referee(trial, written, names)
        except RecordError as error:
            self.fault = Fault(
                error.line, error.message, trial.hands[-1].turn if trial.hands else 0
            )
            return
        hand = trial.hands[-1]
        if not hand.over:
            self.fault = _why_not_blocked(trial, names, self._last_move)
            return
        self.games[-1] = Record(self.game.players, trial)
        heading = [f"\nHand {hand.number}"]
        if any(isinstance(move, Draw) for _seat, move in hand.history):
            heading.append("# The tiles drawn were not seen. They are worked out from the play.")
        self._written[-1].append("\n".join([*heading, *(line.text for line in lines), ""]))
        self._is_scored = True


def _find_move(watched: WatchedHand, word: str) -> Move | None:
    laid = _TILES.get(word.partition("@")[0])
    moves = watched.plays(laid) if laid else [watched.other_move()]
    return next((move for move in moves if str(move) == word), None)


def _why_not_blocked(match: RefereedMatch, names: Sequence[str], tap: int) -> Fault:
    hand = match.hands[-1].copy()
    while not isinstance(play := hand.legal[0], Play):  # Only passes come before a tile that fits.
        hand.play(play)
    facts = {"player": names[hand.turn], "tile": play.tile}
    message = _("The hand is not blocked: {player} can still play {tile}", **facts)
    return Fault(tap, message, hand.turn)
