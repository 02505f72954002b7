"""Restores an export's tournaments of teams, which then go on as if they were set up here."""

import secrets
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from datetime import time
from typing import Any

from django.utils.translation import gettext as _

from analytics.files.export import ExportLine, LineKind, Person
from analytics.files.teams import ExportTeam, Setup, TeamEvent
from analytics.names import name_key
from tournaments import limits
from tournaments.errors import Conflict, Invalid
from tournaments.events import (
    dates,
    entrants,
    planning,
    rounds,
    season_limits,
    season_teams,
    squads,
    venues,
)
from tournaments.formats.options import OPTIONS
from tournaments.imports.batches import Batch, TournamentRows
from tournaments.imports.changes import Changes, IdsOf, compare_penalties
from tournaments.imports.matching import Line
from tournaments.imports.stored_matches import sides_of
from tournaments.imports.versions import Version
from tournaments.leagues import manage, team_records
from tournaments.models import (
    Entrant,
    League,
    Match,
    Penalty,
    Registration,
    Result,
    Seat,
    Team,
    Tournament,
    texts,
)

_SMALL = range(2**15)  # What the narrowest column holds.
_CODE_LENGTH = 20  # Of a match's stage, key and flaw.


def compare(league: League, batch: Batch, ids_of: IdsOf, warnings: list[str]) -> Iterator[Changes]:
    """Find each tournament by its name and season. One that is here already is never changed."""
    known = defaultdict(list)
    for each in league.tournaments.exclude(card={}).select_related("season").order_by("pk"):
        known[name_key(each.name), name_key(str(each.season or ""))].append(each)
    for part in batch.parts:
        if not (teams := part.teams):
            continue
        alike = known[name_key(part.event.name), name_key(part.event.season)]
        alike.sort(key=lambda each: each.pk != part.event.id)
        changes = Changes(part, alike.pop(0) if alike else None)
        compare_penalties(changes, ids_of)
        if tournament := changes.tournament:
            _refuse_news(changes, tournament, teams, _ids(part, ids_of, {}), warnings)
            changes.unchanged, changes.absent_penalties = len(part.rows), []
        else:
            _unsaved(league, part, teams)
            changes.added = [Line(row, (), Version()) for row in part.rows]
        yield changes


def store(
    league: League, parts: list[Changes], origin: Result, ids_of: IdsOf, saved: Mapping[int, int]
) -> None:
    """Store the new ones, under the league's lock. `saved` has new players' ids by stand-in."""
    for changes in parts:
        if not (teams := changes.part.teams) or changes.tournament:
            continue
        ids = _ids(changes.part, ids_of, saved)
        tournament = changes.tournament = _unsaved(league, changes.part, teams)
        season = tournament.season = manage.season_named(league, changes.part.event.season)
        if season and teams.setup.swap is not None and not season.tournaments.exclude(card={}):
            season.swap = teams.setup.swap
            season.save()
        season_limits.check_saving(tournament, len(teams.teams))
        tournament.save()
        _add_fixtures(tournament, teams, _add_teams(tournament, teams, ids), ids, origin)
        for penalty in changes.penalties:
            penalty.tournament = tournament
            penalty.player_id = saved.get(penalty.player_id, penalty.player_id)
        Penalty.objects.bulk_create(changes.penalties)
        if teams.fixtures:
            rounds.set_status(tournament, Tournament.Status.RUNNING)
            rounds.advance(tournament)


def _ids(part: TournamentRows, ids_of: IdsOf, saved: Mapping[int, int]) -> dict[Person, int]:
    people = {person for row in part.entrants for side in row.sides for person in side}
    return {person: saved.get(pk, pk) for person in people for pk in ids_of((person,))}


def _refuse_news(
    changes: Changes,
    tournament: Tournament,
    teams: TeamEvent,
    ids: Mapping[Person, int],
    warnings: list[str],
) -> None:
    """Refuse a file that has a team, a result or a penalty that the tournament lacks."""
    sides = sides_of(Seat.objects.filter(match__tournament=tournament))
    finals = Result.objects.filter(match__tournament=tournament, state=Result.State.FINAL)
    results = defaultdict(list)
    for pk, *figures in finals.values_list("match", "scores", "forfeits", "legs", "decided_for"):
        results[sides.get(pk)].append(figures)
    due = {
        (sides.get(pk), *at) for pk, *at in tournament.matches.values_list("pk", "date", "venue")
    }
    entered = set(tournament.entrants.values_list("player", flat=True))
    news = [_("Row %d") % team.row for team in teams.teams if ids[team.person] not in entered]
    has_moved = False
    for line, slot, legs in teams.fixtures:
        met = tuple(tuple(ids[team] for team in side) for side in line.sides)
        has_moved |= all(met) and (met, line.due, line.venue) not in due
        figures = [
            list(line.scores),
            list(line.forfeits),
            teams.played_legs(legs, ids),
            slot.decided_for,
        ]
        if figures in results[met]:
            results[met].remove(figures)
        elif line.kind is LineKind.MATCH:
            news.append(_("Row %d") % line.row)
    if changes.penalties:
        news.append(changes.part.penalties[0][0].place)
    if news:
        message = _(
            "%(place)s differs from “%(name)s”, which is already in the league and is not changed "
            "by a file. Enter the change on the site, or import into another season."
        )
        raise Conflict(message % {"place": news[0], "name": tournament})
    if has_moved:
        warnings.append(
            _("“%s” keeps its own dates and venues, which are not the file's.") % tournament
        )


def _unsaved(league: League, part: TournamentRows, teams: TeamEvent) -> Tournament:
    """Return the tournament with its settings, once all that will be stored has been checked."""
    setup, row = teams.setup, teams.row
    tournament = Tournament(
        league=league,
        name=part.event.name,
        format=setup.format,
        game=teams.game,
        rules=setup.rules,
        options=setup.options,
        scoring=dict(part.event.scoring),
        division=setup.division,
        starts=setup.starts,
        held_on=part.event.held_on,
        every_days=setup.every_days,
        time=setup.time,
        breaks=sorted({day.isoformat() for day in setup.breaks}),
        seed=secrets.token_hex(16),
    )
    try:
        _check_details(_fits(setup) and _is_local(setup.time))
        planning.check_with_card(tournament, setup.card)
        entrants.check_size(tournament, len(teams.teams))
        for team in teams.teams:
            row = team.row
            texts.checked_line(team.venue, limits.NAME_LENGTH)
            texts.checked_line(team.entry.name, limits.NAME_LENGTH)
            if sum(each.stay.left is None for each in team.members) > limits.SQUAD:
                raise squads.too_many(team.person.name)
            for member in team.members:
                row = member.row
                texts.checked_line(member.stay.club, limits.NAME_LENGTH)
                for day in filter(None, (member.stay.joined, member.stay.left)):
                    dates.check(day)
        for line, slot, _legs in teams.fixtures:
            row = line.row
            texts.checked_line(line.venue, limits.NAME_LENGTH)
            for code in (slot.stage, slot.key, slot.flaw):
                texts.checked_line(code, _CODE_LENGTH)
            _check_details((slot.table or 0) in _SMALL and slot.draw in _SMALL)
            _check_details(_is_local(slot.time))
            _check_details(tournament.ends_in_bracket or not slot.key)
    except Invalid as error:
        raise Invalid(f"{_('Row %d') % row}: {error}") from error
    return tournament


def _check_details(fits: bool) -> None:
    if not fits:
        raise Invalid(_("A value under “details” is out of range."))


def _is_local(at: time | None) -> bool:
    return at is None or at.tzinfo is None


def _fits(setup: Setup) -> bool:
    numbers = (setup.division or 0, setup.swap or 0, setup.every_days - 1, setup.every_days)
    options = (_is_option(name, value) for name, value in setup.options.items())
    return all(number in _SMALL for number in numbers) and all(options)


def _is_option(name: str, value: Any) -> bool:
    option = OPTIONS.get(name)
    if option is None or value == option.default:
        return option is not None
    if option.bounds:
        return type(value) is int and option.bounds[0] <= value <= option.bounds[1]
    return value in option.choices if option.choices else type(value) is bool


def _add_teams(
    tournament: Tournament, teams: TeamEvent, ids: Mapping[Person, int]
) -> dict[Person, Entrant]:
    entered = {
        team.person: Entrant(
            tournament=tournament,
            player_id=ids[team.person],
            seed=seed,
            has_withdrawn=team.entry.has_withdrawn or team.entry.is_struck_out,
            is_struck_out=team.entry.is_struck_out,
        )
        for seed, team in enumerate(teams.teams, 1)
    }
    Entrant.objects.bulk_create(entered.values())
    season_teams.give_teams(tournament, list(entered.values()))
    for each in teams.teams:
        _fill_in(season_teams.team_for(entered[each.person]), each, ids)
    return entered


def _fill_in(team: Team, given: ExportTeam, ids: Mapping[Person, int]) -> None:
    """Give the season's team what it lacks. What the site has, or an earlier row gave, stands."""
    if given.venue and not team.venue:
        venues.move_team(team, texts.checked_line(given.venue, limits.NAME_LENGTH))
    if given.entry.name and team.entries.count() == 1:
        team.name = texts.checked_line(given.entry.name, limits.NAME_LENGTH)
        team.save(update_fields=["name"])
    placed: set[int] = set()
    if team.registrations.exists():
        season = Registration.objects.filter(team__in=team_records.of_the_same_season(team))
        named = season.filter(player__in=[ids[person] for person in given.squad])
        placed = set(named.values_list("player", flat=True))
    Registration.objects.bulk_create(
        Registration(team=team, player_id=ids[person], **asdict(stay))
        for person, stay, _row in given.members
        if ids[person] not in placed
    )


def _add_fixtures(
    tournament: Tournament,
    teams: TeamEvent,
    entered: Mapping[Person, Entrant],
    ids: Mapping[Person, int],
    origin: Result,
) -> None:
    rules, tables = tournament.match_rules(2), Counter[int]()
    matches, seats, results = [], [], []
    for line, slot, legs in teams.fixtures:
        number = line.round or 1
        tables[number] = max(tables[number], table := slot.table or tables[number] + 1)
        status = _status(line) or slot.status
        match = Match(
            **{name: getattr(slot, name) for name in ("draw", "stage", "key", "feeds", "flaw")},
            tournament=tournament,
            round=number,
            table=table,
            game=tournament.game,
            rules=rules,
            date=line.due,
            time=slot.time,
            is_postponed=slot.is_postponed and not line.due and status not in Match.OVER,
            venue=line.venue,
            status=status,
        )
        matches.append(match)
        seats += [
            Seat(match=match, side=index, entrant=entered[team], player_id=ids[team])
            for index, side in enumerate(line.sides)
            for team in side
        ]
        if status in (Match.Status.FINISHED, Match.Status.VOID) and all(line.sides):
            match.revision = 1
            # The export has no result to restore, so it is played if its team comes back.
            is_struck_out = any(entered[team].is_struck_out for (team,) in line.sides)
            results.append(
                Result(
                    **{name: getattr(origin, name) for name in ("state", "source", "entered_by")},
                    match=match,
                    revision=1,
                    scores=list(line.scores),
                    forfeits=list(line.forfeits),
                    legs=teams.played_legs(legs, ids),
                    decided_for=slot.decided_for if line.kind is LineKind.MATCH else None,
                    is_walkover=slot.by_withdrawal or is_struck_out,
                    played_on=line.day or line.due,
                )
            )
    Match.objects.bulk_create(matches)
    Seat.objects.bulk_create(seats)
    Result.objects.bulk_create(results)


def _status(line: ExportLine) -> Match.Status | None:
    return {LineKind.MATCH: Match.Status.FINISHED, LineKind.BYE: Match.Status.BYE}.get(line.kind)
