"""Writes the matches that a file adds, changes and removes, many in each query."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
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

# A match, its revision, the day, the reason and the figures.
_NewResult = tuple[int, int, date | None, str, Figures]


def write_matches(tournament: Tournament, changes: Changes, origin: Result) -> None:
    """Store the changes. Each new result is like `origin`, which names the file and the user."""
    for ids in _in_parts([old.match for old in changes.removed if old.is_bye]):
        Match.objects.filter(pk__in=ids).delete()
    _correct(changes, origin)
    places = _Places(tournament, changes.part.rows)
    _move(changes, places)
    _add(tournament, changes, origin, places)


class _Places:
    """Gives out rounds and tables. A file without rounds gets one for each day."""

    def __init__(self, tournament: Tournament, rows: list[MatchRow]) -> None:
        days = sorted({row.day for row in rows if row.day})
        self.rounds = {day: number for number, day in enumerate(days, 1)}
        last = tournament.matches.values_list("round").annotate(Max("table"))
        self.tables = Counter(dict(last))

    def take(self, row: MatchRow) -> tuple[int, int]:
        number = row.round or (self.rounds[row.day] if row.day else 1)
        self.tables[number] += 1
        return number, self.tables[number]


def _correct(changes: Changes, origin: Result) -> None:
    """Give each changed or removed match a new result. The old one stays in its history.

    Where a correction from the site still stands, the file's version goes into the history too,
    since the next file is compared with that.
    """
    changed, gone = (each % origin.source for each in (_("Changed in %s"), _("No longer in %s")))
    kept = _("The correction made on the site still stands")
    matches = [each for each in changes.changed if not each.old.is_bye]
    standing = _standing([each.old.match for each in matches if each.keeps_figures])
    final: list[_NewResult] = []
    overruled: list[_NewResult] = []
    merged: list[_NewResult] = []
    for row, old, new, _keeps in matches:
        figures = standing.get(old.match, row.figures)
        if old.is_corrected_on_site and (old.match in standing or new.day != row.day):
            overruled.append(_next(old, row.day, changed, row.figures))
            merged.append(_next(old, new.day, kept, figures))
        else:
            final.append(_next(old, new.day, changed, figures))
    removed = [old for old in changes.removed if not old.is_bye]
    final += [_next(old, old.meeting.day, gone, Figures()) for old in removed]
    by_status = defaultdict(list)
    for match, *_rest, figures in (*final, *merged):
        by_status[Match.Status.FINISHED if figures.scores else Match.Status.VOID].append(match)
    for status, all_ids in by_status.items():
        for ids in _in_parts(all_ids):
            Result.objects.filter(pk__in=_finals(ids)).update(state=Result.State.REPLACED)
            Match.objects.filter(pk__in=ids).update(
                status=status, revision=F("revision") + 1, error=""
            )
    by = origin.entered_by
    _insert(origin, final)
    _insert(Result(state=Result.State.REPLACED, source=origin.source, entered_by=by), overruled)
    _insert(Result(state=Result.State.FINAL, entered_by=by), merged)


def _next(old: Stored, day: date | None, reason: str, figures: Figures) -> _NewResult:
    return old.match, old.revision + 1, day, reason, figures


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


def _move(changes: Changes, places: _Places) -> None:
    """Put each changed match in its new round and game."""
    by_game = defaultdict(list)
    for row, old, new, _keeps in changes.changed:
        if new.round != old.now.round or (new.day != old.now.day and not row.round):
            number, table = places.take(row)
            Match.objects.filter(pk=old.match).update(round=number, table=table)
        if (new.game, new.rules) != (old.now.game, old.now.rules):
            by_game[new.game, json.dumps(new.rules)].append(old.match)
    for (game, rules), all_ids in by_game.items():
        for ids in _in_parts(all_ids):
            Match.objects.filter(pk__in=ids).update(game=game, rules=json.loads(rules))


def _add(tournament: Tournament, changes: Changes, origin: Result, places: _Places) -> None:
    last = tournament.matches.aggregate(last=Max("pk"))["last"] or 0
    matches = []
    for row, sides in changes.added:
        status = "finished" if len(sides) > 1 else "bye"
        matches.append((*places.take(row), row.game or tournament.game, row.rules, status))
    names = ["round", "table", "game", "rules", "status"]
    bulk.insert(Match(tournament=tournament, revision=1), names, matches)
    ids = tournament.matches.filter(pk__gt=last).order_by("pk").values_list("pk", flat=True)
    added = list(zip(ids, changes.added, strict=True))
    bulk.insert(
        Seat(),
        ["match", "side", "player"],
        (
            (pk, index, player)
            for pk, (_row, sides) in added
            for index, side in enumerate(sides)
            for player in side
        ),
    )
    _insert(
        origin, ((pk, 1, row.day, "", row.figures) for pk, (row, sides) in added if len(sides) > 1)
    )


def _insert(origin: Result, results: Iterable[_NewResult]) -> None:
    rows = (
        (match, revision, day and day.isoformat(), reason, *figures)
        for match, revision, day, reason, figures in results
    )
    bulk.insert(origin, ["match", "revision", "played_on", "reason", *Figures._fields], rows)


def _in_parts(ids: Sequence[int]) -> Iterator[Sequence[int]]:
    return (ids[start : start + _IDS_IN_A_QUERY] for start in range(0, len(ids), _IDS_IN_A_QUERY))
