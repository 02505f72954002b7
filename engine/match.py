"""A match: its hands, its scores and its winner."""

from analytics.translation import _
from engine.deal import Deal
from engine.errors import DominoError
from engine.hand import End, Hand
from engine.match_rules import Rules

MAX_HANDS = 10_000
"""A match ends after this many hands whatever the score, and the side ahead wins."""


class RefereedMatch:
    """A match whose deals are given to it, as those of a record are."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.hands: list[Hand] = []
        self.forfeiter: int | None = None

    @property
    def scores(self) -> list[int]:
        """Each side's score, with the points of a hand in progress."""
        return self.hands[-1].scores.copy() if self.hands else [0] * len(self.rules.sides)

    @property
    def over(self) -> bool:
        if self.forfeiter is not None:
            return True
        if not self.hands or self.hands[-1].end is End.UNFINISHED:
            return False
        return self.rules.variant.ends_match(self.hands[-1]) or len(self.hands) >= MAX_HANDS

    @property
    def side_ahead(self) -> int | None:
        """The side with the best score, or None for a tie. After a forfeit, the best other side."""
        scores, best_score = self.scores, self.rules.variant.best_score
        if self.forfeiter is None:
            best = best_score(scores)
            return scores.index(best) if scores.count(best) == 1 else None
        others = dict(enumerate(scores))
        del others[self.rules.side_of(self.forfeiter)]
        return next(side for side in others if others[side] == best_score(others.values()))

    @property
    def winner(self) -> int | None:
        return self.side_ahead if self.over else None

    def check_next_hand(self) -> None:
        """Raise `DominoError` unless another hand may be dealt."""
        number = len(self.hands)
        if self.forfeiter is not None:
            raise DominoError(_("no hand may follow a forfeit"))
        if number >= MAX_HANDS:
            raise DominoError(_("a match has at most {limit:,} hands", limit=MAX_HANDS))
        if self.over:
            raise DominoError(_("the match was already won in hand {number}", number=number))
        if self.hands and self.hands[-1].end is End.UNFINISHED:
            message = _("hand {number} is unfinished, so no hand may follow", number=number)
            if not self.hands[-1].deal.complete:
                message = _(
                    'hand {number} is unfinished (it has no "holds" or "left" lines), so no hand '
                    "may follow",
                    number=number,
                )
            raise DominoError(message)

    def start_hand(self, deal: Deal, volunteer: int | None = None) -> Hand:
        """Begin a hand that `check_next_hand` allows. `volunteer` leads, if the rules let it."""
        rules, previous = self.rules, self.hands[-1] if self.hands else None
        hand = Hand(rules, deal, rules.variant.leader(rules, previous, volunteer), previous)
        self.hands.append(hand)
        return hand

    def forfeit(self, seat: int) -> None:
        """End the match against `seat`, in or out of turn. The scores stand."""
        if self.over:
            raise DominoError(_("forfeited after the match was over"))
        self.forfeiter = seat
        if self.hands and self.hands[-1].end is End.UNFINISHED:
            self.hands[-1].forfeit()

    def __repr__(self) -> str:
        scores = "-".join(map(str, self.scores))
        return f"{self.rules.game}, {scores}. {self.hands[-1] if self.hands else 'No hand yet'}"
