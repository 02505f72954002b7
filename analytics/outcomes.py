"""Finds the sides and the winner from the plain numbers of a stored result."""

from collections.abc import Sequence

from analytics.results import MatchResult, Outcome, Side, Wins

Scores = Sequence[int]


def totals(rows: Sequence[Scores]) -> list[int]:
    return [sum(column) for column in zip(*rows, strict=True)]


def games_won(games: Sequence[Scores], wins: Wins) -> list[int]:
    """Count the games that each side won. Nobody wins a game whose best score is shared."""
    winners = [wins.leader(game) for game in games]
    return [winners.count(side) for side in range(len(games[0]))] if games else []


def sides(
    players: Sequence[tuple[str, ...]],
    scores: Scores,
    games: Sequence[Scores],
    forfeits: Scores,
    wins: Wins,
) -> tuple[Side, ...]:
    won = games_won(games, wins)
    return tuple(
        Side(side, scores[index], won[index] if won else None, index in forfeits)
        for index, side in enumerate(players)
    )


def winner(scores: Scores, games: Sequence[Scores], forfeits: Scores, wins: Wins) -> int | None:
    nameless = sides([()] * len(scores), scores, games, forfeits, wins)
    outcomes = MatchResult(nameless, wins=wins).outcomes()
    return outcomes.index(Outcome.WON) if Outcome.WON in outcomes else None
