"""Who won a duel, by how much, and how sure that is."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt

from engine.arena.duel import Duel, Outcome
from engine.tiles import full_set, pips

# Student's t at 97.5% for 1 to 4 degrees of freedom. SciPy takes longer to load than most duels.
_T_SMALL = (12.706, 4.303, 3.182, 2.776)
_Z = 1.959964


@dataclass
class BotReport:
    name: str
    wins: int = 0
    points_per_hand: float = 0.0
    """Its points less the mean of the other sides'. `low` and `high` are the 95% interval."""
    low: float = 0.0
    high: float = 0.0
    forfeits: int = 0
    fault: str | None = None
    """The reason for its first forfeit."""
    cpu_seconds: float = 0.0


@dataclass(frozen=True)
class Report:
    game: str
    matches: int
    hands: int
    decisions: int
    bots: list[BotReport]


def summarise(duel: Duel, outcomes: Iterable[Outcome]) -> Report:
    """Total a duel. Matches on one deal share their luck, so each deal is one observation."""
    bots = [BotReport(bot.name) for bot in duel.bots]
    hands = Counter[int]()
    margins: list[dict[int, float]] = [{} for _ in bots]
    matches = decisions = 0
    for outcome in outcomes:
        matches += 1
        decisions += outcome.decisions
        hands[outcome.deal] += outcome.hands
        for index, (bot, margin) in enumerate(zip(bots, margins, strict=True)):
            own = outcome.scores[index]
            others = (sum(outcome.scores) - own) / (len(bots) - 1)
            margin[outcome.deal] = margin.get(outcome.deal, 0) + own - others
            bot.wins += outcome.winner == index
            bot.cpu_seconds += outcome.cpu_seconds[index]
            if (fault := outcome.faults[index]) is not None:
                bot.forfeits += 1
                bot.fault = bot.fault or fault
    most = pips(full_set(duel.rules.set))  # No game gives more for a hand.
    for bot, margin in zip(bots, margins, strict=True):
        mean = bot.points_per_hand = sum(margin.values()) / hands.total()
        bot.low, bot.high = -most, most
        if (deals := len(hands)) > 1:
            # The standard error of a ratio: deals differ in how many hands they took.
            squares = sum((margin[deal] - mean * hands[deal]) ** 2 for deal in hands)
            error = _t_quantile(deals - 1) * sqrt(squares * deals / (deals - 1)) / hands.total()
            bot.low, bot.high = max(mean - error, -most), min(mean + error, most)
    return Report(duel.rules.game, matches, hands.total(), decisions, bots)


def _t_quantile(freedom: int) -> float:
    """Beyond the table, the Cornish-Fisher expansion is within 0.1%."""
    if freedom <= len(_T_SMALL):
        return _T_SMALL[freedom - 1]
    return (
        _Z
        + (_Z**3 + _Z) / (4 * freedom)
        + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * freedom**2)
        + (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / (384 * freedom**3)
    )
