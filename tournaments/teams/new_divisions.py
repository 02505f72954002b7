"""Making a season's divisions from a list of teams, in one short write."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from django.utils.translation import gettext as _

from analytics.names import name_key
from tournaments import limits, questions
from tournaments.errors import Invalid
from tournaments.events import entrants, season_limits, season_teams
from tournaments.events.planning import Plan, create_tournament
from tournaments.events.squads import Squads, check_one_squad_each, too_many
from tournaments.formats.pairings import EntrantInfo, Event
from tournaments.leagues import manage
from tournaments.leagues.lock import lock_league
from tournaments.leagues.roster import PlayerRef, Roster, TeamRef
from tournaments.models import (
    Entrant,
    League,
    Player,
    Registration,
    Season,
    Team,
    Tournament,
    bulk,
    texts,
)
from tournaments.teams import venue_names


class NewDivision(NamedTuple):
    """Without a name, it is called after its tier."""

    teams: Sequence[TeamRef]
    name: str = ""


class _Entry(NamedTuple):
    entrant: Entrant
    typed: TeamRef


def create_divisions(league: League, like: Plan, divisions: Sequence[NewDivision]) -> Season:
    """Make the divisions, below those that the season has."""
    typed = [team for division in divisions for team in division.teams]
    check(divisions)
    with lock_league(league.pk):
        if (season := manage.season_named(league, like.season)) is None:
            raise Invalid(_("Give the season a name."))
        season_limits.check_room(season, len(divisions), len(typed))
        spelt = venue_names.settled(season, [team.venue for team in typed])
        roster = _roster_with(league, [*typed, *(who for t in typed for who in t.players)])
        entries = _enter(season, like, divisions, roster)
        homes = [(spelt[each.venue], entrant.team_id) for entrant, each in entries if each.venue]
        bulk.update(Team, ["venue"], homes)
        _register(season, entries, roster)
    return season


def add_teams(tournament: Tournament, teams: Sequence[TeamRef]) -> None:
    """Enter more teams in a tournament, before or after its start."""
    with lock_league(tournament.league_id):
        spelt = venue_names.settled(tournament.season, [team.venue for team in teams])
        entrants.add_entrants(tournament, [[replace(t, venue=spelt[t.venue])] for t in teams])


def next_tier(season: Season | None) -> int:
    tiers = season.tournaments.values_list("division", flat=True) if season else ()
    return max(filter(None, tiers), default=0) + 1


def name_of(division: NewDivision, tier: int) -> str:
    return division.name or _("Division %d") % tier


def check(divisions: Sequence[NewDivision]) -> None:
    """Refuse a list that is too large for any season, or has a name that is too long."""
    season_limits.check_room(None, len(divisions), sum(len(each.teams) for each in divisions))
    for team in (team for division in divisions for team in division.teams):
        if len(team.players) > limits.SQUAD:
            raise too_many(team.name[:40])
        with _naming(team.name[:40]):
            texts.checked_line(team.venue, limits.NAME_LENGTH)
            for who in (team, *team.players):
                texts.checked_line(who.name, limits.NAME_LENGTH)


@contextmanager
def _naming(place: str) -> Iterator[None]:
    try:
        yield
    except Invalid as error:
        raise Invalid(f"{place}: {error}") from error


def _roster_with(league: League, everyone: Sequence[PlayerRef]) -> Roster:
    """Add the names that the league has never had, all at once, and read the roster."""
    known, names = Roster(league).by_key, dict[str, str]()
    for who in everyone:
        if _is_only_a_name(who) and not known.get(key := name_key(who.name)):
            names.setdefault(key, texts.checked_name(who.name))
    bulk.insert(Player(league=league), ["key", "name"], names.items())
    return Roster(league)


def _is_only_a_name(who: PlayerRef) -> bool:
    return who.id is None and not (who.club or who.number)


def _enter(
    season: Season, like: Plan, divisions: Sequence[NewDivision], roster: Roster
) -> list[_Entry]:
    """Make the tournaments, and then the entrants and teams of them all at once."""
    names = set(map(name_key, season.tournaments.values_list("name", flat=True)))
    playing = Entrant.objects.filter(
        tournament__season=season, tournament__division__gt=0, has_withdrawn=False
    )
    division_of = dict(playing.values_list("player", "tournament__name"))
    entries = []
    for tier, division in enumerate(divisions, next_tier(season)):
        name = name_of(division, tier)
        with _naming(name):
            if division.name and name_key(name) in names:
                raise Invalid(_("This season already has a tournament of that name."))
            tournament = create_tournament(roster.league, replace(like, name=name, division=tier))
            _check_size(tournament, len(division.teams))
            for seed, team in enumerate(division.teams, 1):
                if (player := roster.player(team)).pk in division_of:
                    message = _("“%(team)s” is already in %(division)s.")
                    raise Invalid(message % {"team": player, "division": division_of[player.pk]})
                division_of[player.pk] = name
                entries.append(
                    _Entry(Entrant(tournament=tournament, player=player, seed=seed), team)
                )
    if made := Entrant.objects.bulk_create(each.entrant for each in entries):
        season_teams.give_teams(made[0].tournament, made)
    return entries


def _check_size(tournament: Tournament, teams: int) -> None:
    entrants.check_size(tournament, teams)
    event = Event([EntrantInfo(number) for number in range(teams)], tournament.format_options)
    if error := tournament.format_spec.start_error(event):
        raise Invalid(error)


def _register(season: Season, entries: list[_Entry], roster: Roster) -> None:
    """Register at once each name that can mean only one free player. Ask about the rest."""
    stored = list(Registration.objects.filter(team__season=season).values_list("team", "player"))
    taken = {player for _team, player in stored}
    taken.update(roster.league.teams.values_list("player", flat=True))
    with_squads = {team for team, _player in stored}
    rows, doubtful = [], []
    for entrant, typed in entries:
        for who in typed.players:
            found = roster.by_key[name_key(who.name)] if _is_only_a_name(who) else []
            # A team that the season has already may have a squad, which `Squads` knows about.
            if len(found) == 1 and found[0].pk not in taken and entrant.team_id not in with_squads:
                taken.add(found[0].pk)
                rows.append((entrant.team_id, found[0].pk))
            else:
                doubtful.append((entrant, who))
    bulk.insert(Registration(), ["team", "player"], rows)
    known = (entrant for entrant, _typed in entries if entrant.team_id in with_squads)
    for tournament in {entrant.tournament for entrant in known}:
        check_one_squad_each(tournament)
    squads_of = cache(lambda tournament: Squads(tournament, roster))

    def settle(each: tuple[Entrant, PlayerRef]) -> None:
        entrant, who = each
        with _naming(entrant.tournament.name):
            squads_of(entrant.tournament).member(entrant, who)

    questions.for_each(doubtful, settle)
