"""How a file differs from the tournaments that it names. Nothing is written here."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import gettext as _

from analytics.files.export import Person
from analytics.names import name_key
from tournaments.errors import Conflict, Invalid
from tournaments.models import League, Match, Penalty, Result, Seat, Tournament
from tournaments.services.figures import Figures
from tournaments.services.import_rows import Batch, Part, Row

Ids = tuple[tuple[int, ...], ...]
IdsOf = Callable[[tuple[Person, ...]], tuple[int, ...]]


class Meeting(NamedTuple):
    """What makes a row the same match as one imported before. A bye has no day."""

    day: date | None
    sides: Ids


class Stored(NamedTuple):
    match: int
    revision: int
    meeting: Meeting
    figures: Figures
    is_imported: bool

    @property
    def is_bye(self) -> bool:
        return len(self.meeting.sides) == 1

    @property
    def is_void(self) -> bool:
        return not (self.figures.scores or self.is_bye)


@dataclass
class Changes:
    """To one tournament, which is None if it is new."""

    part: Part
    tournament: Tournament | None
    added: list[tuple[Row, Ids]] = field(default_factory=list)
    changed: list[tuple[Row, Stored]] = field(default_factory=list)
    removed: list[Stored] = field(default_factory=list)
    unchanged: int = 0
    penalties: list[Penalty] = field(default_factory=list)
    lifted: list[Penalty] = field(default_factory=list)

    @property
    def replaces_all(self) -> bool:
        """Then this is probably another file of the same name."""
        return bool(self.removed) and not (self.unchanged or self.changed)


def compare(league: League, batch: Batch, ids_of: IdsOf) -> Iterator[Changes]:
    for part, tournament in _tournaments(league, batch):
        changes = Changes(part, tournament)
        _compare_matches(changes, _stored(tournament, batch) if tournament else [], ids_of)
        if batch.is_export:
            _compare_penalties(changes, ids_of)
        if tournament and not takes_imports(tournament):
            if changes.added or changes.changed or changes.penalties or not batch.is_export:
                message = _("“%s” is paired on the site. Import under another name.")
                raise Conflict(message % tournament)
            changes.removed, changes.lifted = [], []
        yield changes


def takes_imports(tournament: Tournament) -> bool:
    return tournament.is_ladder and not tournament.is_for_bots


def _tournaments(league: League, batch: Batch) -> Iterator[tuple[Part, Tournament | None]]:
    """By name. Several of one name go by id if the export is this league's, and else in order."""
    known: defaultdict[str, list[Tournament]] = defaultdict(list)
    for tournament in league.tournaments.order_by("pk"):
        known[name_key(tournament.name)].append(tournament)
    named: defaultdict[str, list[Part]] = defaultdict(list)
    for part in sorted(batch.parts, key=lambda part: part.event.id or 0):
        named[name_key(part.event.name)].append(part)
    for key, parts in named.items():
        by_id: dict[int | None, Tournament] = {each.pk: each for each in known[key]}
        if all(part.event.id in by_id for part in parts):
            yield from ((part, by_id[part.event.id]) for part in parts)
        else:
            in_order = iter(list(filter(takes_imports, known[key])) or known[key])
            yield from ((part, next(in_order, None)) for part in parts)


def _compare_matches(changes: Changes, stored: list[Stored], ids_of: IdsOf) -> None:
    exact: defaultdict[tuple[Meeting, str], deque[Stored]] = defaultdict(deque)
    for old in stored:
        exact[old.meeting, _mark(old.figures)].append(old)
    unmatched = []
    for row in changes.part.rows:
        sides = tuple(map(ids_of, row.sides))
        if len(set().union(*sides)) < sum(map(len, sides)):
            raise Invalid(f"{row.place}: " + _("one player is named twice."))
        meeting = Meeting(row.day if len(sides) > 1 else None, sides)
        if exact and (same := exact.get((meeting, _mark(row.figures)))):
            same.popleft()
            changes.unchanged += 1
        else:
            unmatched.append((row, meeting))
    spare: defaultdict[Meeting, deque[Stored]] = defaultdict(deque)
    left = (old for olds in exact.values() for old in olds)
    for old in sorted(left, key=lambda old: (old.is_void, old.match)):
        spare[old.meeting].append(old)
    for row, meeting in unmatched:
        if olds := spare.get(meeting):
            changes.changed.append((row, olds.popleft()))
        else:
            changes.added.append((row, meeting.sides))
    left = (old for olds in spare.values() for old in olds)
    changes.removed = [old for old in left if old.is_imported and not old.is_void]


def _mark(figures: Figures) -> str:
    return repr([each or None for each in figures])


def _stored(tournament: Tournament, batch: Batch) -> list[Stored]:
    """An export is set against the matches as they stand, less the detail that it lacks.

    Any other file is set against what was last imported, so that the same file again does not
    undo a correction made on the site.
    """
    seated: defaultdict[int, defaultdict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    seats = Seat.objects.filter(match__tournament=tournament).order_by()
    for match, side, player in seats.values_list("match", "side", "player"):
        seated[match][side].append(player)
    results = Result.objects.filter(match__tournament=tournament).order_by("pk")
    imported = set(results.filter(source__gt="").values_list("match", flat=True))
    if batch.is_export:
        results, names = results.filter(state=Result.State.FINAL), ["scores", "games", "forfeits"]
    else:
        results, names = results.filter(source__gt=""), list(Figures._fields)
    latest = {
        match: (day, Figures(**dict(zip(names, figures, strict=True))))
        for match, day, *figures in results.values_list("match", "played_on", *names)
    }
    stored = []
    for pk, revision, status in tournament.matches.values_list("pk", "revision", "status"):
        is_bye = status == Match.Status.BYE
        if is_bye or pk in latest:
            day, figures = (None, Figures()) if is_bye else latest[pk]
            sides = tuple(tuple(sorted(side)) for _index, side in sorted(seated[pk].items()))
            stored.append(
                Stored(pk, revision, Meeting(day, sides), figures, is_bye or pk in imported)
            )
    return stored


def _compare_penalties(changes: Changes, ids_of: IdsOf) -> None:
    """A penalty that somebody gave on the site is never lifted by a file."""
    wanted: Counter[tuple[int, Decimal, str]] = Counter(
        (ids_of(row.sides[0])[0], points, reason) for row, points, reason in changes.part.penalties
    )
    for old in changes.tournament.penalties.all() if changes.tournament else ():
        if wanted[key := (old.player_id, old.points, old.reason)]:
            wanted[key] -= 1
        elif old.given_by_id is None:
            changes.lifted.append(old)
    changes.penalties = [
        Penalty(player_id=player, points=points, reason=reason)
        for player, points, reason in wanted.elements()
    ]
