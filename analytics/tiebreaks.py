"""Lists the keys that standings can be ordered by. To add a key, add a row to `TIEBREAKS`."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from analytics.translation import _


class Totals(NamedTuple):
    """Holds an entrant's sums over some matches, or an array of each sum for many entrants.

    `scored` and `conceded` are plain sums. The four fields after them are sums of `Wins.merit`,
    so they are negated for a match that the lowest score wins. `won` includes `byes`, and so does
    `unopposed`, which also counts the matches that another side's forfeit left unplayed.

    The last two fields are no sums, and are the same for everyone in a table. They are the most
    that one match could add to `scored` and to `conceded`, where adding to it is bad, or else 0.
    """

    won: Any = 0
    drawn: Any = 0
    lost: Any = 0
    byes: Any = 0
    unopposed: Any = 0
    scored: Any = 0
    conceded: Any = 0
    merit_scored: Any = 0
    merit_conceded: Any = 0
    difference: Any = 0
    effectiveness: Any = 0
    points: Any = 0
    worst_scored: Any = 0
    worst_conceded: Any = 0

    @property
    def played(self) -> Any:
        return self.won + self.drawn + self.lost


class Tiebreak(NamedTuple):
    """Describes one key. A larger `value` ranks higher, unless `ranks_by` gives another number."""

    labels: Callable[[], tuple[str, str]]  # A column's heading, and the full name.
    value: Callable[[Totals], Any]
    ranks_by: Callable[[Totals], Any] | None = None
    # Whose totals it reads: the entrant's, the opponents', or those of the matches within a tie.
    reads: Literal["own", "opponents", "tie"] = "own"
    style: Literal["plain", "signed", "percent"] = "plain"
    # The score that a missed match ranks as, or 0 in a table where it simply adds nothing.
    missed: Callable[[Totals], Any] | None = None

    @property
    def adds_up(self) -> bool:
        """Say whether a result changes the key only for those who played in it."""
        return self.reads == "own"

    def merit(self, totals: Totals) -> Any:
        return (self.ranks_by or self.value)(totals)


def ratio(part: Any, whole: Any) -> Any:
    """Divide numbers exactly, or arrays. A `whole` of zero counts as one."""
    return Fraction(part, whole or 1) if isinstance(whole, int) else part / whole.clip(1)


def _with_missed_matches(totals: Totals, merit: Any, worst: Any) -> Any:
    """Rank by a sum that may be better when smaller, so that not playing never helps.

    Each match earns what it saved against the `worst` score, so a missed match counts as the worst.
    An unopposed match counts as the mean of the entrant's others. With no others it saves one
    point, which puts it above a forfeit. A `worst` of 0 changes nothing.
    """
    unopposed = totals.unopposed * (worst > 0)
    opposed = totals.played - unopposed
    saved = merit + opposed * worst
    return saved + ratio(unopposed * saved, opposed) + unopposed * (opposed == 0)


def _conceded(totals: Totals) -> Any:
    """Rank by the points conceded. Until the table has a score, coming beats a forfeit."""
    has_no_scores = totals.worst_scored + totals.worst_conceded == 0
    merit = _with_missed_matches(totals, -totals.merit_conceded, totals.worst_conceded)
    return merit + totals.unopposed * has_no_scores


def _worst_deficit(totals: Totals) -> Any:
    """Return the most that a match could be lost by, if the lowest score wins them all, or 0."""
    return totals.worst_scored * (totals.worst_conceded == 0)


def _lead(totals: Totals, lead: Any) -> Any:
    """Rank by a sum of leads. Where the lowest score wins, a missed match counts as a forfeit."""
    worst = _worst_deficit(totals)
    # A team's walkover shows the score that was awarded, but ranks as any other forfeit does.
    unshown = totals.merit_scored - totals.merit_conceded - totals.difference
    return _with_missed_matches(totals, lead + unshown * (worst > 0), worst)


TIEBREAKS = {
    "points": Tiebreak(lambda: (_("Pts"), _("League points")), lambda t: t.points),
    "difference": Tiebreak(
        lambda: ("+/−", _("Difference")),
        lambda t: t.difference,
        ranks_by=lambda t: _lead(t, t.difference),
        style="signed",
        missed=_worst_deficit,
    ),
    "for": Tiebreak(
        lambda: (_("For"), _("Points scored")),
        lambda t: t.scored,
        ranks_by=lambda t: _with_missed_matches(t, t.merit_scored, t.worst_scored),
        missed=lambda t: t.worst_scored,
    ),
    "against": Tiebreak(
        lambda: (_("Against"), _("Points conceded")),
        lambda t: t.conceded,
        ranks_by=_conceded,
        missed=lambda t: t.worst_conceded,
    ),
    "wins": Tiebreak(lambda: (_("Wins"), _("Wins")), lambda t: t.won),
    "win-rate": Tiebreak(
        lambda: (_("Rate"), _("Share of matches won")),
        lambda t: ratio(t.won - t.byes, t.played - t.byes),
        style="percent",
    ),
    "buchholz": Tiebreak(
        lambda: (_("Buch."), _("Buchholz")), lambda t: t.points, reads="opponents"
    ),
    "head-to-head": Tiebreak(
        lambda: (_("H2H"), _("Head to head")),
        lambda t: t.points,
        ranks_by=lambda t: (t.points, _lead(t, t.difference)),
        reads="tie",
    ),
    "effectiveness": Tiebreak(
        lambda: (_("Eff."), _("Effectiveness")),
        lambda t: t.effectiveness,
        ranks_by=lambda t: _lead(t, t.effectiveness),
        style="signed",
        missed=_worst_deficit,
    ),
}


def style_of(column: str) -> str:
    """Return how the numbers in any column of the standings are written."""
    return TIEBREAKS[column].style if column in TIEBREAKS else "plain"
