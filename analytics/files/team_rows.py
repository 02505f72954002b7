"""Gathers the rows of an export's tournaments of teams, and checks that they fit together."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from analytics.files.export import TEAM_KINDS, Export, ExportLine, LineKind, Person
from analytics.files.model import Sheet, quoted
from analytics.files.teams import (
    Details,
    Entry,
    ExportFixture,
    ExportMember,
    ExportTeam,
    Setup,
    Slot,
    Stay,
    TeamEvent,
    read_details,
)
from analytics.names import name_key
from analytics.translation import _


def take_teams(export: Export, sheet: Sheet) -> tuple[Export, list[TeamEvent]]:
    """Return the export without its tournaments of teams, and those tournaments."""
    heads = [line for line in export.lines if line.kind is LineKind.TOURNAMENT]
    heads.sort(key=lambda line: line.event.id or 0)
    by_id = {(name_key(line.event.name), line.event.id): line.row for line in heads}
    # A row that was typed in joins the latest tournament of its name.
    by_id |= {(name, None): row for (name, _id), row in by_id.items()}
    rest, inside = [], defaultdict(list)
    for line in export.lines:
        if row := heads and by_id.get((name_key(line.event.name), line.event.id)):
            inside[row].append(line)
        elif line.kind in TEAM_KINDS or line.fixture is not None:
            with _at(sheet, line):
                message = _(
                    '{name} has lost its row of the kind "tournament"', name=quoted(line.event.name)
                )
                raise ValueError(message)
        else:
            rest.append(line)
    events = [_Gatherer(sheet, head).gather(inside[head.row]) for head in heads if inside[head.row]]
    return replace(export, lines=rest), events


@contextmanager
def _at(sheet: Sheet, line: ExportLine) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise sheet.refusal(line.row, error) from None


def _details(kind: type[Details], line: ExportLine) -> Details:
    try:
        return read_details(kind, line.details)
    except ValueError:
        message = _('under "details", {text} cannot be read', text=quoted(line.details))
        raise ValueError(message) from None


class _Gatherer:
    def __init__(self, sheet: Sheet, head: ExportLine) -> None:
        with _at(sheet, head):
            self.event = TeamEvent(head.event, head.game, _details(Setup, head), head.row)
        self.sheet, self.card = sheet, self.event.setup.card
        self.teams: dict[Person, ExportTeam] = {}
        self.members: set[tuple[Person, Person | None]] = set()
        self.numbered: dict[int | None, ExportFixture] = {}
        self.keys: set[str] = set()

    def gather(self, lines: list[ExportLine]) -> TeamEvent:
        """Take the rows in an order in which each finds what it refers to."""
        steps = (
            (self._team, [LineKind.TEAM, LineKind.ENTRANT]),
            (self._member, [LineKind.SQUAD]),
            (self._fixture, [LineKind.MATCH, LineKind.BYE, LineKind.FIXTURE]),
            (self._leg, [LineKind.LEG]),
            (self.event.penalties.append, [LineKind.PENALTY]),
        )
        lines = sorted(lines, key=lambda e: (e.fixture is None, e.fixture or 0, e.leg or 0))
        for step, kinds in steps:
            for line in (each for each in lines if each.kind in kinds):
                with _at(self.sheet, line):
                    step(line)
        for fixture in self.event.fixtures:
            with _at(self.sheet, fixture.line):
                self._check_result(fixture)
        self.event.teams.sort(key=lambda team: (team.entry.seed is None, team.entry.seed or 0))
        return self.event

    def _team(self, line: ExportLine) -> None:
        if len(line.sides[0]) != 1 or line.sides[0][0] in self.teams:
            raise ValueError(_('each team has one row, with its name under "a1"'))
        entry = _details(Entry, line)
        team = ExportTeam(line.sides[0][0], line.venue, entry, [], line.row, line.depth)
        self.teams[team.person] = team
        self.event.teams.append(team)

    def _known(self, side: tuple[Person, ...]) -> ExportTeam:
        if len(side) != 1 or side[0] not in self.teams:
            name = quoted(" + ".join(person.name for person in side))
            raise ValueError(_('{name} has no row of the kind "team"', name=name))
        return self.teams[side[0]]

    def _member(self, line: ExportLine) -> None:
        team, stay = self._known(line.sides[0]), _details(Stay, line)
        if stay.joined and stay.left and stay.left <= stay.joined:
            raise ValueError(_('under "details", a player leaves before joining'))
        # Teams of different divisions may share a player, and meet in their season's cup.
        may_share = self.event.event.season and not self.event.setup.division
        for person in line.sides[1]:
            place = person, team.person if may_share else None
            if (stay.left is None and place in self.members) or person in self.teams:
                raise ValueError(
                    _("{name} is in a squad already, or is a team", name=quoted(person.name))
                )
            if stay.left is None:
                self.members.add(place)
            team.members.append(ExportMember(person, stay, line.row))

    def _fixture(self, line: ExportLine) -> None:
        slot = _details(Slot, line)
        for side in filter(None, line.sides):
            self._known(side)
        is_ready = line.kind is LineKind.FIXTURE and slot.status == "ready"
        if (
            len(line.sides) > 2
            or (is_ready and not all(line.sides))
            or not (slot.key or line.sides[0])
        ):
            raise ValueError(_("a fixture is between two teams"))
        if line.fixture is not None and line.fixture in self.numbered:
            raise ValueError(_('another row has the same number under "fixture"'))
        fed_by = {feed[1] for feed in slot.feeds if feed}
        if len(slot.feeds) != (2 if slot.key else 0) or slot.key in self.keys or fed_by - self.keys:
            raise ValueError(_("this fixture does not follow from the bracket's earlier ones"))
        if slot.key:
            self.keys.add(slot.key)
        self.event.fixtures.append(fixture := ExportFixture(line, slot, []))
        if line.fixture is not None:
            self.numbered[line.fixture] = fixture

    def _leg(self, line: ExportLine) -> None:
        fixture = self.numbered.get(line.fixture)
        if fixture is None or fixture.line.kind is not LineKind.MATCH or fixture.line.forfeits:
            raise ValueError(_('under "fixture", give the number of a match that was played'))
        number = len(fixture.legs) + 1
        if number > len(self.card.legs) or (line.leg or 0) < number:
            raise ValueError(
                _("each leg has one row, numbered from 1 to {count}", count=len(self.card.legs))
            )
        if line.leg != number:
            raise ValueError(_("leg {number} is missing", number=number))
        size = 0 if line.forfeits else self.card.legs[number - 1].players
        if any(len(side) != size or self.teams.keys() & side for side in line.sides):
            raise ValueError(_("leg {number} takes {size} a side", number=number, size=size))
        if len(line.scores) != 2 or min(line.scores) < 0:
            raise ValueError(_("leg {number} needs two scores, from 0", number=number))
        fixture.legs.append(line)

    def _check_result(self, fixture: ExportFixture) -> None:
        line, slot, legs = fixture
        count = len(self.card.legs)
        if line.kind is not LineKind.MATCH:
            return
        if min(line.scores) < 0 or (self.card.score == "legs" and sum(line.scores) > count):
            raise ValueError(_("a card of {count} legs cannot have this score", count=count))
        is_level_tie = bool(slot.key) and not line.forfeits and line.scores[0] == line.scores[1]
        if is_level_tie and slot.decided_for is None:
            raise ValueError(_("a knockout match cannot be drawn"))
        if slot.decided_for is not None and not is_level_tie:
            raise ValueError(_('only a level match of a knockout takes "decided_for"'))
        if 0 < len(legs) < count:
            raise ValueError(_("leg {number} is missing", number=len(legs) + 1))
        home, away = (
            self.card.fixture_scores(self.event.played_legs(legs, {})) if legs else line.scores
        )
        if [home, away] != list(line.scores):
            raise ValueError(_("the legs make the score {home}–{away}", home=home, away=away))
