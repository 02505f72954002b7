"""Reads a tournament's matches in a form that can be compared with a file."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any, NamedTuple

from django.db.models import QuerySet

from tournaments.models import Match, Result, Seat, Tournament
from tournaments.results.figures import Figures

Ids = tuple[tuple[int, ...], ...]


class DayAndSides(NamedTuple):
    """Says who met, and when. A bye has no day."""

    day: date | None
    sides: Ids


class Version(NamedTuple):
    """Holds the parts of a match that a file can change."""

    day: date | None
    scores: list[int]
    round: int
    game: str
    rules: Mapping[str, Any]


class Stored(NamedTuple):
    """Holds a match. A row is compared with `meeting` and `figures`; the site shows `now`."""

    match: int
    revision: int
    meeting: DayAndSides
    figures: Figures
    now: Version
    is_imported: bool
    is_corrected_on_site: bool
    has_record: bool

    @property
    def is_bye(self) -> bool:
        return len(self.meeting.sides) == 1

    @property
    def is_void(self) -> bool:
        return not (self.figures.scores or self.is_bye)


def stored_matches(tournament: Tournament, *, for_export: bool) -> list[Stored]:
    """Read the matches that a file is compared with, oldest first.

    An export is compared with the matches as they stand, less the detail that it lacks. Any other
    file is compared with what was last imported, so that it undoes no correction made on the site.
    """
    sides = sides_of(Seat.objects.filter(match__tournament=tournament))
    results = Result.objects.filter(match__tournament=tournament).order_by("pk")
    finals, from_files = results.filter(state=Result.State.FINAL), results.exclude(source="")
    imported = set(from_files.values_list("match", flat=True))
    recorded = set(finals.exclude(record="").values_list("match", flat=True))
    if for_export:
        compared, corrected = _figures(finals, ["scores", "games", "forfeits"]), {}
    else:
        compared = _figures(from_files, Figures._fields)
        corrected = _figures(finals.filter(source=""), ["scores"])
    stored = []
    columns = ("pk", "revision", "status", "round", "game", "rules")
    matches = tournament.matches.order_by("pk").values_list(*columns)
    for pk, revision, status, number, game, rules in matches:
        is_bye = status == Match.Status.BYE
        if is_bye or pk in compared:
            day, figures = compared.get(pk, (None, Figures()))
            day_now, figures_now = corrected.get(pk, (day, figures))
            now = Version(day_now, list(figures_now.scores), number, game, rules)
            flags = is_bye or pk in imported, pk in corrected, pk in recorded
            stored.append(Stored(pk, revision, DayAndSides(day, sides[pk]), figures, now, *flags))
    return stored


def sides_of(seats: QuerySet[Seat]) -> dict[int, Ids]:
    """Group the seats' players by match, and then by side."""
    seated: defaultdict[int, defaultdict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for match, side, player in seats.order_by().values_list("match", "side", "player"):
        seated[match][side].append(player)
    return {
        match: tuple(tuple(sorted(side)) for _index, side in sorted(sides.items()))
        for match, sides in seated.items()
    }


def _figures(
    results: QuerySet[Result], names: Iterable[str]
) -> dict[int, tuple[date | None, Figures]]:
    """Read the day and the named figures of each match's last result."""
    return {
        match: (day, Figures(**dict(zip(names, figures, strict=True))))
        for match, day, *figures in results.values_list("match", "played_on", *names)
    }
