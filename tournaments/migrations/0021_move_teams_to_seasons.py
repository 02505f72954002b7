"""Makes one team of a season from the copies that its tournaments kept, and lists what differed.

Where copies disagree, a division's wins, and otherwise the oldest. No result is touched.
"""

from collections import defaultdict
from datetime import timedelta
from typing import Any

from django.db import migrations
from django.db.models import Q


def move_teams(apps: Any, schema_editor: Any) -> None:
    Entrant = apps.get_model("tournaments", "Entrant")
    Tournament = apps.get_model("tournaments", "Tournament")
    with_more = Entrant.objects.filter(Q(venue__gt="") | Q(squad__isnull=False))
    of_teams = Tournament.objects.filter(~Q(card={}) | Q(pk__in=with_more.values("tournament")))
    places = {
        (season, None if season else pk) for pk, season in of_teams.values_list("pk", "season")
    }
    for season, pk in sorted(places, key=lambda place: (place[0] or 0, place[1] or 0)):
        where = {"tournament__season": season} if season else {"tournament": pk}
        _move_season(apps, Entrant.objects.filter(**where))
    apps.get_model("tournaments", "Match").objects.filter(
        tournament__starts__isnull=False, date=None, status__in=("ready", "waiting")
    ).update(is_postponed=True)
    # PostgreSQL alters no table while checks of its foreign keys are pending.
    schema_editor.connection.check_constraints()


def _move_season(apps: Any, entrants: Any) -> None:
    """Make the teams of one season, or of one tournament that has no season."""
    found = entrants.select_related("tournament").prefetch_related("squad__player")
    entries = sorted(found, key=lambda e: (e.tournament.division is None, e.tournament_id, e.pk))
    are_teams = {e.player_id for e in entries if e.tournament.card or e.venue or e.squad.all()}
    entries = [each for each in entries if each.player_id in are_teams]
    copies = defaultdict(list)
    for entry in entries:
        copies[entry.player_id].append(entry)
    squads = _united_squads(entries, copies)
    for player, own in copies.items():
        team = apps.get_model("tournaments", "Team").objects.create(
            league_id=own[0].tournament.league_id,
            season_id=own[0].tournament.season_id,
            player_id=player,
            venue=next((each.venue for each in own if each.venue), ""),
        )
        entrants.filter(player=player).update(team=team)
        _keep_links(apps, team, own)
        _register(apps, team, squads[player])
        _list_differences(team, own, squads[player])


def _united_squads(entries: list[Any], copies: dict[int, list[Any]]) -> dict[int, list[Any]]:
    """Return each team's players. A cup's copy yields where it has a player in another team."""
    squads, in_divisions = defaultdict(list), set()
    teams_of: defaultdict[int, set[int]] = defaultdict(set)
    tournaments = {team: {each.tournament_id for each in own} for team, own in copies.items()}
    for entry in entries:
        team = entry.player_id
        for player in (member.player for member in entry.squad.all()):
            others = teams_of[player.pk]
            if entry.tournament.division is not None:
                in_divisions.add(player.pk)
            elif player.pk in in_divisions or any(
                tournaments[team] & tournaments[o] for o in others
            ):
                continue
            if team not in others:
                others.add(team)
                squads[team].append(player)
    return squads


def _keep_links(apps: Any, team: Any, copies: list[Any]) -> None:
    """Keep every link that worked. Each opened all of the team's season, as its one link will.

    The oldest entry's is the one that organisers were shown. A code in a tournament without a card
    opened nothing, and could not be revoked, so it is dropped.
    """
    coded = [each for each in copies if each.captain_code and each.tournament.card]
    if not coded:
        return
    shown, *others = sorted(coded, key=lambda each: each.pk)
    team.captain_code = shown.captain_code
    team.save(update_fields=["captain_code"])
    for each in others:
        apps.get_model("tournaments", "EarlierLink").objects.create(
            league_id=team.league_id, code=each.captain_code, stands_for=team.captain_code
        )
        team.differences.create(kind="link", tournament=each.tournament.name)


def _register(apps: Any, team: Any, squad: list[Any]) -> None:
    """Register the squad. Anybody else with legs was in it from their first to their last."""
    Registration = apps.get_model("tournaments", "Registration")
    finals = apps.get_model("tournaments", "Result").objects.filter(
        state="final", match__seats__entrant__team=team
    )
    days = defaultdict(list)
    rows = finals.values_list(
        "match__seats__side", "legs", "match__date", "played_on", "entered_at"
    )
    for side, legs, due, played_on, entered_at in rows:
        for leg in legs:
            for player in leg["sides"][side] if leg["sides"] else ():
                days[player].append(due or played_on or entered_at.date())
    members = [player.pk for player in squad]
    former = apps.get_model("tournaments", "Player").objects.filter(pk__in=days.keys() - members)
    Registration.objects.bulk_create(Registration(team=team, player_id=pk) for pk in members)
    for player in former.order_by("pk"):
        own = days[player.pk]
        team.registrations.create(player=player, joined=min(own), left=max(own) + timedelta(days=1))


def _list_differences(team: Any, copies: list[Any], squad: list[Any]) -> None:
    """A copy without a venue, or without players, says nothing and so does not disagree."""
    for each in copies:
        name, players = each.tournament.name, [member.player for member in each.squad.all()]
        if each.venue not in ("", team.venue):
            team.differences.create(
                kind="venue", tournament=name, kept=team.venue, other=each.venue
            )
        if players and set(players) != set(squad):
            team.differences.create(
                kind="squad", tournament=name, kept=_names(squad), other=_names(players)
            )


def _names(players: list[Any]) -> str:
    return ", ".join(sorted(f"{p.name} ({p.tag})" if p.tag else p.name for p in players))


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0020_teams_of_seasons"),
    ]

    operations = [
        migrations.RunPython(move_teams),
        migrations.RemoveField(model_name="entrant", name="captain_code"),
        migrations.RemoveField(model_name="entrant", name="venue"),
        migrations.DeleteModel(name="SquadMember"),
    ]
