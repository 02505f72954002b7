"""Who won a duel, by how much, and how sure that is."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt

from engine.arena.duel import Duel, DuelMatch
from engine.tiles import full_set, pips

# Student's t at 97.5% for 1 to 4 degrees of freedom. SciPy takes longer to load than most duels.
_T_SMALL = (12.706, 4.303, 3.182, 2.776)
_Z = 1.959964


@dataclass
class BotReport:
    name: str
    wins: int = 0
    points_per_hand: float = 0.0
    """Its points less the mean of the other sides', or the reverse where the lowest score wins,
    so that more is better. `low` and `high` are the 95% interval, which one deal does not give."""
    low: float | None = None
    high: float | None = None
    forfeits: int = 0
    fault: str | None = None
    """The reason for its first forfeit."""
    cpu_seconds: float = 0.0


@dataclass(frozen=True)
class DuelReport:
    game: str
    matches: int
    hands: int
    decisions: int
    bots: list[BotReport]


def summarise(duel: Duel, outcomes: Iterable[DuelMatch]) -> DuelReport:
    """Add up a duel's matches, in order. Each deal is one observation, since it shares luck."""
    bots = [BotReport(bot.name) for bot in duel.bots]
    hands: list[int] = []
    points: list[list[int]] = []  # For each deal, each bot's points.
    matches = decisions = 0
    for deal, played, asked, winner, scores, cpu_seconds, faults, _logs, _record in outcomes:
        matches += 1
        decisions += asked
        if deal == len(hands):
            hands.append(0)
            points.append([0] * len(bots))
        hands[deal] += played
        if winner is not None:
            bots[winner].wins += 1
        for index, bot in enumerate(bots):
            points[deal][index] += scores[index]
            bot.cpu_seconds += cpu_seconds[index]
            if faults[index] is not None:
                bot.forfeits += 1
                bot.fault = bot.fault or faults[index]
    game = duel.rules.variant
    usual_most = max(pips(full_set(duel.rules.set)), game.most_points(duel.rules.settings))
    for index, bot in enumerate(bots):
        margins = [game.margin(row, index) for row in points]
        mean = bot.points_per_hand = sum(margins) / sum(hands)
        if (deals := len(hands)) > 1:
            # The standard error of a ratio, because deals differ in how many hands they took.
            squares = sum([(each - mean * n) ** 2 for each, n in zip(margins, hands, strict=True)])
            error = _t_quantile(deals - 1) * sqrt(squares * deals / (deals - 1)) / sum(hands)
            # The interval stops at the most that a hand gives, which points made in play may raise.
            most = max(usual_most, *(abs(each) / n for each, n in zip(margins, hands, strict=True)))
            bot.low, bot.high = max(mean - error, -most), min(mean + error, most)
    return DuelReport(duel.rules.game, matches, sum(hands), decisions, bots)


def _t_quantile(freedom: int) -> float:
    """Return Student's t at 97.5%. Beyond the table, Cornish-Fisher is right to 0.1%."""
    if freedom <= len(_T_SMALL):
        return _T_SMALL[freedom - 1]
    return (
        _Z
        + (_Z**3 + _Z) / (4 * freedom)
        + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * freedom**2)
        + (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / (384 * freedom**3)
    )
