"""Which columns hold the sides, the scores, the date and the round."""

import shlex
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from analytics.files.dates import is_date
from analytics.files.headings import (
    COUNTING,
    Kind,
    Mark,
    Meaning,
    column_names,
    heading_key,
    meanings,
)
from analytics.files.model import Columns, ResultsFileError, quoted
from analytics.files.scores import is_nothing, scores_or_none

_Sides = tuple[tuple[int, ...], ...]
_Scores = tuple[int, ...]
_NAMES = (Kind.TEAM, Kind.PLAYER, Kind.PARTNER, Kind.BARE)
_HOME, _AWAY = Mark("home", 0), Mark("home", 1)
_LEAGUE_POINTS = ("points", "pts", "puntos", "ptos")


class NotUnderstood(ResultsFileError):
    """These are not the headings of a table of results, though another row may be."""


@dataclass(frozen=True)
class Layout:
    """Columns by index. There is a score column for each side, or one for them all."""

    headings: list[str]
    sides: _Sides
    scores: _Scores
    date: int | None
    round: int | None
    winner_first: bool

    def as_columns(self) -> Columns:
        return Columns(
            sides=_written(self.headings, self.sides),
            scores=_written(self.headings, [(score,) for score in self.scores]),
            date=None if self.date is None else self.headings[self.date],
        )


class Header:
    """A row that may be the headings, with some of the rows below it."""

    def __init__(self, cells: Sequence[str], sample: Sequence[Sequence[str]]) -> None:
        self.names = column_names(cells)
        self.sample = sample
        self.meanings = meanings(cells)
        self.marks: dict[tuple[int, ...], Mark] = {}  # Each side's, once it has been found.
        worded = sum(each.kind in (Kind.TEAM, Kind.PLAYER) for each in self.meanings) > 1
        bare = [i for i, each in enumerate(self.meanings) if each.kind is Kind.BARE]
        numeric = [i for i in bare if self._holds_scores(i, 1)]
        for index in bare:
            if cells[index].strip().isdecimal():
                self.meanings[index] = Meaning(Kind.OTHER)
            elif index in numeric and (worded or len(bare) - len(numeric) > 1):
                self.meanings[index] = replace(self.meanings[index], kind=Kind.SCORE)

    def layout(self, columns: Columns) -> Layout:
        given = self._given_scores(columns.scores) if columns.scores else None
        sides = self._given_sides(columns.sides) if columns.sides else self._find_sides(given or ())
        scores = given or self._find_scores(sides)
        if len(scores) not in (1, len(sides)):
            raise self._error(
                f"There are {len(sides)} sides but {len(scores)} score columns. "
                "Give --sides and --scores in the same order."
            )
        if given and not columns.sides:
            sides = self._in_order_of(given, sides)
        used = [*(index for side in sides for index in side), *scores]
        if twice := [index for index in used if used.count(index) > 1]:
            raise self._error(f"The column {quoted(self.names[twice[0]])} is named twice.")
        rounds = [index for index in self._of_kind(Kind.ROUND) if index not in used]
        winner_first = not columns.sides and self.marks.get(sides[0]) == Mark("winner", 0)
        day = self._date(columns.date)
        return Layout(self.names, sides, scores, day, min(rounds, default=None), winner_first)

    def _given_sides(self, flag: str) -> _Sides:
        sides = tuple(
            tuple(self._index(name, "--sides") for name in side.split("+") if name.strip())
            for side in flag.split(",")
        )
        if len(sides) < 2 or not all(sides):
            raise self._error("--sides takes two or more sides, as in Home,Away or a1+a2,b1+b2.")
        for side in sides:
            shared = set.intersection(*(set(self.meanings[index].marks) for index in side))
            if len(shared) == 1:
                self.marks[side] = shared.pop()
        return sides

    def _given_scores(self, flag: str) -> _Scores:
        return tuple(self._index(name, "--scores") for name in flag.split(","))

    def _index(self, name: str, flag: str) -> int:
        keys = [heading_key(each) for each in self.names]
        if heading_key(name) not in keys:
            raise self._error(f"There is no column {quoted(name)} for {flag}.", NotUnderstood)
        return keys.index(heading_key(name))

    def _find_sides(self, given: _Scores) -> _Sides:
        named = [index for index in self._of_kind(*_NAMES) if index not in given]
        score_marks = {m for i in given or self._of_kind(Kind.SCORE) for m in self._marks(i)[:1]}
        readings = self._marked_sides(named, score_marks)
        if len(readings) > 1:
            readings = [
                r for r in readings if {self.marks[s] for s in r} <= score_marks
            ] or readings
        if not readings:
            unmarked = [index for index in named if not self._marks(index)]
            for kind in (Kind.TEAM, Kind.PLAYER):
                if len(alike := [(i,) for i in unmarked if self.meanings[i].kind is kind]) > 1:
                    readings.append(tuple(alike))
        if not readings:
            raise self._error(
                "The columns of the sides were not found. Name them with --sides, as in "
                "--sides Home,Away or --sides a1+a2,b1+b2, and the scores with --scores.",
                NotUnderstood,
            )
        if len(readings) > 1:
            raise self._choice("The sides can be read in more than one way", "--sides", readings)
        sides = readings[0]
        if len(sides) == 4 and all(len(side) == 1 for side in sides):
            self._refuse_unknown_partners(sides, given)
        return sides

    def _marked_sides(self, named: list[int], score_marks: set[Mark]) -> list[_Sides]:
        families: defaultdict[str, dict[int, Mark]] = defaultdict(dict)
        open_to_doubt = [i for i in named if len(self._marks(i)) == 2 and not self.meanings[i].sure]
        position = self._side_mark_position(open_to_doubt, score_marks)
        has_opponents = any(Mark("us", 1) in self._marks(index) for index in named)
        mark = None
        for index in named:
            found = self.meanings[index]
            if has_opponents and not found.sure:
                mark = Mark("us", 0)
            elif found.marks:
                mark = found.marks[position if index in open_to_doubt else 0]
            elif found.kind is not Kind.PARTNER:
                mark = None
            if mark:
                families[mark.family][index] = mark
        readings: list[_Sides] = []
        for members in families.values():
            for indexes in self._teams_apart_from_players(members):
                marks = sorted({members[index] for index in indexes})
                sides = tuple(tuple(i for i in indexes if members[i] == mark) for mark in marks)
                if len(sides) > 1:
                    self.marks.update(zip(sides, marks, strict=True))
                    readings.append(sides)
        return readings

    def _teams_apart_from_players(self, members: dict[int, Mark]) -> list[list[int]]:
        """ "Home" beside "Home player" is the team that they play for, and not a partner."""
        whole = [
            index
            for index, mark in members.items()
            if self.meanings[index].kind in (Kind.TEAM, Kind.BARE) and self._marks(index) == (mark,)
        ]
        players = [index for index in members if index not in whole]
        if all(self.meanings[index].kind is Kind.PARTNER for index in players):
            return [list(members)]
        if not {members[index] for index in players} & {members[index] for index in whole}:
            return [list(members)]
        return [whole, players]

    def _side_mark_position(self, indexes: list[int], score_marks: set[Mark]) -> int:
        """In "A1" or "Player 1B", is the side the first mark or the second?"""
        if not indexes:
            return 0
        votes, readings = [], []
        for position in (0, 1):
            marks = [self._marks(index)[position] for index in indexes]
            sides = tuple(
                tuple(i for i, each in zip(indexes, marks, strict=True) if each == mark)
                for mark in sorted(set(marks))
            )
            together = sorted(marks, key=marks.index) == marks
            usual = position == 0 and marks[0].family == "letter"
            votes.append(together + usual + (set(marks) == score_marks))
            readings.append(sides)
        if votes[0] == votes[1] and min(map(len, readings)) > 1:
            raise self._choice("Partners can be read in two ways", "--sides", readings)
        return int(votes[1] > votes[0])

    def _refuse_unknown_partners(self, sides: _Sides, given: _Scores) -> None:
        columns = given or self._of_kind(Kind.SCORE)
        written = (scores_or_none(cell, 4) for i in columns for cell in self._cells(i))
        if len(columns) < 4 and all(len(scores) < 3 for scores in written if scores):
            a, b, c, d = sides
            raise self._choice(
                "Four players share two scores, so partners could be 1+2 against 3+4, or 1+3 "
                "against 2+4",
                "--sides",
                [(a + b, c + d), (a + c, b + d)],
            )

    def _find_scores(self, sides: _Sides) -> _Scores:
        taken = {index for side in sides for index in side}
        units: defaultdict[tuple[str, bool], list[int]] = defaultdict(list)
        for index in self._of_kind(Kind.SCORE):
            if index not in taken:
                units[self.meanings[index].unit, bool(self._marks(index))].append(index)
        groups = list(units.values())
        if not any(len(group) == len(sides) for group in groups):
            groups += self._unlike_score_columns(groups, len(sides))
        readings = [r for g in groups if len(g) > 1 and (r := self._match_scores(g, sides))]
        readings += [(g[0],) for g in groups if len(g) == 1 and not self._marks(g[0])]
        filled = [r for r in readings if self._holds_scores(r[0], len(sides) if len(r) == 1 else 1)]
        readings = self._distinct(filled, len(sides)) or sorted(readings, key=len)[-1:]
        if not readings:
            raise self._error(
                "The columns of the scores were not found. Name them with --scores: one for each "
                "side, or one that holds both, like 200-150.",
                NotUnderstood,
            )
        if len(readings) > 1:
            choices = [[(index,) for index in reading] for reading in readings]
            raise self._choice("More than one set of columns holds scores", "--scores", choices)
        if len(readings[0]) == 1 and self.marks.get(min(sides)) == _AWAY and sides[0] != min(sides):
            raise self._choice(
                "The away side stands first, so either side's score could be written first",
                "--sides",
                [sides[::-1], sides],
            )
        return readings[0]

    def _unlike_score_columns(self, groups: list[list[int]], count: int) -> list[list[int]]:
        """Scores under different words, under a merged heading, or under none."""
        marked = [index for group in groups for index in group if self._marks(index)]
        if len(marked) == count:
            return [marked]
        unnamed = self._of_kind(Kind.UNNAMED)
        numbers = [index for index in unnamed if self._holds_scores(index, 1)]
        if groups:
            return [
                [first, second]
                for first, *rest in groups
                for second in numbers
                if not rest and 0 < second - first <= 2 and self._holds_scores(first, 1)
            ]
        together = [[index] for index in unnamed if self._holds_scores(index, count)]
        return together or [[index for index in numbers if index > 0]]

    def _match_scores(self, group: list[int], sides: _Sides) -> _Scores | None:
        """The group's columns in the order of the sides."""
        if len(group) != len(sides):
            return None
        by_place = tuple(group[sorted(sides).index(side)] for side in sides)
        if not any(map(self._marks, group)):
            return by_place
        marked = self._by_mark(group)
        if len(marked) != len(sides):
            return None
        if all(self.marks.get(side) in marked for side in sides):
            return tuple(marked[self.marks[side]] for side in sides)
        by_number = tuple(marked[mark] for mark in sorted(marked))
        families = {mark.family for mark in marked}
        # The winner's score says nothing of whether the home side won.
        if len(families) > 1 or families & {"winner"}:
            return None
        if by_number == by_place and Mark("winner", 0) not in map(self.marks.get, sides):
            return by_number
        if families <= {*COUNTING, "us"} and by_number == by_place:
            return by_number
        raise self._choice(
            "It is not clear which score is whose",
            f"--sides {shlex.quote(_written(self.names, sides))} --scores",
            [[(index,) for index in order] for order in (by_number, by_number[::-1])],
        )

    def _by_mark(self, group: Iterable[int]) -> dict[Mark, int]:
        marked = {(self._marks(index) or (Mark("us", 0),))[0]: index for index in group}
        for initials, marks in (
            ((Mark("letter", 7), Mark("letter", 0)), (_HOME, _AWAY)),  # H and A
            ((Mark("letter", 5), Mark("letter", 0)), (Mark("us", 0), Mark("us", 1))),  # F and A
            ((Mark("winner", 0), _HOME), (Mark("winner", 0), Mark("winner", 1))),  # W and L
        ):
            if marked.keys() == set(initials):
                return {mark: marked[old] for old, mark in zip(initials, marks, strict=True)}
        return marked

    def _in_order_of(self, scores: _Scores, sides: _Sides) -> _Sides:
        """Sides that were found, put in the order of the scores that were given."""
        side_of = {self.marks.get(side): side for side in sides}
        marks = list(self._by_mark(scores))
        if len(scores) > 1 and set(marks) == side_of.keys():
            return tuple(side_of[mark] for mark in marks)
        return tuple(sorted(sides))

    def _distinct(self, readings: list[_Scores], count: int) -> list[_Scores]:
        """Without those that repeat another's scores, or that award league points for them."""
        values: dict[tuple[_Scores, ...], _Scores] = {}
        for reading in readings:
            each = count if len(reading) == 1 else 1
            rows = tuple(
                tuple(n for i in reading for n in scores_or_none(_cell(row, i), each) or ())
                for row in self.sample
            )
            values.setdefault(tuple(row for row in rows if row), reading)
        scores = [
            reading
            for rows, reading in values.items()
            if self.meanings[reading[0]].unit not in _LEAGUE_POINTS or max(map(max, rows)) > 3
        ]
        return scores or list(values.values())

    def _date(self, flag: str | None) -> int | None:
        if flag is not None:
            return self._index(flag, "--date") if flag else None
        for kind in (Kind.DATE, Kind.TIMESTAMP):
            found = [i for i in self._of_kind(kind) if any(map(_may_be_a_date, self._cells(i)))]
            if len({tuple(self._cells(index)) for index in found}) > 1:
                choices = [[(index,)] for index in found]
                raise self._choice("More than one column holds dates", "--date", choices)
            if found:
                return found[0]
        return None

    def _of_kind(self, *kinds: Kind) -> list[int]:
        return [index for index, each in enumerate(self.meanings) if each.kind in kinds]

    def _marks(self, index: int) -> tuple[Mark, ...]:
        return self.meanings[index].marks

    def _cells(self, index: int) -> list[str]:
        return [cell for row in self.sample if not is_nothing(cell := _cell(row, index))]

    def _holds_scores(self, index: int, count: int) -> bool:
        found = [scores_or_none(cell, count) is not None for cell in self._cells(index)]
        return any(found) and sum(found) * 2 >= len(found)

    def _choice(
        self, cause: str, flag: str, readings: Iterable[Iterable[tuple[int, ...]]]
    ) -> ResultsFileError:
        flags = [f"  {flag} {shlex.quote(_written(self.names, each))}" for each in readings]
        return self._error("\n".join([f"{cause}. Say which:", *flags]))

    def _error(
        self, message: str, kind: type[ResultsFileError] = ResultsFileError
    ) -> ResultsFileError:
        seen = ", ".join(self.names[:40]) + (", …" if len(self.names) > 40 else "")
        return kind(f"{message}\nThe columns are: {seen}", self.names)


def _cell(row: Sequence[str], index: int) -> str:
    return row[index] if index < len(row) else ""


def _may_be_a_date(cell: str) -> bool:
    """Not so "Saturday", nor the "Fecha 3" that means round 3."""
    return is_date(cell) or sum(map(str.isdigit, cell)) > 3


def _written(names: Sequence[str], groups: Iterable[tuple[int, ...]]) -> str:
    return ",".join("+".join(names[index] for index in group) for group in groups)
