"""Storing a file's matches as a tournament, and bringing that up to date when the file changes."""

import secrets
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from analytics.names import name_key
from tournaments import limits
from tournaments.errors import Conflict, Invalid, TooLarge
from tournaments.models import League, Match, Result, Seat, Tournament, User
from tournaments.services import results, texts
from tournaments.services.import_rows import Figures, Row
from tournaments.services.leagues import writing
from tournaments.services.roster import Roster, Who

_VOID = Figures([], [], [], [], "")


class Meeting(NamedTuple):
    """What makes a row the same match as one imported before."""

    day: date | None
    sides: tuple[tuple[int, ...], ...]


class Stored(NamedTuple):
    match: int
    meeting: Meeting
    figures: Figures


@dataclass
class Changes:
    tournament: Tournament
    added: list[Row] = field(default_factory=list)
    changed: list[tuple[Row, Stored]] = field(default_factory=list)
    removed: list[Stored] = field(default_factory=list)
    unchanged: int = 0


def store_rows(
    league: League,
    name: str,
    rows: list[Row],
    *,
    source: str,
    by: User | None = None,
    preview: bool = False,
    replace: bool = False,
) -> Changes:
    """Make the tournament of that name say what the rows say: all of them, or nothing.

    A match that has left the file becomes void, and keeps its history. A file that shares no match
    with the tournament is probably another file of the same name, and needs `replace`.
    """
    if not rows:
        raise Invalid(_("The file holds no results."))
    if len(rows) > limits.IMPORTED_MATCHES:
        raise TooLarge(_("An import takes at most %d matches.") % limits.IMPORTED_MATCHES)
    source = texts.line(source, 1000)
    with writing(league.pk):
        tournament = _tournament(league, texts.name(name), rows[0].game)
        meetings = _meetings(league, rows)
        changes = _compare(tournament, rows, meetings)
        if preview:
            transaction.set_rollback(True)
            return changes
        if changes.removed and not (changes.unchanged or changes.changed or replace):
            message = _(
                "“%(name)s” already holds %(count)d other matches, and this file has none of them. "
                "Give it another name, or say that it replaces them."
            )
            raise Conflict(message % {"name": name, "count": len(changes.removed)})
        _add(tournament, rows, changes.added, meetings, Result(source=source, entered_by=by))
        corrections = [(old, row.figures, _("Changed in %s")) for row, old in changes.changed]
        corrections += [(old, _VOID, _("No longer in %s")) for old in changes.removed]
        for old, figures, reason in corrections:
            match = results.current(old.match)
            new = Result(match=match, source=source, entered_by=by, **figures._asdict())
            new.played_on, new.reason = old.meeting.day, reason % source
            results.make_final(match, new)
    return changes


def _tournament(league: League, name: str, game: str) -> Tournament:
    named = [each for each in league.tournaments.all() if name_key(each.name) == name_key(name)]
    for tournament in named:
        if tournament.format == "ladder" and not tournament.is_for_bots:
            return tournament
    if named:
        raise Conflict(_("“%s” is paired on the site. Import under another name.") % name)
    status, seed = Tournament.Status.FINISHED, secrets.token_hex(16)
    return league.tournaments.create(
        name=name, format="ladder", game=game, status=status, seed=seed
    )


def _meetings(league: League, rows: list[Row]) -> dict[int, Meeting]:
    """By the row's `id()`, since two real matches can be equal in everything."""
    roster = Roster(league)
    ids: dict[Who, int] = {}
    meetings = {}
    for row in rows:
        try:
            for who in (who for side in row.sides for who in side if who not in ids):
                ids[who] = roster.player(who).pk
        except Invalid as error:
            raise Invalid(f"{row.place}: {error}") from error
        sides = tuple(tuple(sorted(ids[who] for who in side)) for side in row.sides)
        if len({player for side in sides for player in side}) < sum(map(len, sides)):
            raise Invalid(f"{row.place}: " + _("one player is named twice."))
        meetings[id(row)] = Meeting(row.day, sides)
    return meetings


def _compare(tournament: Tournament, rows: list[Row], meetings: dict[int, Meeting]) -> Changes:
    changes = Changes(tournament)
    exact: defaultdict[tuple[Meeting, str], deque[Stored]] = defaultdict(deque)
    for old in _as_last_imported(tournament):
        exact[old.meeting, repr(old.figures)].append(old)
    unmatched = []
    for row in rows:
        if exact and (same := exact.get((meetings[id(row)], repr(row.figures)))):
            same.popleft()
            changes.unchanged += 1
        else:
            unmatched.append(row)
    spare: defaultdict[Meeting, deque[Stored]] = defaultdict(deque)
    left = (old for olds in exact.values() for old in olds)
    for old in sorted(left, key=lambda old: (old.figures == _VOID, old.match)):
        spare[old.meeting].append(old)
    for row in unmatched:
        if olds := spare.get(meetings[id(row)]):
            changes.changed.append((row, olds.popleft()))
        else:
            changes.added.append(row)
    changes.removed = [old for olds in spare.values() for old in olds if old.figures != _VOID]
    return changes


def _as_last_imported(tournament: Tournament) -> list[Stored]:
    """Not as they now stand: the same file again must not undo a correction made on the site."""
    seated: defaultdict[int, defaultdict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    seats = Seat.objects.filter(match__tournament=tournament)
    for match, side, player in seats.values_list("match", "side", "player"):
        seated[match][side].append(player)
    imported = Result.objects.filter(match__tournament=tournament, source__gt="").order_by("pk")
    latest = {}
    for match, day, *figures in imported.values_list("match", "played_on", *Figures._fields):
        sides = tuple(tuple(sorted(side)) for _index, side in sorted(seated[match].items()))
        latest[match] = Stored(match, Meeting(day, sides), Figures(*figures))
    return list(latest.values())


def _add(
    tournament: Tournament,
    rows: list[Row],
    added: list[Row],
    meetings: dict[int, Meeting],
    origin: Result,
) -> None:
    # A file without rounds gets one for each day.
    days = {day: n for n, day in enumerate(sorted({row.day for row in rows if row.day}), 1)}
    tables = Counter(tournament.matches.values_list("round", flat=True))
    matches = []
    for row in added:
        number = row.round or (days[row.day] if row.day else 1)
        tables[number] += 1
        matches.append(
            Match(
                tournament=tournament,
                round=number,
                table=tables[number],
                game=row.game,
                rules=row.rules,
                status=Match.Status.FINISHED,
                revision=1,
            )
        )
    Match.objects.bulk_create(matches)
    Seat.objects.bulk_create(
        Seat(match_id=match.pk, side=index, player_id=player)
        for match, row in zip(matches, added, strict=True)
        for index, side in enumerate(meetings[id(row)].sides)
        for player in side
    )
    Result.objects.bulk_create(
        Result(
            match_id=match.pk,
            state=Result.State.FINAL,
            revision=1,
            played_on=row.day,
            entered_by_id=origin.entered_by_id,
            source=origin.source,
            **row.figures._asdict(),
        )
        for match, row in zip(matches, added, strict=True)
    )
