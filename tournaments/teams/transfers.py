"""A player moves to another team of the season, or leaves, from a given day."""

from collections.abc import Sequence
from datetime import date

from django.db.models import QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from analytics.names import name_key
from tournaments import questions
from tournaments.errors import Invalid
from tournaments.events import dates, squads
from tournaments.leagues import team_records
from tournaments.leagues.lock import lock_league
from tournaments.leagues.roster import PlayerRef, one_of, tag_namesakes
from tournaments.models import League, Player, Registration, Result, Seat, Team


def transfer(
    league: League,
    teams: QuerySet[Team],
    who: PlayerRef,
    to: int | None,
    day: date | None = None,
    only_from: Team | None = None,
) -> Player:
    """From that day, by default today, the player is with the team whose player id is `to`.

    `teams` are the season's. The player leaves all the others, but keeps a second squad that they
    had beside `only_from`, unless it is the new team's rival. Legs that were played stay.
    """
    day = day or league.today
    dates.check(day)
    with lock_league(league.pk):
        player = _player(league, teams, who)
        team = None if to is None else teams.filter(player=to).first()
        if to is not None and team is None:
            raise Invalid(_("That team is not in this season."))
        history = list(player.registrations.filter(team__in=teams).select_related("team__player"))
        ending = [each for each in history if each.team != team and (each.left or date.max) > day]
        if only_from:
            barred = {only_from.pk, *(team_records.rivals(team) if team else ())}
            there = [each for each in history if each.team == only_from]
            ending = [e for e in ending if e.team_id in barred or not any(map(e.overlaps, there))]
        own = [each for each in history if each.team == team and (each.left or date.max) >= day]
        if not ending and _is_done_already(player, team, history, day):
            return player
        _confirm_going_back(player, ending, day)
        for each in ending:
            end(each, day)
        if team:
            _begin(player, team, own, day)
            follow_with_club(player, team)
        tag_namesakes(league)
    return player


def end(registration: Registration, day: date) -> None:
    """End it on that day, with the club that its legs count for. Lock the league first."""
    if registration.joined and registration.joined >= day:
        registration.delete()
        return
    club = registration.club or registration.player.club or registration.team.player.club
    registration.left, registration.club = day, club
    registration.save()


def follow_with_club(player: Player, team: Team) -> None:
    """If the player's club only names an earlier team of theirs, let it name this one."""
    others = player.registrations.exclude(team=team)
    left = others.filter(team__in=team_records.of_the_same_season(team)).exclude(left=None)
    # The club may be a name that the team had in another season.
    in_any_season = Team.objects.filter(player__in=left.values("team__player"))
    names = {name_key(each.shown_name) for each in in_any_season.select_related("player")}
    if name_key(player.club) in names:
        others.filter(club="").update(club=player.club)
        player.club = team.shown_name
        player.save(update_fields=["club"])


def days_fielded(registration: Registration, *, is_final: bool = False) -> list[date]:
    """List the day of each of the team's fixtures with a card that names the player."""
    seats = Seat.objects.filter(entrant__team=registration.team_id)
    side_in = dict(seats.values_list("match", "side"))
    cards = Result.objects.filter(match__in=seats.values("match")).exclude(legs=[])
    cards = cards.filter(state=Result.State.FINAL) if is_final else cards
    days = {}
    for match, due, played, legs in cards.values_list("match", "match__date", "played_on", "legs"):
        if registration.player_id in squads.players_in(legs, side_in[match]):
            days[match] = due or played or date.min
    return list(days.values())


def _player(league: League, teams: QuerySet[Team], who: PlayerRef) -> Player:
    """A name means the one who has been in a squad this season, if there is one."""
    people = league.players.filter(bot=None)
    members = people.filter(pk__in=Registration.objects.filter(team__in=teams).values("player"))
    is_member = who.id is None and members.filter(key=name_key(who.name)).exists()
    return one_of(members if is_member else people, who)


def _is_done_already(
    player: Player, team: Team | None, history: Sequence[Registration], day: date
) -> bool:
    """Say whether this repeats a transfer. Refuse any other that would change nothing."""
    if team is None:
        if any(each.left == day for each in history):
            return True
        message = _("%(player)s is in no squad on %(date)s.")
        raise Invalid(message % {"player": player, "date": date_format(day)})
    for each in history:
        if each.team == team and each.left is None and each.covers(day):
            if each.joined == day:
                return True
            message = _("%(player)s is already in the squad of %(team)s on %(date)s.")
            raise Invalid(message % {"player": player, "team": team, "date": date_format(day)})
    return False


def _confirm_going_back(player: Player, ending: Sequence[Registration], day: date) -> None:
    words = []
    for each in ending:
        names = {"player": player, "team": each.team, "date": date_format(day)}
        days = days_fielded(each, is_final=True)
        if count := sum(played >= day and each.covers(played) for played in days):
            text = ngettext(
                "%(player)s has played %(count)d fixture for %(team)s since %(date)s. "
                "Those legs stay with that team.",
                "%(player)s has played %(count)d fixtures for %(team)s since %(date)s. "
                "Those legs stay with that team.",
                count,
            )
            words.append(text % (names | {"count": count}))
        if each.joined and each.joined >= day:
            text = _("This replaces the move of %(player)s to %(team)s on %(date)s.")
            words.append(text % (names | {"date": date_format(each.joined)}))
    if words:
        questions.confirm(" ".join(words), _("Transfer anyway"))


def _begin(player: Player, team: Team, own: Sequence[Registration], day: date) -> None:
    """`own` are the registrations with that team that last until the day, or longer."""
    squads.check_is_no_team(player, team)
    if all(each.left for each in own):
        squads.check_room(team)
    first = min(own, key=lambda each: each.joined or date.min, default=None)
    first = first or Registration(team=team, player=player, joined=day)
    first.joined, first.left, first.club = first.joined and min(first.joined, day), None, ""
    first.save()
    Registration.objects.filter(pk__in=[each.pk for each in own if each != first]).delete()
