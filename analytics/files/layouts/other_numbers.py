"""Tells a player's column from one of other numbers, when its heading is a word that is known.

"Mao" is a hand in Portuguese, and a name too. Only the cells show which of the two is meant.
"""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from statistics import fmean, median

from analytics.files.fixtures import DIVISION, VENUE
from analytics.files.header import Header
from analytics.files.headings import Kind, meaning
from analytics.files.scores import says_total, scores_or_none

_SUMMARY = re.compile(
    r"\b(total(es|s)?|suma?|soma|average|avg|mean|media|promedio|max|min|margin"
    r"|diff?(erenc(e|ia))?)\b"
)
_TARGET = re.compile(r"\b(target|meta|max)\b")
_DURATION = re.compile(r"\b(duration|duracion|time|hora|start|min(ute|uto)s?|mins)\b|\(min\)")
_MONEY = re.compile(r"\b(stakes?|bet|pot|apuesta|bote|won|lost)\b")
_NUMBERED = re.compile(
    r"\b(table|mesa|rank|pos|month|mes|season|temporada|winner|ganador|players|jugadores|rounds"
    r"|rondas|hands?|man?os|games?|match|partid[ao]s?|juegos?|jogos?|id|nr|num(ber|ero)?"
    rf"|{VENUE.pattern}|{DIVISION.pattern})\b"
)
_SUMMARIES: tuple[Callable[[list[int]], float], ...] = (
    sum,
    max,
    min,
    fmean,
    lambda scores: max(scores) - min(scores),
    lambda scores: max(scores) - max(sorted(scores)[:-1], default=0),
    lambda scores: sum(scores) - max(scores),
)
_MOST_COLUMNS = 60
_ROWS_BY_CHANCE = 4  # So many low scores may happen to count up.
_DAYS_IN_A_WEEK, _DAYS_IN_A_MONTH = 7, 31
_LEAST_YEAR = 1900


@dataclass(frozen=True)
class _Column:
    """Holds a column's numbers, and the players' scores in the same rows."""

    own: list[int]
    others: list[list[int]]
    is_in_front: bool
    lowest_wins: bool

    @property
    def tops(self) -> list[int]:
        return list(map(max, self.others))

    def rows_won(self) -> int:
        """Count the rows in which it has the highest number, and has it alone."""
        return sum(own > top for own, top in zip(self.own, self.tops, strict=True))

    def wins_like_a_player(self) -> bool:
        """Say whether it would win a row, with a score that a winner could have."""
        tops = self.tops
        # Where the players' best score is always the same, every row has its winner already.
        has_winners = len(tops) > 2 and len(set(tops)) == 1
        return self.rows_won() > 0 and not has_winners and min(self.own) <= 2 * max(tops)

    def is_small(self) -> bool:
        if self.lowest_wins and 0 in self.own:
            return False
        return max(self.own) <= min(median(self.tops) / 5, _DAYS_IN_A_MONTH)

    def is_huge(self) -> bool:
        """Say whether it holds numbers such as years, or a spreadsheet's days."""
        return min(self.own) >= max(_LEAST_YEAR, 3 * max(self.tops))

    def is_constant(self) -> bool:
        """Say whether it never changes, and is not the score of one who won every match."""
        if len(self.own) < 2 or len(set(self.own)) > 1 or not self.own[0]:
            return False
        is_far_off = len(self.own) > 2 and self.own[0] >= 2 * max(self.tops)
        return is_far_off or self.rows_won() < len(self.own)

    def counts(self) -> bool:
        """Say whether it numbers the rows. A number may repeat, be skipped, or start again."""
        own = self.own
        if max(own) == 1 and self.rows_won() == len(own):
            return False  # It may mark each win with a 1.
        steps = [after - before for before, after in pairwise(own) if after not in (before, 1)]
        by_one = max(steps.count(1), steps.count(-1))
        if (own[0] == 1 and set(steps) <= {1}) or (by_one > 1 and 4 * by_one >= 3 * len(steps)):
            return True
        if not (self.is_in_front and steps):
            return False
        rises = all(0 < step <= _DAYS_IN_A_WEEK for step in steps)
        return own == [own[0], own[0] + 1] or (rises and not self.wins_like_a_player())

    def is_reached(self) -> bool:
        """Say whether each row's best score is the number, or is only a last hand beyond it."""
        return all(own <= top < 1.5 * own for own, top in zip(self.own, self.tops, strict=True))

    def sums_up(self) -> bool:
        """Say whether it is worked out from the players' scores. A few rows may have a slip."""
        running = accumulate(sum(scores) for scores in self.others)
        expected = [*(map(summary, self.others) for summary in _SUMMARIES), running]
        return any(
            4 * sum(abs(a - b) < 1 for a, b in zip(self.own, each, strict=True))
            >= 3 * len(self.own)
            for each in expected
        )


def possible_players(
    header: Header,
    players: Mapping[int, str],
    candidates: Mapping[int, str],
    *,
    has_meaning: Callable[[str], bool],
    lowest_wins: bool,
) -> list[int]:
    """Return the candidates whose numbers may be scores. Each column comes with its plain words."""
    sample = [row for row in header.sample if not says_total(row[:1])]

    def column(index: int, beside: Sequence[int]) -> _Column:
        rows = [
            (own[0], [score for i in beside for score in scores_or_none(row[i], 1) or ()])
            for row in sample
            if (own := scores_or_none(row[index], 1))
        ]
        rows = [row for row in rows if row[1]] or [(own, [0]) for own, _others in rows]
        numbers, others = [row[0] for row in rows], [row[1] for row in rows]
        return _Column(numbers, others, index < min(players), lowest_wins)

    found = []
    figures = _figures_of_players(set(players.values()), candidates)
    for index, words in list(candidates.items())[:_MOST_COLUMNS]:
        cells = column(index, list(players))
        if cells.own and index not in figures and not _fits(cells, words, has_meaning(words)):
            found.append(index)
    # A total includes the players who are in doubt.
    summaries = [index for index in found if _is_a_summary(candidates[index])]
    rest = [index for index in found if index not in summaries]
    return [
        index
        for index in found
        if index in rest
        or not any(
            column(index, [*players, *(i for i in more if i != index)]).sums_up()
            for more in (rest, found)
        )
    ]


def _figures_of_players(names: set[str], candidates: Mapping[int, str]) -> set[int]:
    """Find columns such as "Ada total" and "Bo total", which say the same of several players."""
    rests = {
        index: rest
        for index, words in candidates.items()
        if (rest := " ".join(word for word in re.findall(r"\w+", words) if word not in names))
        and rest != " ".join(re.findall(r"\w+", words))
        and not rest.isdecimal()
    }
    counts = Counter(rests.values())
    return {index for index, rest in rests.items() if counts[rest] > 1}


def _is_a_summary(words: str) -> bool:
    return bool(_SUMMARY.search(words)) or meaning(words).kind is Kind.SCORE


def _fits(cells: _Column, words: str, has_meaning: bool) -> bool:
    """Say whether the cells are what the heading means, or are unlike any player's scores."""
    if cells.is_huge() or cells.is_constant():
        return True
    is_an_amount = any(each.search(words) for each in (_SUMMARY, _TARGET, _MONEY))
    is_like_scores = is_an_amount or (cells.wins_like_a_player() and not cells.is_in_front)
    if cells.counts() and (not is_like_scores or len(cells.own) > _ROWS_BY_CHANCE):
        return True
    if has_meaning and not _SUMMARY.search(words) and cells.is_small():
        return True
    if (_is_a_summary(words) or _MONEY.search(words)) and cells.sums_up():
        return True
    is_round = all(number and number % 5 == 0 for number in cells.own)
    if _TARGET.search(words) and is_round and cells.is_reached():
        return True
    if cells.wins_like_a_player():
        return False
    if _NUMBERED.search(words) or meaning(words).kind in (Kind.DATE, Kind.ROUND):
        return min(cells.own) > 0 and max(cells.own) <= _DAYS_IN_A_MONTH
    return bool(_DURATION.search(words) or (_MONEY.search(words) and is_round))
