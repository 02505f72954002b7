"""Writes the matches that a file adds, changes and removes, many in each query.

The rows are prepared before the league is locked, so that the lock is held only to store them.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from django.db.models import F, Max
from django.utils.translation import gettext as _

from tournaments import bulk
from tournaments.imports.batches import MatchRow
from tournaments.imports.changes import Changes
from tournaments.imports.stored_matches import Stored
from tournaments.models import Match, Result, Seat, Tournament
from tournaments.results.figures import Figures, figures_of

_IDS_IN_A_QUERY = 900

_RESULT_FIELDS = ("match", "revision", "played_on", "reason", *Figures._fields)


@dataclass
class Rows:
    """Holds the rows of one tournament. Those of a new match name it by its position."""

    matches: list[bulk.Row] = field(default_factory=list)
    seats: list[bulk.Row] = field(default_factory=list)
    results: list[bulk.Row] = field(default_factory=list)
    fixture_places: list[tuple[int, int]] = field(default_factory=list)
    # The rest are about stored matches.
    removed_byes: list[int] = field(default_factory=list)
    moves: list[bulk.Row] = field(default_factory=list)
    games: list[bulk.Row] = field(default_factory=list)
    statuses: dict[Match.Status, list[int]] = field(default_factory=lambda: defaultdict(list))
    replaced: list[int] = field(default_factory=list)  # Results that no longer stand.
    final: list[bulk.Row] = field(default_factory=list)
    overruled: list[bulk.Row] = field(default_factory=list)
    merged: list[bulk.Row] = field(default_factory=list)


def prepare(changes: Changes, game: str, source: str) -> Rows:
    """Turn the changes into rows. `game` is the tournament's, and `source` names the file."""
    rows = Rows(removed_byes=[old.match for old in changes.removed if old.is_bye])
    places = _Places(changes.tournament, changes.part.rows + changes.part.fixtures)
    _correct(rows, changes, source)
    _move(rows, changes, places)
    _add(rows, changes, places, game)
    if changes.fixtures:
        rows.fixture_places = [places.take(row) for row, _sides in changes.fixtures.added]
    return rows


def change_stored(rows: Rows, origin: Result) -> None:
    """Change stored matches. Each new result is like `origin`, which names the file and user."""
    for ids in _in_parts(rows.removed_byes):
        bulk.delete(Match.objects.filter(pk__in=ids))
    for ids in _in_parts(rows.replaced):
        Result.objects.filter(pk__in=ids).update(state=Result.State.REPLACED)
    for status, all_ids in rows.statuses.items():
        for ids in _in_parts(all_ids):
            Match.objects.filter(pk__in=ids).update(
                status=status, revision=F("revision") + 1, error=""
            )
    by = origin.entered_by
    history = Result(state=Result.State.REPLACED, source=origin.source, entered_by=by)
    bulk.insert(origin, _RESULT_FIELDS, rows.final)
    bulk.insert(history, _RESULT_FIELDS, rows.overruled)
    bulk.insert(Result(state=Result.State.FINAL, entered_by=by), _RESULT_FIELDS, rows.merged)
    bulk.update(Match, ["round", "table"], rows.moves)
    bulk.update(Match, ["game", "rules"], rows.games)


def add_new(tournament: Tournament, rows: Rows, origin: Result, saved: Mapping[int, int]) -> None:
    """Add the new matches. `saved` gives each new player's id, by its stand-in in the rows."""
    last = tournament.matches.aggregate(last=Max("pk"))["last"] or 0
    names = ["round", "table", "game", "rules", "status"]
    bulk.insert(Match(tournament=tournament, revision=1), names, rows.matches)
    new = list(tournament.matches.filter(pk__gt=last).order_by("pk").values_list("pk", flat=True))
    seats = ((new[at], side, saved.get(player, player)) for at, side, player in rows.seats)
    bulk.insert(Seat(), ["match", "side", "player"], seats)
    bulk.insert(origin, _RESULT_FIELDS, ((new[row[0]], *row[1:]) for row in rows.results))


class _Places:
    """Gives out rounds and tables. A file without rounds gets one for each day."""

    def __init__(self, tournament: Tournament | None, rows: list[MatchRow]) -> None:
        days = sorted({row.day for row in rows if row.day})
        self.rounds = {day: number for number, day in enumerate(days, 1)}
        last = tournament.matches.values_list("round").annotate(Max("table")) if tournament else ()
        self.tables = Counter(dict(last))

    def take(self, row: MatchRow) -> tuple[int, int]:
        number = row.round or (self.rounds[row.day] if row.day else 1)
        self.tables[number] += 1
        return number, self.tables[number]


def _correct(rows: Rows, changes: Changes, source: str) -> None:
    """Give each changed or removed match a new result. The old one stays in its history.

    Where a correction from the site still stands, the file's version goes into the history too,
    since the next file is compared with that.
    """
    changed, gone = (each % source for each in (_("Changed in %s"), _("No longer in %s")))
    kept = _("The correction made on the site still stands")
    matches = [each for each in changes.changed if not each.old.is_bye]
    standing = _standing([each.old.match for each in matches if each.keeps_figures])
    for row, old, new, _keeps in matches:
        figures = standing.get(old.match, row.figures)
        rows.statuses[Match.Status.FINISHED if figures.scores else Match.Status.VOID].append(
            old.match
        )
        if old.is_corrected_on_site and (old.match in standing or new.day != row.day):
            rows.overruled.append(_next(old, row.day, changed, row.figures))
            rows.merged.append(_next(old, new.day, kept, figures))
        else:
            rows.final.append(_next(old, new.day, changed, figures))
    for old in changes.removed:
        if not old.is_bye:
            rows.statuses[Match.Status.VOID].append(old.match)
            rows.final.append(_next(old, old.meeting.day, gone, Figures()))
    for all_ids in rows.statuses.values():
        rows.replaced += [pk for ids in _in_parts(all_ids) for pk in _finals(ids)]


def _next(old: Stored, day: date | None, reason: str, figures: Figures) -> bulk.Row:
    return _result(old.match, old.revision + 1, day, reason, figures)


def _result(match: int, revision: int, day: date | None, reason: str, figures: Figures) -> bulk.Row:
    return match, revision, day and day.isoformat(), reason, *figures.as_text()


def _finals(matches: Sequence[int]) -> list[int]:
    # By id alone: given the state too, SQLite may choose to read every final result.
    states = Result.objects.filter(match__in=matches).values_list("pk", "state")
    return [pk for pk, state in states if state == Result.State.FINAL]


def _standing(matches: Sequence[int]) -> dict[int, Figures]:
    return {
        result.match_id: figures_of(result)
        for ids in _in_parts(matches)
        for result in Result.objects.filter(pk__in=_finals(ids))
    }


def _move(rows: Rows, changes: Changes, places: _Places) -> None:
    """Put each changed match in its new round and game."""
    for row, old, new, _keeps in changes.changed:
        # In a fixture list, a match that is played late still belongs to its round.
        follows_day = not (row.round or changes.fixtures)
        if new.round != old.now.round or (new.day != old.now.day and follows_day):
            rows.moves.append((*places.take(row), old.match))
        if (new.game, new.rules) != (old.now.game, old.now.rules):
            rows.games.append((new.game, json.dumps(new.rules), old.match))


def _add(rows: Rows, changes: Changes, places: _Places, game: str) -> None:
    for at, (row, sides) in enumerate(changes.added):
        status = "finished" if len(sides) > 1 else "bye"
        rows.matches.append((*places.take(row), row.game or game, json.dumps(row.rules), status))
        rows.seats += [(at, index, player) for index, side in enumerate(sides) for player in side]
        if len(sides) > 1:
            rows.results.append(_result(at, 1, row.day, "", row.figures))


def _in_parts(ids: Sequence[int]) -> Iterator[Sequence[int]]:
    return (ids[start : start + _IDS_IN_A_QUERY] for start in range(0, len(ids), _IDS_IN_A_QUERY))
