"""Reads a row for each player. The rows that share a match's number, date and round are a match."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from analytics.files.header import Group, Header, written
from analytics.files.headings import Kind
from analytics.files.layout import (
    Entry,
    Guess,
    Layout,
    Rows,
    Sureness,
    details,
    gathered,
    total_entry,
)
from analytics.files.layouts import total_rows
from analytics.files.model import MAX_SIDES, Columns, quoted, too_many_sides
from analytics.files.scores import says_total, scores_or_none
from analytics.names import name_key, plain
from analytics.translation import _

_NUMBER = r"(no?|n[º°o]|nr|nro|num(ber|ero)?|id|#)\.?"
_MATCH = re.compile(
    rf"({_NUMBER} ?(de )?)?"
    rf"(game|match|fixture|table|session|partid[ao]|juego|jogo|encuentro|mesa)( ?{_NUMBER})?"
)
_HAND = re.compile(rf"(hand|deal|man?o)( ?{_NUMBER})?")
_TEAM = re.compile(
    rf"(team|side|pair|colou?r|equip[oea]|pareja|dupla|time|bando|lado)( ?{_NUMBER})?"
)
_OUTCOMES = {
    **dict.fromkeys(["w", "win", "won", "winner", "g", "gano", "gana", "ganador", "victoria"], "1"),
    **dict.fromkeys(
        ["l", "loss", "lost", "loser", "p", "perdio", "pierde", "perdedor", "derrota"], "0"
    ),
}
_PLACE = re.compile(
    r"place|placing|rank|finish|pos(ition|icion|icao)?|puesto|lugar|colocacao|won\??|win\??|w/l"
    r"|outcome|result(ado)?"
)
_FIRST = re.compile(r"1(st|o|ro|er|[.°])?|first|primero|y(es)?|si|sim|true|x")
_MOST_PARTNERS = 100
_Sides = list[list[list[str]]]  # Each side's rows.


class _Seat(NamedTuple):
    """Holds a player's row, both with its match filled in from above and as it was typed."""

    number: int
    row: list[str]
    match: tuple[str, ...]
    typed: list[str]


@dataclass(frozen=True)
class _PlayerRows(Layout):
    name = "player-rows"

    match: Group = ()
    team: int | None = None
    outcomes: bool = False  # The scores are words: "won" and "lost".

    @property
    def _keys(self) -> list[int]:
        return [*self.match, *(i for i in (self.date, self.round, self.division) if i is not None)]

    def entries(self, rows: Rows) -> Iterator[Entry]:
        (name,), (score,), keys = self.sides[0], self.scores, self._keys
        key_of, above = cache(name_key), [""] * len(self.headings)
        is_total = cache(lambda cell: says_total([cell]))
        labels = keys if 0 in (name, self.team, self.winner) else [0, *keys]
        seats: list[_Seat] = []
        left_out: dict[int, ValueError | None] = {}  # A total has no error.
        for number, row in rows:
            is_labelled = any(is_total(row[i]) for i in labels)
            if is_labelled or (not row[name] and (not row[score] or is_total(row[0]))):
                left_out[number] = None
            elif wrong := [
                row[i]
                for i in self.match
                if row[i].startswith("#") and not row[i][1:].strip().isdecimal()
            ]:
                cause = _("{cell} is not a match's number", cell=quoted(wrong[0]))
                left_out[number] = ValueError(cause)
            else:
                # What is written once holds for the rows below it.
                above = [c if c.strip() or i not in keys else above[i] for i, c in enumerate(row)]
                seats.append(_Seat(number, above, tuple(key_of(above[i]) for i in keys), row))
        if any(is_total(seat.row[name]) for seat in seats):
            left_out |= self._totals(seats)
        for number, error in sorted(left_out.items()):
            yield (number, error, self) if error else total_entry(number)
        matches: dict[tuple[str, ...], tuple[int, defaultdict[object, list[list[str]]]]] = {}
        for number, row, match, _typed in seats:
            if number not in left_out:
                sides = matches.setdefault(match, (number, defaultdict(list)))[1]
                sides[(self.team is not None and key_of(row[self.team])) or number].append(row)
        everyone = [side for _first, sides in matches.values() for side in sides.values()]
        shared = all(len({row[score].strip() for row in side} - {""}) < 2 for side in everyone)
        for number, sides in matches.values():
            yield self._entry(number, list(sides.values()), shared)

    def _totals(self, seats: list[_Seat]) -> dict[int, ValueError | None]:
        """Find the totals among the rows with a name such as "Suma". A wrong total has an error."""
        (name,), (score,), keys = self.sides[0], self.scores, self._keys
        word_in = cache(lambda cell: plain(cell).rstrip(":") if says_total([cell]) else "")
        lines = []
        for number, row, match, typed in seats:
            points = scores_or_none(row[score], 1)
            line = total_rows.Line(
                number,
                word=word_in(row[name]),
                score=points[0] if points else None,
                is_unscored=not points and not any(map(str.isalpha, row[score][:200])),
                match=match,
                team="" if self.team is None else name_key(row[self.team]),
                names_its_match=any(typed[i].strip() for i in keys),
            )
            lines.append(line)
        error = ValueError(_("this seems to be a total, but the scores do not add up to it"))
        return {n: None if adds_up else error for n, adds_up in total_rows.find(lines).items()}

    def _entry(self, number: int, sides: _Sides, shared: bool) -> Entry:
        """Put a match together. Partners' scores are added up, unless they are always the same."""
        (name,), (score,), width = self.sides[0], self.scores, len(self.headings)
        if len(sides) < 2:
            return number, ValueError(_("no opponent has a row in this match")), self
        if len(sides) > MAX_SIDES:
            return number, too_many_sides(len(sides)), self
        if max(map(len, sides)) > _MOST_PARTNERS:
            cause = _("a side has more than the limit of {limit} players", limit=_MOST_PARTNERS)
            return number, ValueError(cause), self
        cells = self.cells_about(self._naming_the_winner(sides))
        for side in sides:
            scores = [row[score] for row in side if row[score].strip()] or [""]
            if self.outcomes:
                scores = [_OUTCOMES.get(plain(cell), cell) for cell in scores]
            if len(scores) > 1 and not shared:
                odd = [cell for cell in scores if not scores_or_none(cell, 1)]
                scores = odd or [str(sum(sum(scores_or_none(cell, 1) or ()) for cell in scores))]
            cells += [*(row[name] for row in side), scores[0]]
        cells += [cell for side in sides for row in side for cell in row[width:]]
        return number, cells, gathered(tuple(map(len, sides)), self.headings[name])

    def _naming_the_winner(self, sides: _Sides) -> list[str]:
        """Return the first row. If a mark such as "1" or "yes" shows who won, put in the name."""
        first, (name,), column = sides[0][0], self.sides[0], self.winner
        if column is None:
            return first
        won = [side[0][name] for side in sides if _has_won(side[0][column])]
        if len(won) == 1 or (won and _has_won(first[column])):
            return [*first[:column], won[0] if len(won) == 1 else "", *first[column + 1 :]]
        return first

    def as_columns(self, given: Columns) -> Columns:
        team = "" if self.team is None else self.headings[self.team]
        match = written(self.headings, [self.match])
        return replace(super().as_columns(given), layout="player-rows", match=match, team=team)

    def used(self) -> set[int | None]:
        return {*super().used(), *self.match, self.team}

    def notes(self) -> Iterator[str]:
        yield _("A row for each player, in matches by {columns}.", columns=self.named(self.match))
        if self.team is not None:
            yield _("Partners have the same {column}.", column=self.headings[self.team])
        yield _("Scores: {columns}.", columns=self.named(self.scores))


@lru_cache(maxsize=256)
def _has_won(cell: str) -> bool:
    return _FIRST.fullmatch(plain(cell)) is not None or _OUTCOMES.get(plain(cell)) == "1"


def _places(header: Header, keys: list[str], scores: list[int]) -> int | None:
    """Find a column of places or outcomes. A "position" may be a seat, which follows no score."""
    for index, key in enumerate(keys):
        if index in scores or not _PLACE.fullmatch(key):
            continue
        is_a_seat = key.startswith("pos") and not _follows_scores(header, index, scores[0])
        if not is_a_seat and any(map(_has_won, header.cells(index))):
            return index
    return None


def _follows_scores(header: Header, places: int, scores: int) -> bool:
    """Say whether, from one place to the next, the score nearly always rises, or always falls."""
    rows = [row for row in header.scores((places, scores), 2) if len(row) == 2]
    rises = [b[1] > a[1] for a, b in pairwise(rows) if b[0] == a[0] + 1 and b[1] != a[1]]
    return len(rises) > 3 and not 0.1 < sum(rises) / len(rises) < 0.9


def guess(header: Header, columns: Columns) -> Guess | None:
    if "," in f"{columns.sides}{columns.scores}":
        return None
    keys = [plain(re.sub(r"_", " ", name)) for name in header.names]

    def chosen(flag: str, found: list[int]) -> list[int]:
        given = getattr(columns, flag)
        if given is None:
            return found
        return [header.index(name, f"--{flag}") for name in given.split("+") if name]

    names = chosen("sides", header.of_kind(Kind.PLAYER) or header.of_kind(Kind.TEAM))
    scores = header.of_kind(Kind.SCORE)
    scores = chosen("scores", [i for i in scores if header.holds_scores(i)] or scores)
    if len(names) != 1 or not scores or any(header.marks(i) for i in names if not columns.sides):
        return None
    about = details(header, columns, [*names, *scores])
    if about["winner"] is None:
        about["winner"] = _places(header, keys, scores)
    match = chosen("match", [i for i, key in enumerate(keys) if _MATCH.fullmatch(key)])
    if columns.match is None:
        match += [index for index, key in enumerate(keys) if _HAND.fullmatch(key)]
    teams = chosen("team", [i for i, k in enumerate(keys) if _TEAM.fullmatch(k) and i not in names])
    if not match:
        others = [i for i, key in enumerate(keys) if re.fullmatch(_NUMBER, key)]
        others += [i for i in (about["round"], about["date"]) if i is not None]
        repeating = [i for i in others if len(set(header.cells(i))) < len(header.cells(i))]
        readings = [Columns(match=header.names[index]) for index in repeating]
        cause = _("There is a row for each player, but no column numbers the matches")
        return Guess(Sureness.POSSIBLE, header.choice(cause, readings)) if readings else None
    if len(scores) > 1:
        readings = [header.reading(scores=[index]) for index in scores]
        cause = _("More than one set of columns holds scores")
        return Guess(Sureness.PROBABLE, header.choice(cause, readings))
    layout = _PlayerRows(
        header.names,
        (tuple(names),),
        tuple(scores),
        **about,
        match=tuple(match),
        team=min(teams, default=None),
        outcomes=not header.holds_scores(scores[0]) and not columns.lowest_wins,
    )
    return Guess(Sureness.CERTAIN if columns.sides or columns.match else Sureness.PROBABLE, layout)
