"""Turns results into arrays, in an order that does not depend on the order of the rows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from analytics.results import MatchResult, Outcome

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

UNDATED = 0


@dataclass(frozen=True)
class Matches:
    """Holds played matches, those with fewest sides first, each with its best side first.

    `size`, `day` and `target` have an entry for each match. `games`, `score` (as `Wins.merit`),
    `at_home` (1 or 0) and `lineups` have a row for each side. A lineup gives each of the side's
    players an equal share.
    """

    players: list[str]
    size: Ints
    day: Ints
    target: Floats
    games: Floats
    score: Floats
    at_home: Floats
    lineups: sparse.csr_array

    def sides(self, size: int) -> Ints:
        """Return the indexes of the sides in matches of this size, with one match in each row."""
        return np.flatnonzero(self.size.repeat(self.size) == size).reshape(-1, size)

    def are_level(self, sides: Ints, others: Ints) -> NDArray[np.bool_]:
        same_games = self.games[sides] == self.games[others]
        return np.asarray(same_games & (self.score[sides] == self.score[others]))

    def signatures(self) -> Floats:
        """Return an arbitrary number for each side, which is the same for the same players."""
        return np.asarray(self.lineups @ np.random.default_rng(0).random(len(self.players)))

    def where(self, wanted: NDArray[np.bool_]) -> "Matches":
        return self._take(np.flatnonzero(wanted), np.flatnonzero(wanted.repeat(self.size)))

    def _take(self, matches: Ints, sides: Ints) -> "Matches":
        of_matches = self.size[matches], self.day[matches], self.target[matches]
        of_sides = self.games[sides], self.score[sides], self.at_home[sides], self.lineups[sides]
        return Matches(self.players, *of_matches, *of_sides)

    def _in_order(self) -> "Matches":
        match = np.arange(len(self.size)).repeat(self.size)
        signatures = self.signatures()
        by_place = np.lexsort((signatures, -self.score, -self.games, match))
        # The order itself does not matter, but it must depend only on the matches' contents.
        contents = np.sin(signatures * (2 + np.sin(self.score) + np.sin(self.games) / np.e))
        hosts = np.bincount(match, signatures * self.at_home)
        order = np.lexsort(
            (hosts, np.bincount(match, contents[by_place]), self.target, self.day, self.size)
        )
        return self._take(order, by_place[order.argsort()[match].argsort(kind="stable")])


def matches_of(results: Sequence[MatchResult]) -> Matches:
    """Convert the results, leaving out byes and sides that forfeited."""
    sides, scores, at_home, size, day, target = [], [], [], [], [], []
    for result in results:
        if len(stayed := result.stayed) > 1:
            sides += stayed
            # Sides that won as many games have drawn, whatever their points add up to.
            is_drawn = stayed[0].games is not None and Outcome.DRAWN in result.outcomes()
            scores += [0 if is_drawn else result.wins.merit(side.score) for side in stayed]
            at_home += [result.has_home_side, *[False] * (len(stayed) - 1)]
            size.append(len(stayed))
            day.append(result.day.toordinal() if result.day else UNDATED)
            target.append(result.target or 0)
    seated = [player for side in sides for player in side.players]
    players = sorted(set(seated))
    number = {player: index for index, player in enumerate(players)}
    seats = np.array([len(side.players) for side in sides], int)
    lineups = sparse.csr_array(
        ((1 / seats).repeat(seats), [number[p] for p in seated], np.r_[0, seats.cumsum()]),
        shape=(len(sides), len(players)),
    )
    lineups.sum_duplicates()
    return Matches(
        players=players,
        size=np.array(size, int),
        day=np.array(day, int),
        target=np.array(target, float),
        games=np.array([side.games or 0 for side in sides], float),
        score=np.array(scores, float),
        at_home=np.array(at_home, float),
        lineups=lineups,
    )._in_order()
