"""Making the next season's divisions from the last one's."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from django.db.models import prefetch_related_objects
from django.utils.translation import gettext as _

from analytics.names import name_key
from tournaments import games, questions
from tournaments.errors import Conflict, Invalid
from tournaments.events import planning, season_teams
from tournaments.leagues import manage
from tournaments.leagues.lock import lock_league
from tournaments.leagues.roster import PlayerRef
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
from tournaments.questions import Question
from tournaments.standings import counting
from tournaments.standings.seasons import divisions
from tournaments.teams import promotion


def with_divisions(league: League, name: str | None) -> Season:
    """Find the season of that name or, without one, the latest that has divisions."""
    for season in league.seasons.filter(tournaments__division__gt=0).distinct():
        if name is None or name_key(name) == name_key(season.name):
            return season
    if name is None:
        raise Invalid(_("This league has no season with divisions."))
    raise Invalid(_("This league has no season “%s” with divisions.") % name[:100])


def make_next(
    last: Season,
    name: str,
    swap: int | None = None,
    starts: date | None = None,
    breaks: Sequence[date] = (),
) -> Season:
    """Copy the divisions into a new season, with `swap` teams promoted and relegated."""
    league, swap = last.league, last.swap if swap is None else swap
    with lock_league(league.pk):
        season = manage.season_named(league, texts.checked_name(name))
        assert season is not None
        if season.tournaments.exists():
            raise Conflict(_("The league already has a season “%s”.") % season)
        old = promotion.read(divisions(last))
        if any(each.is_behind for each in old):
            raise Conflict(_("The latest changes are being counted."))
        if error := promotion.why_not(old, swap):
            raise Invalid(error)
        _confirm_unfinished(old)
        moves = [promotion.split(each, swap) for each in promotion.without_unplayed_borders(old)]
        for at, (division, (_up, staying, _down)) in enumerate(zip(old, moves, strict=True)):
            relegated = moves[at - 1][2] if at else []
            promoted = moves[at + 1][0] if at + 1 < len(moves) else []
            teams = relegated + staying + promoted
            try:
                _copy(division.tournament, season, teams, starts, breaks)
            except Invalid as refusal:
                raise Invalid(f"{division.tournament}: {refusal}") from refusal
        league.seasons.filter(pk__in=[last.pk, season.pk]).update(swap=swap)
    return season


def _confirm_unfinished(old: list[promotion.Division]) -> None:
    words = []
    unfinished = [each for each in old if each.tournament.status != Tournament.Status.FINISHED]
    if names := [each.tournament.name for each in unfinished if each.has_results]:
        text = _("Not finished yet: %s. Teams would go up and down as the tables stand now.")
        words.append(text % "; ".join(names))
    if names := [each.tournament.name for each in old if not each.has_results]:
        words.append(_("No results yet: %s. No team would move in or out.") % "; ".join(names))
    if words:
        questions.confirm(" ".join(words), _("Make the next season anyway"))


def _copy(
    old: Tournament,
    season: Season,
    teams: list[Entrant],
    starts: date | None,
    breaks: Sequence[date],
) -> None:
    still_ahead = [day for day in map(date.fromisoformat, old.breaks) if starts and day >= starts]
    plan = planning.Plan(
        name=old.name,
        format=old.format,
        game=old.game,
        entrants=[[PlayerRef(id=pk) for pk in team.player_ids] for team in teams],
        rules=games.rules_to_copy(old.game, old.rules),
        options=old.options,
        scoring=vars(counting.scoring(old)),
        best_of=old.best_of,
        season=season.name,
        card=old.card_spec,
        division=old.division,
        starts=starts,
        every_days=old.every_days,
        time=old.time,
        breaks=[*still_ahead, *breaks],
    )
    _copy_teams(teams, planning.create_tournament(season.league, plan))


def _copy_teams(teams: list[Entrant], division: Tournament) -> None:
    """Give the new division's teams the venues and squads that they ended last season with."""
    teams_of: defaultdict[Player, list[Entrant]] = defaultdict(list)
    prefetch_related_objects(teams, "team__registrations__player")
    for team in teams:
        for player in team.squad:
            teams_of[player].append(team)
    chosen = questions.for_each(teams_of, lambda player: _one_team(player, teams_of[player]))
    venues = {team.player_id: team.venue for team in teams if team.team_id}
    entrants = list(division.entrants.filter(player__in=venues))
    season_teams.give_teams(division, entrants)
    new = {each.player_id: season_teams.team_for(each).pk for each in entrants}
    bulk.update(Team, ["venue"], [(venue, new[pk]) for pk, venue in venues.items()])
    Registration.objects.bulk_create(
        Registration(team_id=new[team.player_id], player=player)
        for player, team in zip(teams_of, chosen, strict=True)
    )


def _one_team(player: Player, teams: list[Entrant]) -> Entrant:
    """Ask which squad keeps a player whose teams will share a division."""
    if len(teams) == 1:
        return teams[0]
    by_key = {str(team.player_id): team for team in teams}
    text = _(
        "%(player)s is in the squads of %(teams)s, which will be in one division. "
        "Which team keeps this player?"
    )
    text %= {"player": player, "teams": ", ".join(map(str, teams))}
    choices = {key: str(team) for key, team in by_key.items()}
    return by_key[questions.ask(Question(text, choices, about=player.pk))]
