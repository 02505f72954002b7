"""Finds the columns that name the players, and who is on whose side."""

from collections import defaultdict
from collections.abc import Iterable

from analytics.files.header import Group, Header, NotUnderstood
from analytics.files.headings import THEM, US, WINNER, Kind, Mark
from analytics.names import name_key
from analytics.translation import _

# The sides in order, each with the mark that its headings share.
Sides = dict[Group, Mark | None]


def given_sides(header: Header, flag: str) -> Sides:
    groups = [
        tuple(header.index(name, "--sides") for name in side.split("+") if name.strip())
        for side in flag.split(",")
    ]
    if len(set(groups)) < max(len(groups), 2) or not all(groups):
        raise header.error(
            _("A match has two or more sides."), " Give --sides Home,Away or --sides a1+a2,b1+b2."
        )
    shared = {group: set.intersection(*(set(header.marks(i)) for i in group)) for group in groups}
    return {group: marks.pop() if len(marks) == 1 else None for group, marks in shared.items()}


def find_sides(header: Header, given_scores: Group, *, scored: bool = True) -> Sides:
    kinds = (Kind.TEAM, Kind.PLAYER, Kind.PARTNER, Kind.BARE)
    named = [index for index in header.of_kind(*kinds) if index not in given_scores]
    scores = given_scores or tuple(header.of_kind(Kind.SCORE))
    score_marks = {mark for index in scores for mark in header.marks(index)[:1]}
    readings = _marked(header, named, score_marks) or _unmarked(header, named)
    readings = [each for each in readings if set(each.values()) <= score_marks] or readings
    readings = [each for each in readings if not _says_who_won(header, each, readings)]
    if not readings:
        raise header.error(
            _("The columns of the sides were not found."),
            " Name them with --sides, as in "
            "--sides Home,Away or --sides a1+a2,b1+b2, and the scores with --scores.",
            NotUnderstood,
        )
    if len(readings) > 1:
        raise _choice(header, _("The sides can be read in more than one way"), readings)
    sides = list(readings[0])
    if len(set(map(len, sides))) > 1:
        raise _choice(header, _("One side has more columns than another"), [sides])
    if len(sides[0]) > 1:
        _refuse_repeated_seats(header, sides)
    else:
        _refuse_merged_headings(header, sides)
        if len(sides) == 4 and scored:
            _refuse_unknown_partners(header, sides, scores)
    return readings[0]


def _says_who_won(header: Header, sides: Sides, readings: list[Sides]) -> bool:
    """Say whether "Winner" and "Loser" only repeat the names of two other columns."""

    def names(reading: Sides) -> list[set[str]]:
        return [{name_key(row[index]) for index in sum(reading, ())} for row in header.sample]

    return WINNER in sides.values() and any(
        WINNER not in other.values()
        and all(
            own - {""} <= theirs for own, theirs in zip(names(sides), names(other), strict=True)
        )
        for other in readings
    )


def _marked(header: Header, named: list[int], score_marks: set[Mark]) -> list[Sides]:
    """Return a reading for each family of marks that tells two sides apart."""
    in_doubt = [i for i in named if len(header.marks(i)) == 2 and not header.meanings[i].sure]
    position = _position_of_side(header, in_doubt, score_marks) if in_doubt else 0
    has_opponents = any(THEM in header.marks(index) for index in named)
    families: defaultdict[str, dict[int, Mark]] = defaultdict(dict)
    mark = None
    for index in named:
        meaning = header.meanings[index]
        if meaning.kind is Kind.PARTNER and not meaning.marks and mark:
            pass  # A plain "Partner" is on the side of the column before it.
        elif has_opponents and not meaning.sure:
            mark = US
        else:
            mark = meaning.marks[position if index in in_doubt else 0] if meaning.marks else None
        if mark:
            families[mark.family][index] = mark
    readings = [
        _grouped({index: members[index] for index in indexes})
        for members in families.values()
        for indexes in _teams_apart_from_players(header, members)
    ]
    return [sides for sides in readings if len(sides) > 1]


def _unmarked(header: Header, named: list[int]) -> list[Sides]:
    """Find a heading that is repeated for each side, as in "Team, Score, Team, Score"."""
    readings: list[Sides] = [
        {(i,): None for i in header.of_kind(kind) if i in named and not header.marks(i)}
        for kind in (Kind.TEAM, Kind.PLAYER)
    ]
    return [sides for sides in readings if len(sides) > 1]


def _grouped(members: dict[int, Mark]) -> Sides:
    return {
        tuple(index for index in members if members[index] == mark): mark
        for mark in sorted(set(members.values()))
    }


def _teams_apart_from_players(header: Header, members: dict[int, Mark]) -> list[list[int]]:
    """Separate teams from players: beside "Home player", "Home" is a team and not a partner."""
    teams = [
        index
        for index in header.of_kind(Kind.TEAM, Kind.BARE)
        if index in members and header.marks(index) == (members[index],)
    ]
    others = [index for index in members if index not in teams]
    players = [index for index in others if header.meanings[index].kind is not Kind.PARTNER]
    if {members[index] for index in teams} & {members[index] for index in players}:
        return [teams, others]
    return [list(members)]


def _position_of_side(header: Header, indexes: list[int], score_marks: set[Mark]) -> int:
    """Decide whether the first or the second mark is the side, in "A1" or "Player 1B"."""
    votes, readings = [], []
    for position in (0, 1):
        marks = [header.marks(index)[position] for index in indexes]
        adjacent = sorted(marks, key=marks.index) == marks
        usual = position == 0 and marks[0].family == "letter"
        votes.append([adjacent, usual, set(marks) == score_marks].count(True))
        readings.append(_grouped(dict(zip(indexes, marks, strict=True))))
    if votes[0] == votes[1] and min(map(len, readings)) > 1:
        raise _choice(header, _("Partners can be read in two ways"), readings)
    return int(votes[1] > votes[0])


def _refuse_repeated_seats(header: Header, sides: list[Group]) -> None:
    """Refuse "Player 1, Player 2, Player 1, Player 2", whose numbers may be seats or sides."""
    meanings = [{header.meanings[index] for index in side} for side in sides]
    alike = all(len(each) == 1 and not each.pop().sure for each in meanings)
    if alike and max(sides[0]) > min(sides[1]) and min(sides[0]) < max(sides[1]):
        across = list(zip(*sides, strict=True))
        raise _choice(header, _("Partners can be read in two ways"), [across, sides])


def _refuse_merged_headings(header: Header, sides: list[Group]) -> None:
    beside = [index + 1 for (index,) in sides]
    unnamed = header.of_kind(Kind.UNNAMED)
    if all(i in unnamed and header.cells(i) and not header.holds_scores(i) for i in beside):
        raise _choice(
            header,
            _("Beside each side is a column without a heading, which may hold partners"),
            [[(index - 1, index) for index in beside], sides],
        )


def _refuse_unknown_partners(header: Header, sides: list[Group], scores: Group) -> None:
    a, b, c, d = sides
    pairings = [(a + b, c + d), (a + c, b + d)]
    rows = header.scores(scores, 4)
    if len(scores) < 4 and all(len(row) < 3 for row in rows):
        cause = _("Four players share two scores: partners could be 1+2 and 3+4, or 1+3 and 2+4")
        raise _choice(header, cause, pairings)
    if len(scores) == 4 and rows and all(len(row) == 4 for row in rows):
        for pairing, partner, rival in zip(pairings, (1, 2), (2, 1), strict=True):
            if all(row[0] == row[partner] and row[rival] == row[3] for row in rows):
                as_pairs = [scores[0], scores[rival]]
                raise header.choice(
                    _("The four scores always come in equal twos, as partners' would"),
                    [header.reading(sides=pairing, scores=as_pairs), header.reading(sides=sides)],
                )


def _choice(header: Header, cause: str, readings: Iterable[Iterable[Group]]) -> Exception:
    return header.choice(cause, (header.reading(sides=sides) for sides in readings))
