"""Trying a mistake again: the position as its player saw it, and a verdict on another move.

Nothing is searched here. The review has measured every move that there was at a mistake.
"""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from django.utils.formats import number_format
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from engine import advice
from engine.hand import Hand
from engine.match import RefereedMatch
from engine.moves import DRAW, Draw, Move, Play, move_written
from engine.records import Record
from engine.review import have_one_effect
from tournaments.errors import Invalid
from tournaments.models import RoomSeat
from tournaments.replay.chains import links_of
from tournaments.replay.ghosts import place_ghost
from tournaments.replay.marks import Stored
from tournaments.replay.words import Reader
from tournaments.rooms import playing, readers, scenes


class Answer(NamedTuple):
    is_right: bool
    verdict: str
    # These three are moves, in words.
    tried: str
    played: str
    best: str
    why: str
    """What favoured the better move over the one played."""
    why_not_tried: str


@dataclass(frozen=True)
class Exercise:
    game: Record
    """It holds one hand, which stops just before the mistake."""
    played: Move
    decision: Stored
    reader: Reader

    @classmethod
    def of(cls, seat: RoomSeat, decision: Stored) -> "Exercise":
        whole = playing.record_of(seat.room)
        hand = whole.match.hands[decision["hand"]]
        so_far = RefereedMatch(hand.rules)
        so_far.hands.append(advice.position_before(hand, decision["move"]))
        _seat, played = hand.history[decision["move"]]
        played = DRAW if isinstance(played, Draw) else played
        return cls(replace(whole, match=so_far), played, decision, readers.of(seat))

    @property
    def position(self) -> Hand:
        return self.game.match.hands[0]

    @property
    def best(self) -> Move:
        return move_written(self.decision["best"])

    def seen(self) -> scenes.Json:
        """Describe the hand so far, just as the table did for this seat."""
        position = self.position
        [hand] = scenes.hands_since(self.game, self.reader, len(position.history))
        return hand

    def choices(self) -> dict[str, str]:
        """Name each legal move, by its notation."""
        return {str(move): self._in_words(move) for move in self.position.legal}

    def better_tile(self, tables: dict[str, Any]) -> dict[str, object] | None:
        """Say where the better move's tile would lie on each table, if that move lays one."""
        if not isinstance(self.best, Play):
            return None
        instead = self.position.copy()
        instead.play(self.best)
        *laid, link = links_of(instead)
        return {name: place_ghost(link, table, len(laid)) for name, table in tables.items()}

    def answer(self, text: str) -> Answer:
        """Judge a move, such as `6-3@L`. One that is no worse than the better move is right."""
        if text not in self.choices():
            raise Invalid(
                _("“%s” was not a legal move here. Choose one of those below.") % text[:30]
            )
        tried = move_written(text)
        is_the_same = have_one_effect(self.position, tried, self.played)
        is_right, verdict = self._judge(tried, is_the_same)
        cost = _points(self.decision["cost"])
        why = _("It was better than your move in the match by %s points.") % cost
        return Answer(
            is_right=is_right,
            verdict=verdict,
            tried=self._in_words(tried),
            played=self._in_words(self.played),
            best=self._in_words(self.best),
            why=f"{why} {self._reason_against(self.played)}".strip(),
            why_not_tried="" if is_right or is_the_same else self._reason_against(tried),
        )

    def _judge(self, tried: Move, is_the_same: bool) -> tuple[bool, str]:
        if have_one_effect(self.position, tried, self.best):
            return True, _("Right: that is the better move.")
        if is_the_same:
            return False, _("That comes to the same as your move in the match.")
        if (loss := self.decision.get("losses", {}).get(str(tried))) is None:
            return False, _("The review preferred another move.")
        if loss < advice.LEAST_COST:
            return True, _("Right: that does as well as the move that the review preferred.")
        return False, _("The review preferred another move, by about %s points.") % _points(loss)

    def _reason_against(self, move: Move) -> str:
        names = [self.game.name_at(seat) for seat in range(len(self.game.players))]
        return advice.reason(self.position, move, self.best, names, is_own=True)

    def _in_words(self, move: Move) -> str:
        return capfirst(advice.in_words(self.position, move))


def _points(cost: float) -> str:
    return number_format(round(cost, 1), 1)
