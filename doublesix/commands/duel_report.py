"""A duel's result in words."""

from doublesix.commands.columns import aligned
from engine.arena.report import DuelReport

_SETTLED = {
    "better": "Settled: {} is better than {}.",
    "worse": "Settled: {} is worse than {}.",
    "level": "Level: no difference was found between {} and {}.",
}


def as_text(report: DuelReport, seed: int, verdict: str | None = None) -> str:
    """`verdict` is that of the sequential test, if the duel was played until it gave one."""
    rows = [("bot", "wins", "points/hand", "95% interval", "forfeits", "CPU s")]
    for bot in report.bots:
        interval = "-" if bot.low is None else f"{bot.low:+.1f} to {bot.high:+.1f}"
        points = f"{bot.points_per_hand:+.1f}", interval
        rows.append(
            (bot.name, f"{bot.wins:,}", *points, f"{bot.forfeits:,}", f"{bot.cpu_seconds:.2f}")
        )
    matches = "1 match" if report.matches == 1 else f"{report.matches:,} matches"
    hands = "1 hand" if report.hands == 1 else f"{report.hands:,} hands"
    lines = [f"{report.game}: {matches}, {hands}, seed {seed}", "", aligned(rows, "<>>>>>")]
    for bot in report.bots:
        if bot.fault:
            count = f"{bot.forfeits:,} of {report.matches:,}"
            lines += ["", f"{bot.name} forfeited {count}. The first time, it {bot.fault}"]
    if verdict in _SETTLED:
        ending = _SETTLED[verdict].format(*(bot.name for bot in report.bots))
    else:
        ending = _verdict(report)
    return "\n".join([*lines, "", ending])


def _verdict(report: DuelReport) -> str:
    if any(bot.forfeits for bot in report.bots):
        return "Not settled: a forfeit cuts a match short, so the points do not compare the bots."
    best, second, *_ = sorted(report.bots, key=lambda bot: -bot.points_per_hand)
    if best.points_per_hand == second.points_per_hand:
        return f"Not settled: {best.name} and {second.name} are level."
    lead = f"{best.name} is ahead by {best.points_per_hand:.1f} points a hand"
    # With three sides or more, being above the mean does not make a bot the best.
    highs = [bot.high for bot in report.bots if bot is not best and bot.high is not None]
    if best.low is not None and best.low > max([0, *highs]):
        return f"{lead}. That is settled: it is more than luck."
    return f"Not settled: {lead}, but luck could explain that. Play more."
