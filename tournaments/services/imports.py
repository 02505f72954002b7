"""Storing a file's matches as tournaments, and bringing those up to date when the file changes."""

import secrets
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from itertools import count, islice

from django.db.models import F, Max
from django.utils.translation import gettext as _

from tournaments import games
from tournaments.errors import Conflict
from tournaments.models import (
    Entrant,
    League,
    Match,
    Penalty,
    Player,
    Result,
    Seat,
    Tournament,
    User,
)
from tournaments.services import bulk, leagues, texts
from tournaments.services.figures import Figures
from tournaments.services.import_changes import Changes, IdsOf, compare, takes_imports
from tournaments.services.import_players import find_players, look_alikes
from tournaments.services.import_rows import Batch

_IDS_IN_A_QUERY = 900
_MOST_WARNINGS = 20


@dataclass(frozen=True)
class Report:
    """What an import did, or would do."""

    changes: list[Changes]
    new_players: list[Player]
    warnings: list[str]

    @property
    def counts(self) -> dict[str, int]:
        """Of matches and byes."""
        return {
            "added": sum(len(each.added) for each in self.changes),
            "changed": sum(len(each.changed) for each in self.changes),
            "removed": sum(len(each.removed) for each in self.changes),
            "unchanged": sum(each.unchanged for each in self.changes),
        }


def preview(league: League, batch: Batch) -> Report:
    """What `store` would do. It writes nothing, and so holds nobody up."""
    return _plan(league, batch, save_players=False)[0]


def store(league: League, batch: Batch, by: User | None = None, *, replace: bool = False) -> Report:
    """Make the tournaments that the file names say what it says: all of it, or nothing.

    A match that has left the file becomes void, and keeps its history. A file that shares no match
    with its tournament needs `replace`.
    """
    origin = Result(state=Result.State.FINAL, source=texts.line(batch.source, 1000), entered_by=by)
    with leagues.writing(league.pk):
        league.refresh_from_db()
        report, ids_of = _plan(league, batch, save_players=True)
        if batch.scoring and _is_blank(league):
            league.scoring = batch.scoring
            league.save(update_fields=["scoring"])
        for changes in report.changes:
            if changes.replaces_all and not replace:
                message = _(
                    "“%(name)s” already holds %(count)d other matches, and this file has none of "
                    "them. Give it another name, or say that it replaces them."
                )
                raise Conflict(
                    message % {"name": changes.tournament, "count": len(changes.removed)}
                )
            if changes.tournament and not takes_imports(changes.tournament):
                continue
            tournament = changes.tournament = _tournament(league, changes, batch)
            _correct(changes, origin)
            _add(tournament, changes, origin)
            _enter(tournament, [ids_of(row.sides[0]) for row in changes.part.entrants])
            for penalty in changes.lifted:
                penalty.delete()
            for penalty in changes.penalties:
                penalty.tournament = tournament
            Penalty.objects.bulk_create(changes.penalties)
    return report


def _plan(league: League, batch: Batch, *, save_players: bool) -> tuple[Report, IdsOf]:
    players = find_players(league, batch)
    new = list({id(each): each for each in players.values() if each.pk is None}.values())
    message = _("“%(new)s” is new, and looks like “%(old)s”, who is already in the league.")
    alike = islice(look_alikes(league, players.values()), _MOST_WARNINGS)
    warnings = [message % {"old": old, "new": name} for old, name in alike]
    if batch.is_export and batch.scoring != league.scoring and not _is_blank(league):
        warnings.append(_("The league's own table keeps its scoring, which is not the file's."))
    if save_players:
        Player.objects.bulk_create(new)
    stand_ins = count(-1, -1)
    ids = {person: player.pk or next(stand_ins) for person, player in players.items()}
    ids_of = cache(lambda side: tuple(sorted([ids[person] for person in side])))
    return Report(list(compare(league, batch, ids_of)), new, warnings), ids_of


def _is_blank(league: League) -> bool:
    return not (league.scoring or league.tournaments.exists())


def _tournament(league: League, changes: Changes, batch: Batch) -> Tournament:
    part = changes.part
    tournament = changes.tournament or Tournament(
        league=league,
        name=part.event.name,
        format="ladder",
        game=next((row.game for row in (*part.rows, *part.entrants) if row.game), games.OTHER),
        status=Tournament.Status.FINISHED,
        scoring=league.scoring,
        seed=secrets.token_hex(16),
    )
    if part.game and part.game != tournament.game:
        tournament.game = part.game
        scores_only = tournament.matches.exclude(results__record__gt="")
        scores_only.update(game=part.game)
    if batch.is_export:
        tournament.scoring = part.event.scoring
    tournament.season = leagues.season_named(league, part.event.season) or tournament.season
    tournament.save()
    return tournament


def _correct(changes: Changes, origin: Result) -> None:
    changed, gone = (each % origin.source for each in (_("Changed in %s"), _("No longer in %s")))
    corrections = [(old, row.figures, changed) for row, old in changes.changed]
    corrections += [(old, Figures(), gone) for old in changes.removed if not old.is_bye]
    for status in (Match.Status.FINISHED, Match.Status.VOID):
        is_void = status == Match.Status.VOID
        for ids in _in_parts(
            [old.match for old, new, _why in corrections if is_void != bool(new.scores)]
        ):
            # By id alone: given the state too, SQLite may choose to read every final result.
            states = Result.objects.filter(match__in=ids).values_list("pk", "state")
            final = [pk for pk, state in states if state == Result.State.FINAL]
            Result.objects.filter(pk__in=final).update(state=Result.State.REPLACED)
            Match.objects.filter(pk__in=ids).update(
                status=status, revision=F("revision") + 1, error=""
            )
    _insert_results(
        origin,
        ((old.match, old.revision + 1, old.meeting.day, why, new) for old, new, why in corrections),
    )
    for ids in _in_parts([old.match for old in changes.removed if old.is_bye]):
        Match.objects.filter(pk__in=ids).delete()


def _add(tournament: Tournament, changes: Changes, origin: Result) -> None:
    # A file without rounds gets one for each day.
    dated = sorted({row.day for row in changes.part.rows if row.day})
    days = {day: number for number, day in enumerate(dated, 1)}
    tables = Counter(tournament.matches.values_list("round", flat=True))
    last = tournament.matches.aggregate(last=Max("pk"))["last"] or 0
    matches = []
    for row, sides in changes.added:
        number = row.round or (days[row.day] if row.day else 1)
        tables[number] += 1
        status = "finished" if len(sides) > 1 else "bye"
        matches.append((number, tables[number], row.game or tournament.game, row.rules, status))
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
    _insert_results(
        origin, ((pk, 1, row.day, "", row.figures) for pk, (row, sides) in added if len(sides) > 1)
    )


def _insert_results(
    origin: Result, results: Iterable[tuple[int, int, date | None, str, Figures]]
) -> None:
    rows = (
        (match, revision, day and day.isoformat(), reason, *figures)
        for match, revision, day, reason, figures in results
    )
    bulk.insert(origin, ["match", "revision", "played_on", "reason", *Figures._fields], rows)


def _enter(tournament: Tournament, sides: list[tuple[int, ...]]) -> None:
    known = [tuple(sorted(entrant.player_ids)) for entrant in tournament.entrants.all()]
    new = sorted(set(sides).difference(known))
    Entrant.objects.bulk_create(
        Entrant(tournament=tournament, seed=seed, player_id=one, partner_id=next(iter(more), None))
        for seed, (one, *more) in enumerate(new, len(known) + 1)
    )


def _in_parts(ids: Sequence[int]) -> Iterator[Sequence[int]]:
    return (ids[start : start + _IDS_IN_A_QUERY] for start in range(0, len(ids), _IDS_IN_A_QUERY))
