"""Writes the matches that a file adds, changes and removes, many in each query.

The rows are prepared before the league is locked, so that the lock is held only to store them.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, time
from functools import cache
from typing import Any

from django.db.models import F, Max
from django.utils.translation import gettext as _

from tournaments.events import listed
from tournaments.imports.changes import Change, Changes
from tournaments.imports.stored_matches import Ids, Stored
from tournaments.imports.versions import VOID, Version
from tournaments.leagues import overtaken_rooms
from tournaments.models import Match, Result, Seat, Tournament, bulk
from tournaments.results.figures import Figures, figures_of

_MATCH_FIELDS = (
    *("round", "table", "game", "rules", "status", "revision", "draw"),
    *("date", "time", "venue", "depth", "file_row"),
)
_RESULT_FIELDS = ("match", "revision", "played_on", "reason", "legs", *Figures._fields)


@dataclass
class Rows:
    """Holds the rows of one tournament. Those of a new match name it by its position."""

    has_list: bool
    matches: list[bulk.Row] = field(default_factory=list)
    seats: list[bulk.Row] = field(default_factory=list)
    results: list[bulk.Row] = field(default_factory=list)
    # The rest are about stored matches.
    deleted: list[int] = field(default_factory=list)
    updates: dict[str, list[bulk.Row]] = field(default_factory=lambda: defaultdict(list))
    new_sides: dict[int, Ids] = field(default_factory=dict)
    statuses: dict[Match.Status, list[int]] = field(default_factory=lambda: defaultdict(list))
    replaced: list[int] = field(default_factory=list)  # Results that no longer stand.
    corrections: list[bulk.Row] = field(default_factory=list)


def prepare(changes: Changes, tournament: Tournament, stored: list[Stored], source: str) -> Rows:
    """Turn the changes into rows. `tournament` is as it will be, and `source` names the file."""
    rows = Rows(
        changes.part.has_fixtures or not tournament.is_ladder or listed.has_list(tournament)
    )
    places = _Places(tournament, stored, (row.day for row in changes.part.rows))
    rows.updates["file_row"] = [(base.as_text(), match) for base, match in changes.bases]
    _correct(rows, changes.changed, _("Changed in %s") % source)
    _remove(rows, changes.removed, _("No longer in %s") % source)
    for ids in rows.statuses.values():
        rows.replaced += _standing_or_sent(ids)
    for change in changes.changed:
        _update(rows, change, places)
    _add(rows, changes, tournament, places)
    return rows


def change_stored(rows: Rows, origin: Result, saved: Mapping[int, int]) -> None:
    """Change stored matches. Each new result is like `origin`, which names the file and user."""
    for ids in bulk.in_parts(rows.deleted):
        overtaken_rooms.void_those_of(deleted := Match.objects.filter(pk__in=ids))
        bulk.delete(deleted)
    for ids in bulk.in_parts(rows.replaced):
        Result.objects.filter(pk__in=ids).update(state=Result.State.REPLACED)
    for status, all_ids in rows.statuses.items():
        for ids in bulk.in_parts(all_ids):
            Match.objects.filter(pk__in=ids).update(
                status=status, revision=F("revision") + 1, error="", is_postponed=False
            )
    bulk.insert(origin, _RESULT_FIELDS, rows.corrections)
    for name, values in rows.updates.items():
        bulk.update(Match, [name], values)
    for ids in bulk.in_parts([match for day, match in rows.updates.get("date", ()) if day]):
        Match.objects.filter(pk__in=ids).update(is_postponed=False)
    for ids in bulk.in_parts(list(rows.new_sides)):
        bulk.delete(Seat.objects.filter(match__in=ids))
    _seat((seat for pk, sides in rows.new_sides.items() for seat in _seats(pk, sides)), saved)


def add_new(tournament: Tournament, rows: Rows, origin: Result, saved: Mapping[int, int]) -> None:
    """Add the new matches. `saved` gives each new player's id, by its stand-in in the rows."""
    last = tournament.matches.aggregate(last=Max("pk"))["last"] or 0
    bulk.insert(Match(tournament=tournament), _MATCH_FIELDS, rows.matches)
    new = list(tournament.matches.filter(pk__gt=last).order_by("pk").values_list("pk", flat=True))
    _seat(((new[at], side, player) for at, side, player in rows.seats), saved)
    bulk.insert(origin, _RESULT_FIELDS, ((new[row[0]], *row[1:]) for row in rows.results))


class _Places:
    """Gives out rounds and tables. A file without rounds gets one for each day."""

    def __init__(
        self, tournament: Tournament, stored: list[Stored], days: Iterable[date | None]
    ) -> None:
        last = (
            tournament.matches.values_list("round").annotate(Max("table")) if tournament.pk else ()
        )
        self.tables = Counter(dict(last))
        self.rounds = {(old.base or old.site).day: old.round for old in stored} | {None: 1}
        new = sorted({day for day in days if day and day not in self.rounds})
        self.rounds |= {day: n for n, day in enumerate(new, max(self.tables, default=0) + 1)}

    def take(self, number: int) -> tuple[int, int]:
        self.tables[number] += 1
        return number, self.tables[number]


def _correct(rows: Rows, changed: list[Change], reason: str) -> None:
    """Give a new result to each match whose result, day or sides change."""
    new_results, same_results = [], {}
    for change in changed:
        _line, old, new = change
        if new.site[:2] != old.site[:2]:
            new_results.append(change)
        elif old.site.outcome and (new.site.day, new.sides) != (old.site.day, old.sides):
            same_results[old.match] = new
    for line, _old, new in new_results:
        _next_result(rows, new, reason, line.row.figures)
    for ids in bulk.in_parts(_standing_or_sent(list(same_results))):
        for result in Result.objects.filter(pk__in=ids, state=Result.State.FINAL):
            _next_result(
                rows, same_results[result.match_id], reason, figures_of(result), result.legs
            )


def _remove(rows: Rows, removed: list[Stored], reason: str) -> None:
    """Delete byes and fixtures. A match that was played becomes void, and keeps its history."""
    for old in removed:
        if not old.site.outcome:
            rows.deleted.append(old.match)
            continue
        _next_result(rows, old, reason, Figures())
        base = (old.base or Version())._replace(outcome=VOID, detail="")
        rows.updates["file_row"].append((base.as_text(), old.match))


def _next_result(
    rows: Rows, match: Stored, reason: str, figures: Figures, legs: Sequence[Any] = ()
) -> None:
    rows.statuses[Match.Status.FINISHED if figures.scores else Match.Status.VOID].append(
        match.match
    )
    day, legs_text = _text(match.site.day), json.dumps(legs) if legs else "[]"
    rows.corrections.append(
        (match.match, match.revision + 1, day, reason, legs_text, *figures.as_text())
    )


def _standing_or_sent(matches: Sequence[int]) -> list[int]:
    # By id alone: given the state too, SQLite may choose to read every final result.
    return [
        pk
        for ids in bulk.in_parts(matches)
        for pk, state in Result.objects.filter(match__in=ids).values_list("pk", "state")
        if state in (Result.State.FINAL, Result.State.SUBMITTED)
    ]


def _update(rows: Rows, change: Change, places: _Places) -> None:
    line, old, new = change
    values: dict[str, object] = {}
    number, is_moved = new.round, new.site.day != old.site.day
    if is_moved and (rows.has_list or old.date):  # There a match that is late keeps its round.
        is_paired_here = not (old.base or line.row.is_fixture)
        values["date"] = _text(old.date if is_paired_here else new.site.day)
    elif is_moved and not line.row.round:
        number = places.rounds.get(new.site.day, number)
    if number != old.round:
        values["round"], values["table"] = places.take(number)
    if (new.site.time, new.site.venue) != (old.site.time, old.site.venue):
        values.setdefault("date", _text(old.date or new.site.day))
        values |= {"time": _text(new.site.time), "venue": new.site.venue}
    if (new.game, new.rules, new.depth) != (old.game, old.rules, old.depth):
        values |= {"game": new.game, "rules": json.dumps(new.rules), "depth": new.depth}
    if new.sides != old.sides:
        rows.new_sides[old.match] = new.sides
    for name, value in values.items():
        rows.updates[name].append((value, old.match))


def _add(rows: Rows, changes: Changes, tournament: Tournament, places: _Places) -> None:
    rules_for, is_paired = cache(tournament.match_rules), not tournament.is_ladder
    for at, (row, sides, version) in enumerate(changes.added):
        status = "finished" if version.outcome else "ready" if row.is_fixture else "bye"
        is_listed = row.is_fixture or is_paired
        rows.matches.append(
            (
                *places.take(row.round or places.rounds[row.day]),
                row.game or tournament.game,
                json.dumps(rules_for(len(sides)) if is_listed else row.rules),
                *(status, int(not row.is_fixture), listed.DRAW if is_listed else 1),
                _text(row.day) if rows.has_list or row.venue else None,
                *(_text(row.time), row.venue, row.depth, version.as_text()),
            )
        )
        rows.seats += _seats(at, sides)
        if version.outcome:
            rows.results.append((at, 1, _text(row.day), "", "[]", *row.figures.as_text()))


def _seats(match: int, sides: Ids) -> list[bulk.Row]:
    return [(match, index, player) for index, side in enumerate(sides) for player in side]


def _seat(seats: Iterable[bulk.Row], saved: Mapping[int, int]) -> None:
    rows = ((match, side, saved.get(player, player)) for match, side, player in seats)
    bulk.insert(Seat(), ["match", "side", "player"], rows)


def _text(when: date | time | None) -> str | None:
    return when.isoformat() if when else None
