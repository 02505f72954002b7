"""Imports a file's fixtures, and gives its results to the fixtures that were imported before."""

import json
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from django.db.models import Max, OuterRef, Subquery
from django.utils.translation import gettext as _

from tournaments import bulk
from tournaments.errors import Invalid
from tournaments.events import listed, rounds, venues
from tournaments.imports.batches import MatchRow
from tournaments.imports.stored_matches import DayAndSides, Ids, Stored, Version, sides_of
from tournaments.models import Match, Result, Seat, Tournament
from tournaments.results.figures import Figures

Line = tuple[MatchRow, Ids]


class Fixture(NamedTuple):
    """Holds an imported fixture that no file has given a result. It is open if nobody has."""

    stored: Stored
    venue: str
    is_open: bool


@dataclass
class FixtureChanges:
    added: list[Line] = field(default_factory=list)
    moved: list[tuple[MatchRow, Fixture]] = field(default_factory=list)
    dropped: list[Fixture] = field(default_factory=list)
    played: list[tuple[MatchRow, Stored]] = field(default_factory=list)  # Rows with a score.
    unchanged: int = 0


def takes_list(tournament: Tournament, has_fixtures: bool) -> bool:
    """Say whether a round robin takes its matches from a file, instead of pairing them."""
    if not tournament.format_spec.everyone_meets or tournament.has_groups or tournament.is_for_bots:
        return False
    is_open = tournament.status == Tournament.Status.OPEN
    return (is_open and has_fixtures) or listed.has_list(tournament)


def check_teams(tournament: Tournament, lines: list[Line]) -> None:
    """Refuse a name that a round robin does not have, since it is probably misspelt."""
    entered = set(tournament.entrants.values_list("player", flat=True))
    for row, sides in lines:
        if len(sides) > 2 or any(len(side) > 1 for side in sides):
            message = _("%(place)s: a fixture is between two teams, each with one name.")
            raise Invalid(message % {"place": row.place})
        for (person,), (pk,) in zip(row.sides, sides, strict=True):
            if entered and pk not in entered:
                message = _("%(place)s: “%(name)s” is not entered in %(tournament)s.")
                names = {"place": row.place, "name": person.name, "tournament": tournament}
                raise Invalid(message % names)


def compare(
    tournament: Tournament | None, results: list[Line], fixtures: list[Line]
) -> FixtureChanges:
    """Pair the new results and the file's fixtures with stored fixtures, by date and then not."""
    changes = FixtureChanges()
    lines, olds = results + fixtures, _stored(tournament) if tournament else []

    def pair_by(key: Callable[[date | None, Ids], Hashable]) -> list[tuple[MatchRow, Fixture]]:
        free: defaultdict[Hashable, deque[Fixture]] = defaultdict(deque)
        for old in olds:
            free[key(*old.stored.meeting)].append(old)
        pairs, left = [], []
        for row, sides in lines:
            if alike := free.get(key(row.day, sides)):
                pairs.append((row, alike.popleft()))
            else:
                left.append((row, sides))
        lines[:], olds[:] = left, [old for alike in free.values() for old in alike]
        return pairs

    pairs = pair_by(lambda day, sides: (day, sides)) + pair_by(lambda day, sides: sides)
    for row, old in pairs:
        if row.figures.scores:
            changes.played.append((row, old.stored))
        elif old.is_open and (row.day != old.stored.now.day or row.venue not in ("", old.venue)):
            changes.moved.append((row, old))
        else:
            changes.unchanged += 1
    left = {id(row) for row, _sides in lines}
    changes.added = [line for line in fixtures if id(line[0]) in left]
    # A file of results alone says nothing about the fixtures that are still to be played.
    changes.dropped = [old for old in olds if old.is_open and fixtures]
    return changes


def _stored(tournament: Tournament) -> list[Fixture]:
    matches = tournament.matches.filter(draw=listed.DRAW).exclude(results__source__gt="")
    matches = matches.exclude(status=Match.Status.BYE)
    sides = sides_of(Seat.objects.filter(match__in=matches))
    results = Result.objects.filter(match__in=matches)
    begun = set(results.values_list("match", flat=True))
    scores = dict(results.filter(state=Result.State.FINAL).values_list("match", "scores"))
    found = []
    for match in matches.order_by("date", "pk"):
        now = Version(match.date, scores.get(match.pk, []), match.round, match.game, match.rules)
        meeting = DayAndSides(match.date, sides[match.pk])
        stored = Stored(match.pk, match.revision, meeting, Figures(), now, False, False, False)
        found.append(Fixture(stored, match.venue, match.pk not in begun))
    return found


def write(
    tournament: Tournament,
    changes: FixtureChanges,
    places: list[tuple[int, int]],
    saved: Mapping[int, int],
) -> None:
    """Store the changes, after the file's results. `places` has the new rounds and tables."""
    for old in changes.dropped:
        bulk.delete(Match.objects.filter(pk=old.stored.match))
    moves = [(str(r.day), r.venue or old.venue, old.stored.match) for r, old in changes.moved]
    bulk.update(Match, ["date", "venue"], moves)
    _add(tournament, changes.added, places, saved)
    # A result that the file gives is one of the list, on the day that it was played.
    final = Result.objects.filter(match=OuterRef("pk"), state=Result.State.FINAL, source__gt="")
    given = tournament.matches.annotate(day=Subquery(final.values("played_on")))
    given.exclude(day=None).update(date=Subquery(final.values("played_on")))
    if tournament.is_ladder:
        is_due = rounds.being_played(tournament).exists()
        status = Tournament.Status.RUNNING if is_due else Tournament.Status.FINISHED
        rounds.set_status(tournament, status)
        venues.mark_clashes(venues.sharing_with(tournament))
    else:
        tournament.matches.filter(seats__entrant=None).update(draw=listed.DRAW)
        listed.enter_teams(tournament)
        listed.seat_teams(tournament)
        rounds.advance(tournament)


def _add(
    tournament: Tournament,
    lines: list[Line],
    places: list[tuple[int, int]],
    saved: Mapping[int, int],
) -> None:
    last = tournament.matches.aggregate(last=Max("pk"))["last"] or 0
    rules = {
        count: json.dumps(tournament.match_rules(count)) for count in {len(s) for _r, s in lines}
    }
    like = Match(
        tournament=tournament, draw=listed.DRAW, game=tournament.game, status=Match.Status.READY
    )
    rows = (
        (*place, str(row.day), row.venue, rules[len(sides)])
        for (row, sides), place in zip(lines, places, strict=True)
    )
    bulk.insert(like, ["round", "table", "date", "venue", "rules"], rows)
    new = tournament.matches.filter(pk__gt=last).order_by("pk").values_list("pk", flat=True)
    seats = [
        (pk, index, saved.get(player, player))
        for pk, (_row, sides) in zip(new, lines, strict=True)
        for index, side in enumerate(sides)
        for player in side
    ]
    bulk.insert(Seat(), ["match", "side", "player"], seats)
