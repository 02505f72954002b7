"""Keeping seasons' teams in step with the roster. Call the writes inside `lock_league`."""

from datetime import date

from django.db.models import F, Q, QuerySet

from tournaments.models import EarlierLink, Entrant, Player, Registration, Team, Tournament


def competing(teams: QuerySet[Team]) -> QuerySet[Team]:
    """Leave out people who only have a venue, from a list of their matches."""
    entries = Entrant.objects.filter(~Q(tournament__card={}) | Q(tournament__division__gt=0))
    return teams.filter(pk__in=entries.values("team"))


def of_the_same_season(team: Team) -> QuerySet[Team]:
    """Return the teams of its season or, without one, of its tournament. It is among them."""
    if team.season_id:
        return Team.objects.filter(season=team.season_id)
    entries = Entrant.objects.filter(tournament__in=team.entries.values("tournament"))
    return Team.objects.filter(pk__in=entries.values("team"))


def rivals(team: Team) -> dict[int, Tournament]:
    """Return the teams that cannot share a player with it, each with the tournament of both.

    A season's cup brings divisions together, so it takes their squads as they are.
    """
    found: dict[int, Tournament] = {}
    for each in Tournament.objects.filter(entrants__team=team):
        if each.division or not (each.season_id and each.ends_in_bracket):
            others = each.entrants.exclude(team=team).filter(team__isnull=False)
            found |= dict.fromkeys(others.values_list("team", flat=True), each)
    return found


def delete_unused(league_id: int) -> None:
    Team.objects.filter(league=league_id, entries=None).delete()


def latest(player: Player) -> Team | None:
    return competing(player.teams.all()).order_by(F("season").desc(nulls_last=True), "-pk").first()


def keep_old_name(player: Player, old_name: str) -> None:
    """Leave a team that has just been renamed its old name in the seasons that are past.

    Its latest season is past once it has finished.
    """
    if (newest := latest(player)) is None:
        return
    unfinished = Tournament.objects.exclude(status=Tournament.Status.FINISHED)
    playing = player.teams.filter(entries__tournament__in=unfinished)
    present = set(playing.filter(Q(season=None) | Q(pk=newest.pk)).values_list("pk", flat=True))
    if newest.season_id is None:
        present.add(newest.pk)
    competing(player.teams.filter(name="")).exclude(pk__in=present).update(name=old_name)
    player.teams.filter(Q(pk__in=present) | Q(name=player.name)).update(name="")


def merge_teams(kept: Player, dropped: Player) -> None:
    """Give `kept` the seasons of `dropped`. Where both have a team, that of `kept` stands."""
    for team in dropped.teams.exclude(season=None):
        if twin := kept.teams.filter(season=team.season_id).first():
            twin.venue = twin.venue or team.venue
            twin.save()
            take_over_link(twin, team)
            for related in (team.entries, team.registrations, team.differences):
                related.update(team=twin)
            team.delete()
            _unite(twin.registrations.all())
    dropped.teams.update(player=kept)
    delete_unused(kept.league_id)


def take_over_link(team: Team, old: Team) -> None:
    """Let the link of a team that is about to be deleted open the team that takes its place."""
    if not team.captain_code:
        team.captain_code = old.captain_code
        team.save(update_fields=["captain_code"])
    elif old.captain_code:
        links = EarlierLink.objects.filter(league=team.league_id)
        links.filter(stands_for=old.captain_code).update(stands_for=team.captain_code)
        links.create(league_id=team.league_id, code=old.captain_code, stands_for=team.captain_code)


def where_rivals(one: Player, other: Player) -> Tournament | None:
    """Find a tournament in which the two were in different squads at one time."""
    theirs = list(other.registrations.all())
    for own in one.registrations.select_related("team") if theirs else ():
        against = rivals(own.team)
        for each in theirs:
            if each.team_id in against and own.overlaps(each):
                return against[each.team_id]
    return None


def merge_registrations(kept: Player, dropped: Player) -> None:
    dropped.registrations.update(player=kept)
    _unite(kept.registrations.all())


def _unite(registrations: QuerySet[Registration]) -> None:
    """Make one of a player's registrations with one team that overlap."""
    last: dict[tuple[int, int], Registration] = {}
    for each in sorted(registrations, key=lambda each: each.joined or date.min):
        earlier = last.get(key := (each.team_id, each.player_id))
        if earlier is None or not earlier.overlaps(each):
            last[key] = each
            continue
        if earlier.left and (each.left is None or each.left > earlier.left):
            earlier.left, earlier.club = each.left, each.club
            earlier.save()
        each.delete()
