"""Measures what results say about the gaps in strength between sides. A gap is in log-odds."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from analytics.ratings.matches import Floats, Ints, Matches

_LARGEST_MARGIN = 6  # Times a typical one, so that one mistyped score cannot make a champion.
_MOST_DRAWS = 0.5
_STRAY_DRAWS = 5  # So few do not show that draws are common.


@dataclass(frozen=True)
class MarginModel:
    """A winner who is `gap` stronger wins by exp(level + slope * gap) times the usual margin.

    The variance is `noise` times that. Who wins is modelled apart from by how much, so that a
    gap stays the log-odds of winning whatever the margins are like.
    """

    level: float
    slope: float
    noise: float


WINS_ONLY = MarginModel(level=0, slope=0, noise=1)


@dataclass(frozen=True)
class Evidence:
    """Holds the outcomes in the order of the contrasts: two-sided matches, then larger tables.

    `won` and `lost` count the first side's games, a draw being half of each. `margins` belong to
    the rows `with_margin`. `tables` has the sides' places, in an array for each size of table.
    `at_home` is 1 for a contrast whose first side is at home, -1 if its second is, and otherwise 0.
    """

    won: Floats
    lost: Floats
    with_margin: Ints
    margins: Floats
    tables: list[Ints]
    at_home: Floats
    has_partners: bool

    def derivatives(self, gaps: Floats, margin: MarginModel) -> tuple[Floats, Floats]:
        """Return the log-likelihood's slope and curvature (the information) for each gap."""
        row = len(self.won)
        chance = expit(gaps[:row])
        games = self.won + self.lost
        pull, information = self.won - games * chance, games * chance * (1 - chance)
        if margin.slope:
            expected = np.exp(margin.level + margin.slope * gaps[self.with_margin])
            pull[self.with_margin] += margin.slope * (self.margins - expected) / margin.noise
            information[self.with_margin] += margin.slope**2 * expected / margin.noise
        parts = [(pull, information)]
        for places in self.tables:
            rows = places.size * (places.shape[1] - 1) // 2
            parts.append(_plackett_luce(gaps[row : row + rows].reshape(len(places), -1), places))
            row += rows
        pulls, informations = zip(*parts, strict=True)
        return np.concatenate(pulls), np.concatenate(informations)


def evidence_of(matches: Matches) -> Evidence:
    first, second = matches.sides(2).T
    won, lost = matches.games[first], matches.games[second]
    drawn = matches.are_level(first, second)
    is_one_game = won == 0
    won, lost = np.where(is_one_game, (1 - drawn / 2, drawn / 2), (won, lost))
    margins = matches.score[first] - matches.score[second]
    with_margin = np.flatnonzero((won == 1) & (lost == 0) & (margins > 0))
    # Outcomes vary less where draws are common, so each says more than a tossed coin would.
    share = (drawn[is_one_game].sum() - _STRAY_DRAWS) / max(is_one_game.sum(), 1)
    weight = np.where(is_one_game, 1 / (1 - np.clip(share, 0, _MOST_DRAWS)), 1)
    at_home = np.zeros((matches.size * (matches.size - 1) // 2).sum())
    at_home[: len(first)] = matches.at_home[first] - matches.at_home[second]
    return Evidence(
        won=weight * won,
        lost=weight * lost,
        with_margin=with_margin,
        margins=_relative(margins[with_margin], matches.target[with_margin]),
        tables=[_places(matches, size) for size in np.unique(matches.size) if size > 2],
        at_home=at_home,
        has_partners=matches.lineups.nnz > len(matches.score),
    )


def _relative(margins: Floats, targets: Floats) -> Floats:
    """Divide each margin by the mean margin of the matches with the same target."""
    relative = np.empty_like(margins)
    for target in np.unique(targets):
        alike = margins[targets == target]
        alike = np.minimum(alike, _LARGEST_MARGIN * np.quantile(alike, 0.6, method="lower"))
        relative[targets == target] = alike / alike.mean()
    return relative


def _places(matches: Matches, size: int) -> Ints:
    sides = matches.sides(size)
    behind = ~matches.are_level(sides[:, :-1], sides[:, 1:])
    return np.pad(behind, ((0, 0), (1, 0))).cumsum(axis=1)


def _plackett_luce(gaps: Floats, places: Ints) -> tuple[Floats, Floats]:
    """Treat a table as a contest for first place, another among the rest for second, and so on."""
    size = places.shape[1]
    better, worse = np.triu_indices(size, 1)
    # The first size - 1 contrasts set the winner against each of the others.
    worth = np.exp(np.c_[np.zeros(len(gaps)), -gaps[:, : size - 1]])
    surprise = np.zeros_like(worth)
    information = np.zeros_like(gaps)
    for contest in range(size - 1):
        place = places[:, [contest]]
        # Sides that share the last place may just not have been told apart.
        held = (place < places[:, -1:]) | (contest == 0)
        chance = worth * (places >= place)
        chance /= chance.sum(axis=1, keepdims=True)
        takers = places == place
        surprise += held * (takers / takers.sum(axis=1, keepdims=True) - chance)
        information += held * chance[:, better] * chance[:, worse]
    pull = np.zeros_like(gaps)
    pull[:, : size - 1] = -surprise[:, 1:]
    return pull.ravel(), information.ravel()
