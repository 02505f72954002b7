"""A match: hands until a side has the target."""

from collections.abc import Sequence
from operator import add

from engine.deal import Deal
from engine.errors import DominoError
from engine.hand import End, Hand
from engine.rules import Rules
from engine.translation import _

MAX_HANDS = 10_000
"""A match ends after this many hands whatever the score, and the side ahead wins."""


class Match:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.hands: list[Hand] = []
        self.forfeiter: int | None = None

    @property
    def scores(self) -> list[int]:
        """Each side's score, with the points of a hand in progress."""
        if not self.hands:
            return [0] * len(self.rules.sides)
        hand = self.hands[-1]
        return list(map(add, hand.scores_before, hand.points))

    @property
    def over(self) -> bool:
        if self.forfeiter is not None:
            return True
        if not self.hands or self.hands[-1].end is End.UNFINISHED:
            return False
        return max(self.scores) >= self.rules.target or len(self.hands) >= MAX_HANDS

    @property
    def winner(self) -> int | None:
        """The winning side, once there is one."""
        if self.forfeiter is None:
            return side_ahead(self.scores) if self.over else None
        scores, gone = self.scores, self.rules.side_of(self.forfeiter)
        return max((side for side in range(len(scores)) if side != gone), key=scores.__getitem__)

    def check_next_hand(self) -> None:
        """Raise `DominoError` unless another hand may be dealt."""
        if self.forfeiter is not None:
            raise DominoError(_("no hand may follow a forfeit"))
        if len(self.hands) >= MAX_HANDS:
            raise DominoError(_("a match has at most {limit:,} hands", limit=MAX_HANDS))
        if self.over:
            raise DominoError(
                _("the match was already won in hand {number}", number=len(self.hands))
            )
        if self.hands and self.hands[-1].end is End.UNFINISHED:
            number = len(self.hands)
            if self.hands[-1].deal.complete:
                raise DominoError(
                    _("hand {number} is unfinished, so no hand may follow", number=number)
                )
            raise DominoError(
                _(
                    'hand {number} is unfinished (it has no "holds" or "left" lines), so no hand '
                    "may follow",
                    number=number,
                )
            )

    def start_hand(self, deal: Deal, volunteer: int | None = None) -> Hand:
        """Begin the next hand. A `volunteer` leads it if the rules let anyone."""
        self.check_next_hand()
        lead, leader = self.rules.lead, None
        if lead == "any" and volunteer is not None:
            leader = volunteer
        elif lead in ("any", "rotate") and self.hands:
            leader = (self.hands[-1].leader + 1) % self.rules.players
        elif lead == "any":
            leader = 0
        self.hands.append(Hand(self.rules, deal, leader, self.scores))
        return self.hands[-1]

    def forfeit(self, seat: int) -> None:
        """End the match against `seat`, in or out of turn. The scores stand."""
        if self.over:
            raise DominoError(_("forfeited after the match was over"))
        self.forfeiter = seat
        if self.hands and self.hands[-1].end is End.UNFINISHED:
            self.hands[-1].forfeit()


def side_ahead(scores: Sequence[int]) -> int | None:
    """The side with the highest score, unless that is tied."""
    return scores.index(max(scores)) if scores.count(max(scores)) == 1 else None
