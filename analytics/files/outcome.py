"""Reads a row's scores, games and forfeits, and the side that it names as the winner."""

import re
from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple

from analytics.files.figures import Game, as_own_cells, games_in, is_forfeit, is_walkover
from analytics.files.header import Group
from analytics.files.headings import THEM, heading_words, meaning
from analytics.files.layout import Layout
from analytics.files.model import quoted
from analytics.files.roster import Players
from analytics.files.scores import is_nothing, read_scores
from analytics.names import name_key, plain
from analytics.translation import _

DRAW = -1
_DRAWN = re.compile(r"draw|drawn|tied?|empate|empatad[oa]s?|tablas|[dxe=]")
_INITIALS = {"h": "home", "l": "local", "a": "away", "v": "visitante"}
_HAS_WON = {
    **dict.fromkeys(["w", "win", "won", "g", "gano", "ganado", "victoria", "vitoria"], True),
    **dict.fromkeys(["l", "loss", "lost", "p", "perdio", "perdido", "derrota"], False),
    **dict.fromkeys(["yes", "y", "si", "sim", "true", "1"], True),
    **dict.fromkeys(["no", "n", "nao", "false", "0"], False),
}
_LEAST_LIKENESS, _CLEAR_LEAD = 0.7, 0.1
_BETWEEN_PARTNERS = re.compile(r"\s*[/&+,]\s*|\s+(?:y|e|and|-)\s+")


class Unattributed(Exception):
    """Says that a row is a walkover, and does not say whose."""


class Play(NamedTuple):
    """Holds each side's total, and the indexes of the sides that forfeited."""

    scores: list[int | None]
    games: tuple[Game, ...] = ()
    forfeits: tuple[int, ...] = ()


class ScoreReader:
    def __init__(self) -> None:
        self._scores_in = cache(read_scores)

    def plain(self, row: list[str], columns: Group, count: int) -> list[int | None]:
        """Read cells that hold only numbers, or raise ValueError."""
        if len(columns) == 1:
            found = self._scores_in(row[columns[0]], count) or ()
            return [*found, *[None] * (count - len(found))]
        read = self._scores_in
        return [(read(row[i], 1) or (None,))[0] for i in columns] or [None] * count

    def play(self, row: list[str], layout: Layout, sides: list[Players]) -> Play:
        parts = [self._part(row, layout, each, sides) for each in layout.games or [layout.scores]]
        played = [part for part in parts if any(score is not None for score in part.scores)]
        if not layout.games or not played:
            return parts[0]
        for part in played:
            if part.forfeits:
                return part
            if any(side and score is None for side, score in zip(sides, part.scores, strict=True)):
                return part
        return _best_of([tuple(score or 0 for score in part.scores) for part in played])

    def _part(self, row: list[str], layout: Layout, columns: Group, sides: list[Players]) -> Play:
        cells, count = [row[index] for index in columns], len(sides)
        if len(cells) == 1:
            if count == 2 and (games := games_in(cells[0])) and not layout.games:
                return _best_of(games)
            own = as_own_cells(cells[0], sides)
            if own and len(own) == count and any(map(is_forfeit, own)):
                cells, columns = own, columns * count
        forfeits = tuple(side for side, cell in enumerate(cells) if is_forfeit(cell))
        if len(cells) == 1 if forfeits else any(map(is_walkover, cells)):
            raise Unattributed
        scores: list[int | None] = []
        for side, (index, cell) in enumerate(zip(columns, cells, strict=True)):
            try:
                unscored = side in forfeits or is_walkover(cell)
                scores += (
                    [None]
                    if unscored
                    else self._scores_in(cell, count if len(cells) == 1 else 1) or [None]
                )
            except ValueError as error:
                # In a match that was gathered from several cells, no heading names the score.
                if layout.headings[index] == layout.headings[layout.sides[0][0]]:
                    name = quoted(row[layout.sides[side][0]])
                    raise ValueError(_("for {name}, {error}", name=name, error=error)) from None
                heading = quoted(layout.headings[index])
                raise ValueError(
                    _("under {column}, {error}", column=heading, error=error)
                ) from None
        scores += [None] * (count - len(scores))
        if forfeits:
            scores = [
                (score or 0) if side or n in forfeits else score
                for n, (side, score) in enumerate(zip(sides, scores, strict=True))
            ]
        return Play(scores, (), forfeits)


def holds_outcomes(cells: list[str]) -> bool:
    """Say whether a column's cells are words such as "won", "L" or "draw"."""
    texts = [plain(cell[:200]) for cell in cells]
    return bool(texts) and all(
        text.isalpha() and (text in _HAS_WON or _DRAWN.fullmatch(text)) for text in texts
    )


def named_winner(row: list[str], layout: Layout, sides: list[Players]) -> int | None:
    """Return the index of the side that the row says won, or `DRAW`, or None if it is unclear."""
    if layout.winner is None:
        return 0 if layout.winner_first else None
    key = name_key(row[layout.winner])
    for names in ({key}, set(_BETWEEN_PARTNERS.split(key))):
        for index, side in enumerate(sides):
            if names <= set(side):
                return index
    text = plain(key)
    if is_nothing(text) and text not in ("x", "v"):
        return 0 if layout.winner_first else None
    # It may name the side as the headings do: "Home", "B", "Team 2", "blue".
    words = [
        set.intersection(*(set(heading_words(layout.headings[i])) for i in side))
        for side in layout.sides
    ]
    marks = [set(meaning(" ".join(sorted(each))).marks) for each in words]
    if text in _HAS_WON and len(sides) == 2:
        # "Yes" is said of the side in the heading, as in "Home won", or beside an opponent.
        heading = set(heading_words(layout.headings[layout.winner]))
        about = [i for i in (0, 1) if heading & (words[i] - words[1 - i])]
        if len(about) == 1 or (THEM in marks[1] and not text.isdecimal()):
            return min(about, default=0) ^ (not _HAS_WON[text])
    for said in (text, _INITIALS.get(text, text)):
        wanted, mark = set(heading_words(said)), set(meaning(said).marks)
        found = [
            i
            for i in range(len(sides))
            if (wanted and wanted <= words[i]) or (mark and mark <= marks[i])
        ]
        if len(found) == 1:
            return found[0]
    return DRAW if _DRAWN.fullmatch(text) else None


def nearest_side(cell: str, sides: list[Players]) -> int | None:
    """Return the index of the one side whose name the cell misspells or shortens."""
    text = plain(cell[:200])

    def likeness(name: str) -> float:
        if text and {*text.replace(".", " ").split()} <= {*name.split()}:
            return 1.0
        return SequenceMatcher(None, text, name).ratio()

    found = [max(likeness(plain(name)) for name in (*side, " ".join(side))) for side in sides]
    second, best = sorted(found)[-2:]
    return found.index(best) if best >= max(_LEAST_LIKENESS, second + _CLEAR_LEAD) else None


def _best_of(games: list[Game]) -> Play:
    return Play([sum(each) for each in zip(*games, strict=True)], tuple(games))
