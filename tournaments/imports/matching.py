"""Finds the stored match that each row of a file stands for."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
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
_MOST_SHOWN = 5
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


def by_sides_in_any_order(sides: Ids, version: Version) -> Hashable:
    return frozenset(sides)


def pair_rows(matcher: Matcher, names: Mapping[int, str], *, is_whole: bool) -> list[Pair]:
    """Pair a tournament's rows and matches, the most alike first, and ask about those in doubt.

    `names` are by player id. `is_whole` says that the file is known to hold all the matches.
    """
    is_later = _later_than(matcher.olds)

    def by_words(sides: Ids, version: Version) -> Hashable:
        texts = (name_key(" ".join(names[pk] for pk in side)) for side in sides)
        words = [frozenset(re.findall(r"\w+", text)) - _JOINING_WORDS for text in texts]
        return version.day, version.outcome, *words

    same = matcher.take(lambda sides, v: (sides, v.day, v.round, v.outcome))
    same += matcher.take(by_day_and_result)
    same += matcher.take(by_result, _lacks_a_day)
    same_day = matcher.take(by_day_and_sides, _rounds_agree)
    # "Ana / Ben" was read as one name, and is now read as two.
    same += matcher.take(by_words, lambda line, old: line.sides != old.sides)
    fixtures = _pair_fixtures(matcher)
    pairs = same + same_day + fixtures
    doubtful = _possible_rematches(matcher, same, same_day)
    if (
        not (same or same_day)
        and fixtures[1:]
        and all(is_later(n) and n.row.is_fixture for n, _old in pairs)
    ):
        doubtful += fixtures  # They may be the second half of the season.
    edited, in_doubt = _pair_edited_rows(matcher, pairs, is_later)
    pairs, doubtful = pairs + edited, doubtful + in_doubt
    if not doubtful or _are_the_same(doubtful, names, is_whole=is_whole):
        return pairs
    matcher.put_back(doubtful)
    others = {old.match for _line, old in doubtful}
    return [(line, old) for line, old in pairs if old.match not in others]


def _later_than(olds: list[Stored]) -> Callable[[Line], bool]:
    """Return a test of whether a row is from a later week, or without dates a later round."""
    last_day = max(filter(None, (old.site.day for old in olds)), default=date.max - _SAME_WEEK)
    last_round = max((old.round for old in olds), default=0)
    return lambda line: (
        line.version.day > last_day + _SAME_WEEK
        if line.version.day
        else (line.version.round or 0) > last_round
    )


def _possible_rematches(matcher: Matcher, same: list[Pair], same_day: list[Pair]) -> list[Pair]:
    """List the pairs that may be two meetings, because the file seems to hold only new rows."""
    left = [old for old in matcher.olds if old.base and old.scores]
    days = {old.site.day for old in left} - {line.version.day for line, _old in same}
    found = [pair for pair in same_day if pair[0].version.day in days]
    if matcher.lines and len(left) > len(same):
        found += [(line, old) for line, old in same if not (line.version.day or line.is_telling)]
    return [
        (line, old)
        for line, old in found
        if line.version.outcome and not (old.is_fixture or line.version.round)
    ]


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
        by_sides_in_any_order,
        lambda line, old: line.version.outcome and old.is_open and awaits_a_result(line, old),
    )
    return pairs + matcher.take(
        by_sides,
        lambda line, old: _lacks_a_day(line, old) and (old.is_fixture or not line.version.outcome),
    )


def _pair_edited_rows(
    matcher: Matcher, sure: list[Pair], is_later: Callable[[Line], bool]
) -> tuple[list[Pair], list[Pair]]:
    """Pair new rows with like matches that have left the file. Return all, and those in doubt.

    A file that lacks most earlier rows holds only new ones, so there a like row is another match.
    """
    if not sure and all(not line.version.day and is_later(line) for line in matcher.lines):
        return [], []
    matcher.olds = [old for old in matcher.olds if old.base and old.base.outcome != VOID]
    moved = matcher.take(by_result)
    rescored = matcher.take(by_sides, _lacks_a_day)
    renamed = matcher.take(lambda sides, v: sides[1:] and (v.day, v.round, v.outcome, sides[0]))
    renamed += matcher.take(lambda sides, v: sides[1:] and (v.day, v.round, v.outcome, sides[1:]))
    edited = moved + rescored + renamed
    present, missing = len(sure) + len(edited), len(matcher.olds)
    if missing > present:
        matcher.put_back(edited)
        return [], []
    if 4 * missing > present:
        return edited, edited
    doubtful = renamed + [
        (line, old)
        for line, old in moved
        if is_later(line) and not (sure and (line.is_telling or line.version.due))
    ]
    # An unchanged row shows that this is a copy. One that may be equal by chance counts a third.
    evidence = sum(3 if n.is_telling or n.version.day or n.version.round else 1 for n, _old in sure)
    return edited, doubtful + (rescored if evidence < 3 * len(rescored) else [])


def _are_the_same(pairs: list[Pair], names: Mapping[int, str], *, is_whole: bool) -> bool:
    question = question_about(
        pairs,
        names,
        {"same": _("The same matches: update them"), "new": _("Other matches: add them")},
    )
    return questions.ask(question, otherwise="same" if is_whole else "") == "same"


def question_about(
    pairs: list[Pair], names: Mapping[int, str], choices: Mapping[str, str]
) -> questions.Question:
    """Return the question whether these rows are the matches that they are like."""
    text = _("Are these rows matches that “%(name)s” already has? %(rows)s")
    return questions.Question(
        text % {"name": pairs[0][1].tournament, "rows": _side_by_side(pairs, names)},
        choices,
        about=[old.match for _line, old in pairs],
    )


def _side_by_side(pairs: list[Pair], names: Mapping[int, str]) -> str:
    """Describe the first rows, each beside the match that it is like."""

    def described(sides: Ids, scores: Sequence[int], day: date | None) -> str:
        who = " – ".join(" + ".join(names[pk] for pk in side) for side in sides)
        return ", ".join(filter(None, (who, "–".join(map(str, scores)), str(day or ""))))

    message = _("%(place)s has %(row)s, and the site has %(match)s.")
    said = [
        message
        % {
            "place": line.row.place,
            "row": described(line.sides, line.row.figures.scores, line.version.day),
            "match": described(old.sides, old.scores, old.site.day),
        }
        for line, old in pairs[:_MOST_SHOWN]
    ]
    more = [_("In all there are %d.") % len(pairs)] if pairs[_MOST_SHOWN:] else []
    return " ".join(said + more)
