"""A round robin's table, with ratings, and the result of each pair."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from analytics import ratings
from analytics.results import MatchResult, Side
from doublesix.commands.columns import aligned
from engine.arena import report as duels
from engine.arena.duel import DuelMatch, RoundRobin


@dataclass
class Standing:
    """`low` and `high` are the rating's 95% interval. `fault` explains the first forfeit."""

    name: str
    place: int = 0
    played: int = 0
    wins: int = 0
    rating: float = 0.0
    low: float = 0.0
    high: float = 0.0
    forfeits: int = 0
    fault: str | None = None


@dataclass(frozen=True)
class RoundRobinReport:
    game: str
    matches: int
    bots: list[Standing]
    pairs: list[duels.DuelReport]


def summarise(event: RoundRobin, outcomes: Iterable[DuelMatch]) -> RoundRobinReport:
    """Rank the bots by wins, and rate them as the site does. A forfeit is a loss."""
    bots = [Standing(bot.name) for bot in event.bots]
    left, pairs, results = iter(outcomes), [], []
    for number, pair in enumerate(event.pairs):
        report = duels.summarise(event.duel(number), islice(left, event.matches_a_pair))
        pairs.append(report)
        for index, side in zip(pair, report.bots, strict=True):
            bot = bots[index]
            bot.played += report.matches
            bot.wins += side.wins
            bot.forfeits += side.forfeits
            bot.fault = bot.fault or side.fault
        won, lost = (side.wins for side in report.bots)
        for scores, count in ((1, 0), won), ((0, 1), lost), ((0, 0), report.matches - won - lost):
            sides = (Side((str(index),), score) for index, score in zip(pair, scores, strict=True))
            results += [MatchResult(tuple(sides))] * count
    next(left, None)  # Lets the files of records and logs close.
    for rated in ratings.fit(results, drift=False).ratings:
        bot = bots[int(rated.player)]
        bot.rating, bot.low, bot.high = (round(x, 1) for x in (rated.rating, rated.low, rated.high))
        bot.place = 1 + sum(other.wins > bot.wins for other in bots)
    bots.sort(key=lambda bot: (bot.place, -bot.rating))
    return RoundRobinReport(event.rules.game, event.matches, bots, pairs)


def as_text(report: RoundRobinReport, seed: int) -> str:
    rows = [("place", "bot", "played", "wins", "rating", "95% interval", "forfeits")]
    for bot in report.bots:
        rating = f"{bot.rating:.0f}", f"{bot.low:.0f} to {bot.high:.0f}"
        counts = f"{bot.played:,}", f"{bot.wins:,}"
        rows.append((str(bot.place), bot.name, *counts, *rating, f"{bot.forfeits:,}"))
    parts = [
        f"{report.game}: a round robin of {len(report.bots)} bots, "
        f"{report.pairs[0].matches:,} for each pair, {report.matches:,} in all, seed {seed}",
        aligned(rows, "><>>>>>"),
        "Wins of each row against each column:",
        _cross_table(report),
    ]
    parts += [
        f"{bot.name} forfeited {bot.forfeits:,} of {bot.played:,}. The first time, it {bot.fault}"
        for bot in report.bots
        if bot.fault
    ]
    return "\n\n".join(parts)


def _cross_table(report: RoundRobinReport) -> str:
    wins = {
        (one.name, other.name): str(one.wins)
        for pair in report.pairs
        for one, other in (pair.bots, pair.bots[::-1])
    }
    names = [bot.name for bot in report.bots]
    rows = [["", "", *(str(number + 1) for number in range(len(names)))]]
    for number, name in enumerate(names, 1):
        rows.append([str(number), name, *(wins.get((name, other), "-") for other in names)])
    return aligned(rows, "><" + ">" * len(names))
