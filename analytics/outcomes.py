"""From a result's plain numbers to its sides, and to who won."""

from collections.abc import Sequence

from analytics.results import Outcome, Result, Side

Scores = Sequence[int]


def totals(rows: Sequence[Scores]) -> list[int]:
    return [sum(column) for column in zip(*rows, strict=True)]


def games_won(games: Sequence[Scores]) -> list[int]:
    """By side. A game whose top score is shared is nobody's."""
    return totals(
        [[score == max(game) and game.count(score) == 1 for score in game] for game in games]
    )


def sides(
    players: Sequence[tuple[str, ...]], scores: Scores, games: Sequence[Scores], forfeits: Scores
) -> tuple[Side, ...]:
    won = games_won(games)
    return tuple(
        Side(side, scores[index], won[index] if won else None, index in forfeits)
        for index, side in enumerate(players)
    )


def winner(scores: Scores, games: Sequence[Scores], forfeits: Scores) -> int | None:
    each = Result(sides([()] * len(scores), scores, games, forfeits)).outcomes()
    return each.index(Outcome.WON) if Outcome.WON in each else None
