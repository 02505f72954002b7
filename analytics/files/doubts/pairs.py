"""Notices names such as "Ana / Ben" that are pairs, because the same people come in several."""

import re
from collections import Counter
from collections.abc import Iterable

from analytics.files.model import Columns, doubt, quoted
from analytics.files.roster import NameIndex
from analytics.files.table import ResultsTable
from analytics.translation import _

_CLEAR_MARKS = ("/", "+", "\\", "|", ";")
# These are also found inside one name: "Rose & Crown", "Gil, Marta", "Swan - Reserves".
_WORDS = ("&", "y", "e", "and", "con", "com", "with", "und", "et", "en", "i")
_DASHES = (" - ", " – ", "-", ",", "_", " ")
_LABEL = re.compile(r".|[ivx]+|\W*\d+\W*")
_PAIR_MARK = re.compile(r"[^\W\d]\.? ?([/&+]|(?<= )(?:y|and|-)(?= )) ?[^\W\d]")
_MOST_NAMES = 1_000


def check(tables: list[ResultsTable]) -> None:
    if tables[0].columns.split is not None:
        return
    names = tables[0].roster.first_names(_MOST_NAMES)
    for mark in (*_CLEAR_MARKS, *_WORDS, *_DASHES):
        sign = f" {mark} " if mark.isalpha() else mark
        joined = [name for name in names if sign in name.lower()]
        if len(joined) > 2 and 3 * len(joined) >= len(names) and _are_pairs(joined, mark):
            cause = _(
                "Names such as {name} seem to be pairs, since the same people come in several.",
                name=quoted(joined[0]),
            )
            raise doubt(cause, [Columns(split=mark), Columns(split="")])


def _are_pairs(names: list[str], mark: str) -> bool:
    pairs = [pair for pair in set(map(NameIndex(mark).players, names)) if len(pair) > 1]
    counts = Counter(person for pair in pairs for person in pair)
    again = sum(count > 1 for count in counts.values())
    # "Swan / A" and "Swan / B" are a club's teams, but "A / B" may be two players.
    are_labels = {all(map(_LABEL.fullmatch, each)) for each in zip(*pairs, strict=False)}
    if not pairs or (True in are_labels and (False in are_labels or mark not in _CLEAR_MARKS)):
        return False
    if mark in _CLEAR_MARKS:
        return 3 * again >= len(counts)
    # A surname or a club always stands on the same side of the mark, and a partner need not.
    changes_places = bool({pair[0] for pair in pairs} & {pair[-1] for pair in pairs})
    if mark == " ":  # Any name may have a space, so only a few people in many pairs count.
        is_mixed = changes_places and all(len(pair) == 2 for pair in pairs)
        return is_mixed and again == len(counts) < len(pairs)
    return 2 * again >= len(counts) and (changes_places or mark in _WORDS)


def mark_in_all(first: str, others: Iterable[str]) -> str | None:
    """Return the mark that would make a pair of every name, if there is one."""
    found = _PAIR_MARK.search(first)
    if not found or not all(map(_PAIR_MARK.search, set(others))):
        return None
    return " - " if found[1] == "-" else found[1]
