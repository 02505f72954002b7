"""Tells a total from a player called Soma or Total, where there is a row for each player."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from typing import NamedTuple

_AVERAGES = ("average", "promedio")


class Line(NamedTuple):
    """Describes a row. `word` is its name in plain letters if that means a total, or is empty."""

    number: int
    word: str
    score: int | None
    is_unscored: bool  # It has neither a player's score nor a word such as "won".
    match: tuple[str, ...]
    team: str
    names_its_match: bool


def find(lines: Sequence[Line]) -> dict[int, bool]:
    """Return the rows that stand as totals, and whether each one adds up.

    A player's score may be the sum of the others by chance, so a name is judged by all its rows.
    """
    words = {line.word for line in lines} - {""}
    unscored = {line.number for line in lines if line.is_unscored}
    named = [line.match if line.names_its_match else None for line in lines if not line.word]
    # If every player's row repeats its match's number, a row without one is no player's.
    all_name_matches = None not in named and len(set(named)) < len(named)
    totals: dict[int, bool] = {}
    for with_the_rest in (False, True):  # One name may be a total that includes another.
        for word in sorted(words):
            adds_up = _adding_up(lines, word, words if with_the_rest else ())
            stands_apart = all_name_matches and not any(
                line.names_its_match for line in lines if line.word == word
            )
            votes = [fits for number, fits in adds_up.items() if number not in unscored]
            if not votes or 2 * sum(votes) > len(votes) or (with_the_rest and stands_apart):
                totals |= adds_up
                words.remove(word)
    return totals


def _adding_up(lines: Sequence[Line], word: str, players: Collection[str]) -> dict[int, bool]:
    """Say of each row with this word whether it adds up some group of the players' rows."""
    scores: defaultdict[Hashable, list[int]] = defaultdict(list)
    own: list[tuple[Line, list[Hashable]]] = []
    for line in lines:
        groups = list(_groups(line, len(own)))
        if line.word == word:
            own.append((line, groups))
        elif line.score is not None and (not line.word or line.word in players):
            for group in groups:
                scores[group].append(line.score)
    has_teams = any(line.team for line in lines)
    figures = {
        group: _figures(each, word, has_teams) for group, each in scores.items() if len(each) > 1
    }
    return {
        line.number: line.is_unscored or any(line.score in figures.get(g, ()) for g in groups)
        for line, groups in own
    }


def _groups(line: Line, totals_above: int) -> Iterator[Hashable]:
    """Yield what a total may be of: a sheet, a run of rows, a match, a side, a date or a round."""
    yield "sheet"
    yield "run", totals_above
    yield "match", line.match
    yield "side", line.match, line.team
    yield from enumerate(line.match)


def _figures(scores: list[int], word: str, has_teams: bool) -> set[int]:
    total = sum(scores)
    if word.startswith(_AVERAGES):
        return {total // len(scores), -(-total // len(scores))}
    return {total, sum(set(scores))} if has_teams else {total}  # Partners may share one score.
