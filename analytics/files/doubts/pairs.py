"""Notices names such as "Ana / Ben" that are pairs, because the same people come in several."""

import re
from collections import Counter

from analytics.files.model import Columns, doubt, quoted
from analytics.files.roster import NameIndex
from analytics.files.table import ResultsTable
from analytics.translation import _

_CLEAR_MARKS = ("/", "+", "\\", "|", ";")
# These are also found inside one name: "Rose & Crown", "Gil, Marta", "Swan - Reserves".
_WORDS = ("&", "y", "e", "and", "con", "com", "with", "und", "et", "en", "i")
_DASHES = (" - ", " – ", "-", ",")
_NO_PERSON = re.compile(r".|[ivx]+|\W*\d+\W*")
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
            raise doubt(cause, [Columns(split=mark.strip()), Columns(split="")])


def _are_pairs(names: list[str], mark: str) -> bool:
    pairs = [pair for pair in set(map(NameIndex(mark).players, names)) if len(pair) > 1]
    counts = Counter(person for pair in pairs for person in pair)
    people = {person for person in counts if not _NO_PERSON.fullmatch(person)}
    if 2 * len(people) <= len(counts) or any(
        people.isdisjoint(each) for each in zip(*pairs, strict=False)
    ):
        return False
    again = {person for person in people if counts[person] > 1}
    if mark in _CLEAR_MARKS:
        return 3 * len(again) >= len(counts)
    # A surname or a club always stands on the same side of the mark, and a partner need not.
    changes_places = any(pair[0] in {other[-1] for other in pairs} for pair in pairs[:100])
    return 2 * len(again) >= len(counts) and (changes_places or mark in _WORDS)


def mark_in_all(names: list[str]) -> str | None:
    """Return the mark that would make a pair of every name, if there is one."""
    found = _PAIR_MARK.search(names[0]) if names else None
    return found[1] if found and all(map(_PAIR_MARK.search, names)) else None
