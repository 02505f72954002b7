"""Notices unused columns that hold the names of players: partners, more sides or another block."""

import re
from dataclasses import replace

from analytics.files.doubts.evidence import Evidence
from analytics.files.header import Group, written
from analytics.files.headings import LOSER, WINNER, Kind, heading_words, meaning
from analytics.files.model import Columns, doubt
from analytics.names import name_key, plain
from analytics.translation import _

# These may hold the names of players or of teams, who are not playing in that row.
_OFFICIAL = re.compile(
    r"\b(ref(eree)?|umpire|arbitr[oa]|juez|juiz|scorer|marker|anotador|witness|by|next|bye|sat|mvp"
    r"|descansa|host|venue|note?a?s?|comments?|capt?ain|capitan|coach|city|country|town|ciudad"
    r"|pais|place|location|lugar|sede)\b"
)
_DETAIL = re.compile(
    r"\b(nation(ality)?|club|state|region|school|colou?r|nick(name)?"
    r"|alias|apodo|e?mail|phone|id|code|surname|last|full|apellidos?|team|equipo|character|deck"
    r"|faction|flag|photo|url|user(name)?|rating|elo|seed|rank|age|handicap)\b"
)


def check_blocks(evidence: Evidence) -> None:
    """Stop if the columns that were read stand again, further left or right, with other matches."""
    layout = evidence.layout
    if evidence.columns.layout or layout.games:
        return
    own = [*sum(layout.sides, ()), *layout.scores]
    shifts = [index - min(own) for index in evidence.unused]
    found = [0]
    for shift in shifts:
        is_apart = all(abs(shift - other) > max(own) - min(own) for other in found)
        if is_apart and _is_a_block(evidence, own, shift):
            found.append(shift)
    if len(found) > 1 and len(layout.sides) == 2:
        found.sort()
        sides = [tuple(i + shift for i in side) for shift in found for side in layout.sides]
        scores = [index + shift for shift in found for index in layout.scores]
        names = layout.headings
        cause = _(
            "The columns {columns} are not used, and seem to be another block of matches.",
            columns=layout.named(sorted(i + shift for shift in found if shift for i in own)),
        )
        blocks = Columns(written(names, sides), written(names, scores) or None, layout="blocks")
        raise doubt(cause, [blocks, layout.as_reading()])


def _is_a_block(evidence: Evidence, own: list[int], shift: int) -> bool:
    header, layout = evidence.header, evidence.layout
    seats = [index + shift for side in layout.sides for index in side]
    if not {index + shift for index in own} <= set(evidence.unused):
        return False
    in_a_cell = 2 if len(layout.scores) == 1 else 1
    if not all(map(header.holds_names, seats)) or not all(
        header.holds_scores(index + shift, in_a_cell) for index in layout.scores
    ):
        return False
    if any(_repeats_the_sides(evidence, index) for index in seats):
        return False
    words = [set(re.findall(r"[^\W\d_]+|\d+", plain(name))) for name in layout.headings]
    changes = {frozenset(words[index] ^ words[index + shift]) for index in own}
    added = " ".join(min(changes))
    is_alike = len(changes) == 1 and not (_OFFICIAL.search(added) or _DETAIL.search(added))
    is_numbered = all(word.isdecimal() for change in changes for word in change) or (
        bool(layout.scores) and all("column" in words[index + shift] for index in own)
    )
    return is_alike or is_numbered or (bool(layout.scores) and _are_players(evidence, seats))


def check_partners(evidence: Evidence) -> None:
    """Stop if there are unused names for every side, or unused names with unused scores."""
    layout, header = evidence.layout, evidence.header
    if evidence.columns.sides or not evidence.unused:
        return
    named, sides, count = _columns_of_players(evidence), layout.sides, len(layout.sides)
    numbers = [index for index in evidence.unused if header.holds_scores(index)]
    numbers = [index for index in numbers if named and index > min(min(named), *layout.scores)]
    choices: list[tuple[list[Group], Group]] = []
    if named and len(named) % count == 0:
        choices.append((_with_partners(evidence, named), layout.scores))
        if count == len(named) == 2 and max(max(sides)) < min(named) and len(sides[0]) == 1:
            choices.append(([sum(sides, ()), tuple(named)], layout.scores))
    if named and len(numbers) == len(named) and len(layout.scores) == count:
        choices.append(([*sides, *((index,) for index in named)], (*layout.scores, *numbers)))
    if choices:
        plain_reading = replace(layout.as_reading(), layout=None)
        readings = [
            replace(
                plain_reading,
                sides=written(layout.headings, each),
                scores=plain_reading.scores
                if layout.games
                else written(layout.headings, own) or None,
            )
            for each, own in choices
        ]
        cause = _(
            "These columns are not used, and seem to hold players' names: {columns}.",
            columns=layout.named(named),
        )
        raise doubt(cause, [*readings, plain_reading])


def _columns_of_players(evidence: Evidence) -> list[int]:
    """Try the columns that go with the sides, then all that hold names, then each alone."""
    header, sides = evidence.header, evidence.layout.sides
    free = [index for index in evidence.unused if _may_hold_players(evidence, index)]
    named = list(filter(header.holds_names, free))
    beside = [index for index in named if index - 1 in (side[-1] for side in sides)]
    alike = [index for share in _by_heading(evidence, named) for index in share]
    for columns in (sorted(alike), beside, named):
        fits = columns and (len(columns) % len(sides) == 0 or columns is named)
        if fits and (_are_players(evidence, columns) or _are_fixed_partners(evidence, columns)):
            return columns
    if not header.holds_names(sides[0][0]):
        numbered = [i for share in _by_heading(evidence, free) for i in share]
        if _are_numbered_partners(evidence, numbered):
            return sorted(numbered)
    return [index for index in named if _are_players(evidence, [index])]


def _are_numbered_partners(evidence: Evidence, columns: list[int]) -> bool:
    """Where players are numbers, say whether these columns always hold two more of them."""
    roster = {key for match in evidence.matches for side in match.sides for key in side}
    rows = [({name_key(row[i]) for i in columns}, match) for match, row in evidence.rows]
    return len(rows) > 3 and all(
        len(keys) == len(match.sides) and keys <= roster.difference(*match.sides)
        for keys, match in rows
    )


def _may_hold_players(evidence: Evidence, index: int) -> bool:
    heading = evidence.layout.headings[index]
    return (
        not _OFFICIAL.search(" ".join(heading_words(heading)))
        and not {WINNER, LOSER}.intersection(meaning(heading).marks)
        and not _repeats_the_sides(evidence, index)
    )


def _repeats_the_sides(evidence: Evidence, index: int) -> bool:
    """Say whether a column often names somebody who is already in the row's match."""
    rows = [(match, name_key(row[index])) for match, row in evidence.rows if row[index].strip()]
    return 2 * sum(any(key in side for side in match.sides) for match, key in rows) >= len(rows)


def _are_players(evidence: Evidence, columns: list[int]) -> bool:
    """Say whether a fair part of each column's names also stand under the sides or the others."""
    roster = {key for match in evidence.matches for side in match.sides for key in side}
    keys = [list(map(name_key, evidence.header.cells(index))) for index in columns]
    known = [sum(key in roster for key in each) for each in keys]
    if 4 * sum(known) < sum(map(len, keys)):
        return False
    if columns == sorted(side[-1] + 1 for side in evidence.layout.sides):
        return True  # One stands beside each side.
    return all(
        count or any(not set(each).isdisjoint(other) for other in keys if other is not each)
        for count, each in zip(known, keys, strict=True)
    )


def _are_fixed_partners(evidence: Evidence, columns: list[int]) -> bool:
    """Say whether each player has a second name beside them, which nobody else ever has."""
    layout = evidence.layout
    firsts = [meaning(layout.headings[side[0]]) for side in layout.sides]
    if len(columns) != len(firsts) or any(each.kind is not Kind.PLAYER for each in firsts):
        return False
    if any(_DETAIL.search(" ".join(heading_words(layout.headings[i]))) for i in columns):
        return False
    sides = _with_partners(evidence, columns)
    words = [[set(heading_words(layout.headings[i])) for i in side] for side in sides]
    pairs = {
        (name_key(row[s[0]]), name_key(row[s[-1]])) for _m, row in evidence.rows for s in sides
    }
    everyone = [key for pair in pairs for key in pair]
    return all(each[0] & each[-1] for each in words) and len(set(everyone)) == len(everyone)


def _by_heading(evidence: Evidence, columns: list[int]) -> list[Group]:
    """For each side, list the columns whose headings have the word that tells that side apart."""
    headings = evidence.layout.headings
    words = [set(heading_words(headings[side[0]])) for side in evidence.layout.sides]
    own = [each - set.intersection(*words) for each in words]
    return [tuple(i for i in columns if each & set(heading_words(headings[i]))) for each in own]


def _with_partners(evidence: Evidence, columns: list[int]) -> list[Group]:
    """Give each column to the side whose heading it resembles, or else in order of position."""
    sides, shares = evidence.layout.sides, _by_heading(evidence, columns)
    size = len(columns) // len(sides)
    if sorted(sum(shares, ())) != columns or any(len(share) != size for share in shares):
        places = [sorted(sides).index(side) for side in sides]
        shares = [tuple(columns[place * size : (place + 1) * size]) for place in places]
    return [side + share for side, share in zip(sides, shares, strict=True)]
