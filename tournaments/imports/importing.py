"""Stores a file's matches as tournaments, and updates those when the file changes."""

import secrets
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments import games, texts
from tournaments.errors import Conflict
from tournaments.imports import fixtures, team_leagues, writes
from tournaments.imports.batches import Batch
from tournaments.imports.changes import Changes, IdsOf, compare, takes_imports
from tournaments.imports.directions import game_after
from tournaments.imports.names import find_players, look_alikes
from tournaments.imports.repeats import Overlap, find_overlap
from tournaments.leagues import hidden, lock, manage
from tournaments.leagues.roster import tag_namesakes
from tournaments.models import Entrant, League, Penalty, Player, Result, Tournament, User

_MOST_WARNINGS = 20
# New players are numbered from here until they are saved, so that they sort as their ids will.
_STAND_IN = 2**62


@dataclass(frozen=True)
class ImportReport:
    """Says what an import did, or would do."""

    changes: list[Changes]
    new_players: list[Player]
    warnings: list[str]
    overlap: Overlap

    @property
    def counts(self) -> dict[str, int]:
        kinds = ("added", "changed", "removed", "unchanged")
        return {kind: sum(each.counts[kind] for each in self.changes) for kind in kinds}


class _Part(NamedTuple):
    changes: Changes
    rows: writes.Rows
    staged_in: Tournament | None = None  # A hidden tournament that already holds the new matches.


def preview(league: League, batch: Batch, *, skip_repeats: bool = False) -> ImportReport:
    """Report what `store` would do. It writes nothing, so it takes no lock."""
    return _plan(league, batch, skip_repeats=skip_repeats)[0]


def store(
    league: League,
    batch: Batch,
    by: User | None = None,
    *,
    replace: bool = False,
    skip_repeats: bool = False,
    before_writing: Callable[[ImportReport], None] = lambda report: None,
) -> ImportReport:
    """Update the file's tournaments to match it, all or nothing.

    A match that has left the file becomes void, and keeps its history. A file that shares no match
    with its tournament needs `replace`. A row that the league already has as another match is added
    with a warning, or left out with `skip_repeats`. `before_writing` is called in the transaction,
    and may refuse.
    """
    origin = Result(
        state=Result.State.FINAL, source=texts.checked_line(batch.source, 1000), entered_by=by
    )

    def plan() -> tuple[ImportReport, IdsOf, list[_Part]]:
        league.refresh_from_db()
        report, ids_of = _plan(league, batch, skip_repeats=skip_repeats)
        if not replace:
            _refuse_replacing(report)
        stored = filter(_is_stored, report.changes)
        parts = [_Part(each, writes.prepare(each, _game(each), origin.source)) for each in stored]
        if sum(len(part.rows.matches) for part in parts) > hidden.BATCH:
            parts = _stage(new_stage(), parts, report.new_players, origin)
        return report, ids_of, parts

    with (
        hidden.staging() as new_stage,
        lock.plan_then_lock(league.pk, plan) as (report, ids_of, parts),
    ):
        before_writing(report)
        if batch.scoring and _is_blank(league):
            league.scoring = batch.scoring
            league.save(update_fields=["scoring"])
        saved = _put_players_in(league, report.new_players)
        tag_namesakes(league)
        for changes, rows, staged_in in parts:
            tournament = changes.tournament = _tournament(league, changes, batch)
            writes.change_stored(rows, origin)
            if staged_in:
                staged_in.matches.update(tournament=tournament)
            else:
                writes.add_new(tournament, rows, origin, saved)
            sides = [ids_of(row.sides[0]) for row in changes.part.entrants]
            _enter(tournament, [tuple(saved.get(pk, pk) for pk in side) for side in sides])
            if changes.fixtures:
                fixtures.write(tournament, changes.fixtures, rows.fixture_places, saved)
            Penalty.objects.filter(pk__in=[each.pk for each in changes.lifted]).delete()
            for penalty in changes.penalties:
                penalty.tournament = tournament
                penalty.player_id = saved.get(penalty.player_id, penalty.player_id)
            Penalty.objects.bulk_create(changes.penalties)
        team_leagues.store(league, report.changes, origin, ids_of, saved)
    return report


def _stage(stage: League, parts: list[_Part], new: list[Player], origin: Result) -> list[_Part]:
    """Store the new players and matches out of sight, before the lock is taken."""
    saved, staged = _put_players_in(stage, new), []
    for part in parts:
        place = hidden.new_tournament(stage)
        writes.add_new(place, part.rows, origin, saved)
        staged.append(part._replace(staged_in=place))
    return staged


def _put_players_in(league: League, players: list[Player]) -> dict[int, int]:
    """Save the new players, or move them from their stage. Return their ids by stand-in."""
    if players and players[0].pk:
        players[0].league.players.update(league=league)
    for player in players:
        player.league = league
    Player.objects.bulk_create(player for player in players if not player.pk)
    return {stand_in: player.pk for stand_in, player in enumerate(players, _STAND_IN)}


def _refuse_replacing(report: ImportReport) -> None:
    for changes in report.changes:
        if changes.replaces_all:
            message = _(
                "“%(name)s” already holds %(count)d other matches, and this file has none of "
                "them. Give it another name, or say that it replaces them."
            )
            count = changes.counts["removed"]
            raise Conflict(message % {"name": changes.tournament, "count": count})


def _is_stored(changes: Changes) -> bool:
    """Say whether the tournament takes imports or, if it is new, would hold anything."""
    if changes.part.teams:
        return False
    if changes.fixtures:
        return True
    if changes.tournament:
        return takes_imports(changes.tournament)
    return bool(changes.added or changes.penalties or changes.part.entrants)


def _plan(league: League, batch: Batch, *, skip_repeats: bool) -> tuple[ImportReport, IdsOf]:
    players = find_players(league, batch)
    new = list({id(each): each for each in players.values() if each.pk is None}.values())
    message = _("“%(new)s” is new, and looks like “%(old)s”, who is already in the league.")
    alike = islice(look_alikes(league, players.values()), _MOST_WARNINGS)
    warnings = [message % {"old": old, "new": name} for old, name in alike]
    if batch.scoring is not None and not league.scoring.items() <= batch.scoring.items():
        warnings.append(_("The league's own table keeps its scoring, which is not the file's."))
    stand_ins = {id(player): number for number, player in enumerate(new, _STAND_IN)}
    ids = {person: player.pk or stand_ins[id(player)] for person, player in players.items()}
    ids_of = cache(lambda side: tuple(sorted([ids[person] for person in side])))
    parts = list(compare(league, batch, ids_of))
    overlap = find_overlap(league, parts)
    if skip_repeats:
        repeated = {id(each.row) for each in overlap.repeats}
        for part in parts:
            part.added = [(row, sides) for row, sides in part.added if id(row) not in repeated]
    warnings[:0] = islice(_warnings(parts, overlap, skip_repeats=skip_repeats), _MOST_WARNINGS)
    parts += team_leagues.compare(league, batch, ids_of, warnings)
    return ImportReport(parts, new, warnings, overlap), ids_of


def _warnings(parts: list[Changes], overlap: Overlap, *, skip_repeats: bool) -> Iterator[str]:
    """Say which corrections the file replaces, and which matches may count twice."""
    if number := sum(part.lost_corrections for part in parts):
        message = ngettext(
            "This file replaces %(count)d score that was corrected on the site.",
            "This file replaces %(count)d scores that were corrected on the site.",
            number,
        )
        yield message % {"count": number}
    for name, number in Counter(each.tournament for each in overlap.repeats).items():
        if skip_repeats:
            message = ngettext(
                "%(count)d match of this file is already in “%(name)s”, so it is left out.",
                "%(count)d matches of this file are already in “%(name)s”, so they are left out.",
                number,
            )
        else:
            message = ngettext(
                "%(count)d match of this file is already in “%(name)s”, so it counts twice.",
                "%(count)d matches of this file are already in “%(name)s”, so they count twice.",
                number,
            )
        yield message % {"count": number, "name": name}
    for row, name, scores, _is_imported in overlap.same_day:
        message = _(
            "%(place)s is added as another match, but “%(name)s” has the same players on the same "
            "day, with the score %(scores)s."
        )
        yield message % {"place": row.place, "name": name, "scores": "–".join(map(str, scores))}


def _is_blank(league: League) -> bool:
    return not (league.scoring or league.tournaments.exists())


def _game(changes: Changes) -> str:
    return game_after(changes.part, changes.tournament)


def _tournament(league: League, changes: Changes, batch: Batch) -> Tournament:
    part = changes.part
    tournament = changes.tournament or Tournament(
        league=league,
        name=part.event.name,
        format="ladder",
        game=_game(changes),
        status=Tournament.Status.FINISHED,
        scoring=league.scoring,
        seed=secrets.token_hex(16),
    )
    if part.game and part.game != tournament.game:
        tournament.game = part.game
        scores_only = tournament.matches.exclude(results__record__gt="")
        scores_only.update(game=part.game)
    if tournament.game != games.OTHER:
        tournament.rules = games.without_wins(tournament.rules)
    elif part.lowest_wins:
        tournament.rules = {**tournament.rules, **games.LOWEST_WINS}
    if batch.is_export:
        tournament.scoring = part.event.scoring
    tournament.season = manage.season_named(league, part.event.season) or tournament.season
    tournament.save()
    return tournament


def _enter(tournament: Tournament, sides: list[tuple[int, ...]]) -> None:
    known = [tuple(sorted(entrant.player_ids)) for entrant in tournament.entrants.all()]
    new = sorted(set(sides).difference(known))
    Entrant.objects.bulk_create(
        Entrant(tournament=tournament, seed=seed, player_id=one, partner_id=next(iter(more), None))
        for seed, (one, *more) in enumerate(new, len(known) + 1)
    )
