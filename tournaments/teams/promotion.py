"""Who goes up and who goes down between a season's divisions."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from django.utils.translation import gettext as _

from analytics.standings import Row
from tournaments import limits, questions
from tournaments.models import Entrant, Tournament
from tournaments.questions import Question
from tournaments.standings import counting, tables

Mark = Literal["up", "down", "level", "withdrawn"]


class Division(NamedTuple):
    """Holds a division's table, and the rows and entries of the teams that have not withdrawn."""

    tournament: Tournament
    rows: Sequence[Row]
    staying: list[tuple[Row, Entrant]]
    has_above: bool
    has_below: bool
    is_behind: bool

    @property
    def has_results(self) -> bool:
        return any(row.played for row in self.rows)

    @property
    def most_swapped(self) -> int:
        borders = [self.has_above, self.has_below].count(True)
        return len(self.staying) // borders if borders else limits.ENTRANTS


def read(tournaments: Sequence[Tournament]) -> list[Division]:
    """Read these tournaments, the top tier first. One that has no tier borders on none."""
    tiers = {each.division for each in tournaments if each.division}
    found = []
    for each in tournaments:
        scope = counting.Scope(each.league, None, each)
        rows, _has_pairs, is_behind = tables.for_page(scope, each.ranks_by)
        playing = each.entrants.filter(has_withdrawn=False).select_related("player", "partner")
        entrants = {frozenset(map(str, entrant.player_ids)): entrant for entrant in playing}
        staying = [
            (row, entrants[key]) for row in rows if (key := frozenset(row.players)) in entrants
        ]
        own = each.division or 0
        above, below = any(tier < own for tier in tiers), any(tier > own for tier in tiers)
        found.append(Division(each, rows, staying, above, below, is_behind))
    return found


def why_not(divisions: Sequence[Division], swap: int) -> str:
    """Say why that many teams cannot go up and down, or return ""."""
    tiers = [each.tournament.division for each in divisions]
    for each in divisions:
        name, tier = each.tournament.name, each.tournament.division
        if swap and (each.has_above or each.has_below) and tiers.count(tier) > 1:
            message = _(
                "%s shares its tier with another division, so it is unclear who goes where. "
                "Let 0 go up and down, and then move the teams yourself."
            )
            return message % name
        if swap > each.most_swapped:
            message = _(
                "At most %(most)d can go up and down, given the teams in %(name)s: %(teams)d."
            )
            return message % {"most": each.most_swapped, "name": name, "teams": len(each.staying)}
    return ""


def marks(division: Division, swap: int) -> dict[tuple[str, ...], Mark]:
    """Mark the rows, by their players, as things stand. A tie across a line is `level`."""
    rows = [row for row, _entrant in division.staying]
    staying = {row.players for row in rows}
    found: dict[tuple[str, ...], Mark] = {}
    if not division.tournament.is_ladder:
        found = {row.players: "withdrawn" for row in division.rows if row.players not in staying}
    if not (swap and division.has_results):
        return found
    ends: list[tuple[Mark, bool, list[Row]]]
    ends = [("up", division.has_above, rows), ("down", division.has_below, rows[::-1])]
    for mark, has_border, order in ends:
        if has_border:
            found |= dict.fromkeys((row.players for row in order[:swap]), mark)
            found |= dict.fromkeys((row.players for row in _level(order, swap)), "level")
    return found


def without_unplayed_borders(divisions: Sequence[Division]) -> list[Division]:
    """Close the borders of each division with no results, whose order says nothing."""
    closed = list(divisions)
    for at, (upper, lower) in enumerate(pairwise(divisions)):
        if not (upper.has_results and lower.has_results):
            closed[at] = closed[at]._replace(has_below=False)
            closed[at + 1] = closed[at + 1]._replace(has_above=False)
    return closed


def split(division: Division, swap: int) -> tuple[list[Entrant], list[Entrant], list[Entrant]]:
    """Return those who go up, stay and go down. Ask about a tie across a line."""
    entrants = {row.players: entrant for row, entrant in division.staying}
    rows = [row for row, _entrant in division.staying]
    up: list[Row] = []
    down: list[Row] = []
    if division.has_above:
        up = _first(division, rows, swap, _("%(teams)s are level in %(name)s. Who goes up?"))
    rest = [row for row in rows if row not in up]
    if division.has_below:
        text = _("%(teams)s are level in %(name)s. Who goes down?")
        down = _first(division, rest[::-1], swap, text)[::-1]
    stay = [row for row in rest if row not in down]
    above, same, below = ([entrants[row.players] for row in part] for part in (up, stay, down))
    return above, same, below


def _level(order: list[Row], count: int) -> list[Row]:
    """Return the rows that share a rank across the line after the first `count`."""
    if not 0 < count < len(order) or order[count - 1].rank != order[count].rank:
        return []
    return [row for row in order if row.rank == order[count].rank]


def _first(division: Division, order: list[Row], count: int, text: str) -> list[Row]:
    level = _level(order, count)
    chosen = [row for row in order[:count] if row not in level]
    while len(chosen) < count:
        choices = {str(index): row.name for index, row in enumerate(level)}
        names = {"teams": "; ".join(choices.values()), "name": division.tournament.name}
        answer = questions.ask(Question(text % names, choices))
        chosen.append(level.pop(int(answer)))
    return chosen
