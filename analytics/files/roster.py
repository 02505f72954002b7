"""Finds which names in a file are the same, and how each is best spelt."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache

from analytics.files.model import check_length, quoted
from analytics.files.writer import unprotected
from analytics.names import clean_name, name_key
from analytics.translation import _

_SPREADSHEET_ERROR = re.compile(r"#[¡¿]?(N/[AD]|[A-Z/0]+[!?])")
_NO_NAME = re.compile(r"[-–—:\s]*")
Players = tuple[str, ...]


class NameIndex:
    """Collects every name in a file, and counts how often it is spelt each way."""

    def __init__(self, split: str | None) -> None:
        mark = re.escape((split or "").strip()) or (split and r"\s")
        # A word separates partners only between spaces: "y" is also in "Mary". So does " - ".
        is_word = (split or "").strip().isalpha() or split in (" - ", " – ")
        self._split = re.compile(rf"\s{mark}\s" if is_word else mark, re.I) if mark else None
        # It is called for every name in the file, so it is a cache with no Python code around it.
        self.players = cache(self._players)
        self._first_cells: list[str] = []
        self._cells: Counter[str] = Counter()

    def _players(self, cell: str) -> Players:
        keys = tuple(map(name_key, self._names(cell)))
        self._first_cells.append(cell)
        return keys

    def keys_in(self, cells: Iterable[str]) -> set[str]:
        """Return the key of every cell and of each of its parts, whether or not they are names."""
        texts = [unprotected(cell.strip()) for cell in cells]
        parts = [part for text in texts for part in self._split.split(text)] if self._split else []
        return set(map(name_key, [*texts, *parts])) - {""}

    def count(self, cells: Iterable[str]) -> None:
        self._cells.update(cells)

    def first_names(self, most: int) -> list[str]:
        """Return the first different names that were read, whether or not in a played match."""
        return [name for cell in self._first_cells[:most] for name in self._names(cell)]

    def spellings(self) -> dict[str, str]:
        """Return the commonest spelling for each key. On a tie, "Ana" beats "ANA" and "ana"."""
        counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for cell, count in self._cells.items():
            for key, name in zip(self.players(cell), self._names(cell), strict=True):
                counts[key][name] += count
        return {
            key: max(seen, key=lambda name: (seen[name], not (name.isupper() or name.islower())))
            for key, seen in counts.items()
        }

    def _names(self, cell: str) -> list[str]:
        text = unprotected(cell.strip())
        if _SPREADSHEET_ERROR.fullmatch(text):
            raise ValueError(_("{text} is a spreadsheet's error, not a name", text=quoted(text)))
        names = [clean_name(part) for part in (self._split.split(text) if self._split else [text])]
        check_length(max(names, key=len))
        return [name for name in names if not _NO_NAME.fullmatch(name)]
