"""Stores what a file changes in a league: all of it, or none."""

import secrets
from collections.abc import Callable, Mapping
from copy import copy
from typing import NamedTuple

from tournaments import games
from tournaments.events import listed, season_teams
from tournaments.imports import sanctions, sources, substitutions, targets, team_leagues, writes
from tournaments.imports.batches import Batch
from tournaments.imports.changes import Changes, Policy
from tournaments.imports.directions import game_after
from tournaments.imports.names import Names
from tournaments.imports.plans import ImportReport, plan
from tournaments.leagues import hidden, lock, manage, players, team_records
from tournaments.leagues.roster import tag_namesakes
from tournaments.models import Entrant, League, Penalty, Result, Tournament, User, texts


class _Part(NamedTuple):
    changes: Changes
    tournament: Tournament  # As it will be saved.
    rows: writes.Rows
    staged_in: Tournament | None = None  # A hidden tournament that already holds the new matches.


def store(
    league: League,
    batch: Batch,
    by: User | None = None,
    policy: Policy = Policy(),  # noqa: B008
    before_writing: Callable[[ImportReport], None] = lambda report: None,
) -> ImportReport:
    """Merge the file into its tournaments. `before_writing` runs in the lock, and may refuse."""
    origin = Result(
        state=Result.State.FINAL, source=texts.checked_line(batch.source, 1000), entered_by=by
    )

    def prepare() -> tuple[ImportReport, list[_Part]]:
        league.refresh_from_db()
        report, parts = plan(league, batch, policy), []
        for changes in (each for each in report.changes if _is_stored(each, batch)):
            tournament = _tournament(league, changes, batch, policy)
            stored = report.matches.of(changes.tournament) if changes.tournament else []
            rows = writes.prepare(changes, tournament, stored, origin.source)
            parts.append(_Part(changes, tournament, rows))
        if sum(len(part.rows.matches) for part in parts) > hidden.BATCH:
            parts = _stage(new_stage(), parts, report.names, origin)
        return report, parts

    with hidden.staging() as new_stage, lock.plan_then_lock(league.pk, prepare) as (report, parts):
        before_writing(report)
        if batch.scoring and not (league.scoring or league.tournaments.exists()):
            league.scoring = batch.scoring
            league.save(update_fields=["scoring"])
        saved = report.names.put_in(league)
        for part in parts:
            _write(part, report.names, origin, saved)
            if not batch.is_export:
                sources.remember(part.tournament, batch, report.names.settled)
        team_leagues.store(league, report.changes, origin, report.names.ids_of, saved)
        tag_namesakes(league)
    return report


def _is_stored(changes: Changes, batch: Batch) -> bool:
    """Say whether the tournament takes this file or, if it is new, would hold anything."""
    if changes.part.teams:
        return False
    if changes.tournament:
        return targets.takes_any_row(changes.tournament) or not batch.is_export
    return bool(
        changes.added or (not changes.part.rows and (changes.penalties or changes.part.entrants))
    )


def _tournament(league: League, changes: Changes, batch: Batch, policy: Policy) -> Tournament:
    part = changes.part
    tournament = copy(changes.tournament) or Tournament(
        league=league,
        name=part.event.name,
        format="ladder",
        status=Tournament.Status.FINISHED,
        scoring=league.scoring,
        held_on=part.event.held_on,
        seed=secrets.token_hex(16),
    )
    tournament.game = game_after(part, changes.tournament)
    if tournament.game != games.OTHER:
        tournament.rules = games.without_wins(tournament.rules)
    elif part.lowest_wins:
        tournament.rules = {**tournament.rules, **games.LOWEST_WINS}
    if batch.is_export and (policy.overwrite or not changes.tournament):
        tournament.scoring = part.event.scoring
    return tournament


def _stage(stage: League, parts: list[_Part], names: Names, origin: Result) -> list[_Part]:
    """Store the new players and matches out of sight, before the lock is taken."""
    saved, staged = names.put_in(stage), []
    for part in parts:
        place = hidden.new_tournament(stage)
        writes.add_new(place, part.rows, origin, saved)
        staged.append(part._replace(staged_in=place))
    return staged


def _write(part: _Part, names: Names, origin: Result, saved: Mapping[int, int]) -> None:
    changes, tournament, rows, staged_in = part
    if changes.tournament and changes.tournament.game != tournament.game:
        tournament.matches.exclude(results__record__gt="").update(game=tournament.game)
    season = manage.season_named(tournament.league, changes.part.event.season)
    has_moved = tournament.pk and season and season != tournament.season
    tournament.season = season or tournament.season
    tournament.save()
    if has_moved:
        season_teams.follow_season(tournament)
    changes.tournament = tournament
    writes.change_stored(rows, origin, saved)
    if staged_in:
        hidden.move_into_view(staged_in, tournament)
    else:
        writes.add_new(tournament, rows, origin, saved)
    _enter(changes, tournament, names, saved)
    substitutions.store(changes.part, tournament, names.ids_of, saved)
    _forget_unseated(changes, tournament)
    if rows.has_list:
        listed.follow_import(tournament)
    Penalty.objects.filter(pk__in=[each.pk for each in changes.lifted]).delete()
    for penalty in changes.penalties:
        penalty.tournament = tournament
        penalty.player_id = saved.get(penalty.player_id, penalty.player_id)
    Penalty.objects.bulk_create(changes.penalties)
    sanctions.store(changes, tournament, names.ids_of, saved)


def _enter(
    changes: Changes, tournament: Tournament, names: Names, saved: Mapping[int, int]
) -> None:
    depths = {
        tuple(saved.get(pk, pk) for pk in names.ids_of(row.sides[0])): row.depth
        for row in changes.part.entrants
    }
    known = {tuple(sorted(each.player_ids)): each for each in tournament.entrants.all()}
    for side, entrant in known.items() if changes.part.has_depths else ():
        if depths.get(side) != entrant.depth:
            tournament.entrants.filter(pk=entrant.pk).update(depth=depths.get(side))
    Entrant.objects.bulk_create(
        Entrant(
            tournament=tournament,
            seed=seed,
            player_id=side[0],
            partner_id=side[1] if side[1:] else None,
            depth=depths[side],
        )
        for seed, side in enumerate(sorted(depths.keys() - known), len(known) + 1)
    )


def _forget_unseated(changes: Changes, tournament: Tournament) -> None:
    """Delete the names that were only a slip in the last file, and that now stand for nothing."""
    before = {
        pk for c in changes.changed if c.new.sides != c.old.sides for s in c.old.sides for pk in s
    }
    for pk in before:
        if not tournament.matches.filter(seats__player=pk).exists():
            tournament.entrants.filter(player=pk).delete()
            team_records.delete_unused(tournament.league_id)
            players.delete_if_unused(pk)
