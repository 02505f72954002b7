"""Examines a row that may be the headings, together with some of the rows below it."""

from collections.abc import Collection, Iterable, Sequence
from copy import copy
from dataclasses import replace

from analytics.files.figures import games_in, is_forfeit, is_walkover
from analytics.files.headings import Kind, Mark, Meaning, column_names, heading_key, meanings
from analytics.files.model import Columns, ResultsFileError, offer, quoted
from analytics.files.scores import is_nothing, scores_or_none
from analytics.translation import _

Group = tuple[int, ...]  # Columns by index: a side's players, or the scores in order of sides.


class NotUnderstood(ResultsFileError):
    """Says that this row is not the headings of results, though another row may be."""


class Header:
    def __init__(self, cells: Sequence[str], below: Iterable[list[str]]) -> None:
        self.written = list(cells)
        self.names = column_names(cells)
        self.sample = [row + [""] * (len(cells) - len(row)) for row in below]
        self._cells: dict[int, list[str]] = {}
        self._holds: dict[tuple[int, int], bool] = {}
        self._understand(cells)

    def reworded(self, cells: Sequence[str]) -> "Header":
        """Return these columns, with their names, as if they had other headings."""
        other = copy(self)
        other.written = list(cells)
        other._understand(cells)
        return other

    def without(self, hidden: Collection[int]) -> "Header":
        other = copy(self)
        other.written = ["?" if i in hidden else cell for i, cell in enumerate(self.written)]
        other.meanings = [
            Meaning(Kind.OTHER) if i in hidden else m for i, m in enumerate(self.meanings)
        ]
        return other

    def _understand(self, cells: Sequence[str]) -> None:
        self.meanings = meanings(cells)
        for index in self.of_kind(Kind.BARE):
            if cells[index].strip().isdecimal():
                self.meanings[index] = Meaning(Kind.OTHER)
        # Numbers under a bare "A" are scores, unless nothing else could name the sides.
        bare = self.of_kind(Kind.BARE)
        numeric = [index for index in bare if self.holds_scores(index)]
        if len(self.of_kind(Kind.TEAM, Kind.PLAYER)) + len(bare) - len(numeric) > 1:
            for index in numeric:
                self.meanings[index] = replace(self.meanings[index], kind=Kind.SCORE)

    def index(self, name: str, flag: str) -> int:
        keys = [heading_key(each) for each in self.names]
        if heading_key(name) not in keys:
            raise self.error(
                _("There is no column {name}", name=quoted(name)), f" for {flag}.", NotUnderstood
            )
        return keys.index(heading_key(name))

    def of_kind(self, *kinds: Kind) -> list[int]:
        return [index for index, each in enumerate(self.meanings) if each.kind in kinds]

    def marks(self, index: int) -> tuple[Mark, ...]:
        return self.meanings[index].marks

    def cells(self, index: int) -> list[str]:
        if index not in self._cells:
            self._cells[index] = [row[index] for row in self.sample if not is_nothing(row[index])]
        return self._cells[index]

    def holds_scores(self, index: int, in_a_cell: int = 1) -> bool:
        if (index, in_a_cell) not in self._holds:
            cells = self.cells(index)
            found = sum(scores_or_none(cell, in_a_cell) is not None for cell in cells)
            if found * 2 < len(cells):
                found += sum(bool(games_in(cell)) for cell in cells if in_a_cell == 2)
                cells = [cell for cell in cells if not (is_forfeit(cell) or is_walkover(cell))]
            self._holds[index, in_a_cell] = found > 0 and found * 2 >= len(cells)
        return self._holds[index, in_a_cell]

    def holds_figures(self, index: int, together: bool = False) -> bool:
        """Say whether a column holds two scores in a cell or, unless `together`, one."""
        return self.holds_scores(index, 2) or (not together and self.holds_scores(index))

    def holds_names(self, index: int) -> bool:
        cells = self.cells(index)
        worded = sum(any(map(str.isalpha, cell[:200])) for cell in cells)
        return worded * 2 > len(cells) and not self.holds_figures(index)

    def scores(
        self, columns: Group, sides: int, together: bool | None = None
    ) -> list[tuple[int, ...]]:
        """Return the scores of each sample row that has any."""
        in_a_cell = sides if (len(columns) == 1 if together is None else together) else 1
        rows = (
            sum((scores_or_none(row[index], in_a_cell) or () for index in columns), ())
            for row in self.sample
        )
        return [row for row in rows if row]

    def reading(self, **groups: Iterable[Group | int]) -> Columns:
        named = {name: written(self.names, each) for name, each in groups.items()}
        return Columns(named.get("sides"), named.get("scores"), named.get("date"))

    def choice(self, cause: str, readings: Iterable[Columns]) -> ResultsFileError:
        readings = list(dict.fromkeys(readings))
        error = self.error(f"{cause}.", offer(readings))
        error.readings = readings
        return error

    def error(
        self, cause: str, advice: str = "", kind: type[ResultsFileError] = ResultsFileError
    ) -> ResultsFileError:
        seen = ", ".join(self.names[:40]) + (", …" if len(self.names) > 40 else "")
        return kind(cause, self.names, f"{advice}\nThe columns are: {seen}")


def written(names: Sequence[str], groups: Iterable[Group | int]) -> str:
    """Write columns as a flag names them: "a1+a2,b1+b2"."""
    return ",".join(
        names[group] if isinstance(group, int) else "+".join(names[index] for index in group)
        for group in groups
    )
