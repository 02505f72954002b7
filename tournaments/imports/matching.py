"""Finds the stored match that each row of a file stands for."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Mapping
from datetime import date, timedelta
from itertools import islice, zip_longest
from typing import NamedTuple

from django.utils.translation import gettext as _

from analytics.names import name_key
from tournaments import questions
from tournaments.imports.batches import MatchRow
from tournaments.imports.stored_matches import Ids, Stored
from tournaments.imports.versions import VOID, Version

_MOST_TRIED = 50  # Of the matches that have a row's key, so that the work stays linear.
_JOINING_WORDS = {"y", "e", "and", "con", "with"}
_SAME_WEEK = timedelta(days=3)


class Line(NamedTuple):
    """Holds a row with its players' ids."""

    row: MatchRow
    sides: Ids
    version: Version

    @property
    def is_telling(self) -> bool:
        """Say whether the score is unlikely to come again by chance, as 2–1 would."""
        return max(self.row.figures.scores, default=0) >= 10


Pair = tuple[Line, Stored]
Key = Callable[[Ids, Version], Hashable]


class Matcher:
    """Pairs rows with matches, each once. `lines` and `olds` are those that are left."""

    def __init__(self, lines: Iterable[Line], olds: Iterable[Stored]) -> None:
        self.lines, self.olds = list(lines), list(olds)

    def take(self, key: Key, fits: Callable[[Line, Stored], object] | None = None) -> list[Pair]:
        """Pair those that have the same key, and that fit. An empty key equals none."""
        free: defaultdict[Hashable, deque[Stored]] = defaultdict(deque)
        for old in self.olds if self.lines else ():
            for version in old.versions:
                if found := key(old.sides, version):
                    free[found].append(old)
        if not free:
            return []
        pairs, left, taken = [], [], set[int]()
        for line in self.lines:
            alike = free.get(key(line.sides, line.version))
            while alike and alike[0].match in taken:
                alike.popleft()
            for old in islice(alike or (), _MOST_TRIED):
                if old.match not in taken and (fits is None or fits(line, old)):
                    pairs.append((line, old))
                    taken.add(old.match)
                    break
            else:
                left.append(line)
        self.lines, self.olds = left, [old for old in self.olds if old.match not in taken]
        return pairs

    def put_back(self, pairs: list[Pair]) -> None:
        self.lines += (line for line, _old in pairs)
        self.olds += (old for _line, old in pairs)


def by_result(sides: Ids, version: Version) -> Hashable:
    """Give the same key whichever side comes first."""
    return tuple(sorted(zip_longest(sides, version.outcome, fillvalue="")))


def by_day_and_result(sides: Ids, version: Version) -> Hashable:
    return version.day and (version.day, by_result(sides, version))


def by_day_and_sides(sides: Ids, version: Version) -> Hashable:
    return version.day and (version.day, frozenset(sides))


def by_sides(sides: Ids, version: Version) -> Hashable:
    return sides


def pair_rows(matcher: Matcher, names: Mapping[int, str]) -> list[Pair]:
    """Pair a tournament's rows and matches, the most alike first. `names` are by player id."""
    days = (old.site.day for old in matcher.olds)
    last_day = max(filter(None, days), default=date.max - _SAME_WEEK)

    def is_later(line: Line) -> bool:
        return (line.version.day or date.min) > last_day + _SAME_WEEK

    def by_words(sides: Ids, version: Version) -> Hashable:
        texts = (name_key(" ".join(names[pk] for pk in side)) for side in sides)
        words = [frozenset(re.findall(r"\w+", text)) - _JOINING_WORDS for text in texts]
        return version.day, version.outcome, *words

    pairs = matcher.take(lambda sides, v: (sides, v.day, v.round, v.outcome))
    pairs += matcher.take(by_day_and_result)
    pairs += matcher.take(by_result, _lacks_a_day)
    pairs += matcher.take(by_day_and_sides, _rounds_agree)
    # "Ana / Ben" was read as one name, and is now read as two.
    pairs += matcher.take(by_words, lambda line, old: line.sides != old.sides)
    fixtures = _pair_fixtures(matcher)
    if (
        not pairs
        and fixtures[1:]
        and all(line.version.due and is_later(line) for line, _o in fixtures)
    ):
        return _if_confirmed(matcher, fixtures)  # They may be the second half of the season.
    pairs += fixtures
    return pairs + _pair_edited_rows(matcher, pairs, is_later)


def _rounds_agree(line: Line, old: Stored) -> bool:
    return not (line.version.round and old.base) or old.base.round in (None, line.version.round)


def _lacks_a_day(line: Line, old: Stored) -> bool:
    return ((old.is_bye and not old.site.day) or not line.version.day) and _rounds_agree(line, old)


def _pair_fixtures(matcher: Matcher) -> list[Pair]:
    """Pair rows with fixtures, which are known by their teams whatever the date."""

    def awaits_a_result(line: Line, old: Stored) -> bool:
        has_one = old.base and old.base.outcome
        return old.is_fixture and not has_one and _rounds_agree(line, old)

    pairs = matcher.take(
        lambda sides, version: version.round and (sides, version.round),
        lambda line, old: old.is_fixture,
    )
    pairs += matcher.take(by_sides, awaits_a_result)
    pairs += matcher.take(  # A list of results may put the winner first.
        lambda sides, version: frozenset(sides),
        lambda line, old: line.version.outcome and old.is_open and awaits_a_result(line, old),
    )
    return pairs + matcher.take(
        by_sides,
        lambda line, old: _lacks_a_day(line, old) and (old.is_fixture or not line.version.outcome),
    )


def _pair_edited_rows(
    matcher: Matcher, sure: list[Pair], is_later: Callable[[Line], bool]
) -> list[Pair]:
    """Pair new rows with like matches that have left the file, if it is a copy of the last one.

    A file that lacks most earlier rows holds only new ones, so there a like row is another match.
    """
    matcher.olds = [old for old in matcher.olds if old.base and old.base.outcome != VOID]
    moved = matcher.take(by_result)
    rescored = matcher.take(by_sides, _lacks_a_day)
    renamed = matcher.take(lambda sides, v: sides[1:] and (v.day, v.round, v.outcome, sides[0]))
    renamed += matcher.take(lambda sides, v: sides[1:] and (v.day, v.round, v.outcome, sides[1:]))
    edited = moved + rescored + renamed
    present, missing = len(sure) + len(edited), len(matcher.olds)
    if missing > present:
        matcher.put_back(edited)
        return []
    if 4 * missing > present:
        return _if_confirmed(matcher, edited)
    plain, doubtful = list[Pair](), renamed
    for line, old in moved:
        may_be_new = is_later(line) and not (sure and (line.is_telling or line.version.due))
        (doubtful if may_be_new else plain).append((line, old))
    evidence = sum(3 if line.is_telling or line.version.day else 1 for line, _old in sure)
    (plain if evidence >= 3 * len(rescored) else doubtful).extend(rescored)
    return plain + _if_confirmed(matcher, doubtful)


def _if_confirmed(matcher: Matcher, pairs: list[Pair]) -> list[Pair]:
    if not pairs:
        return []
    text = _(
        "These rows are like matches of “%(name)s” that are no longer in the file: %(rows)s. "
        "Are they the same matches, corrected?"
    )
    rows = "; ".join(line.row.described for line, _old in pairs[:5]) + "; …" * bool(pairs[5:])
    question = questions.Question(
        text % {"name": pairs[0][1].tournament, "rows": rows},
        {"same": _("The same matches, corrected"), "new": _("Other matches")},
        about=[old.match for _line, old in pairs],
        on_confirm="same",
    )
    if questions.ask(question) == "same":
        return pairs
    matcher.put_back(pairs)
    return []
