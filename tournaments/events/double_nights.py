"""Teams that have two fixtures on one date, as when a cup tie falls on a league night."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments import questions
from tournaments.events import venues
from tournaments.models import Match, Player, Seat, Tournament


class Night(NamedTuple):
    day: date
    team: int  # Its player's id.


def bookings(tournaments: QuerySet[Tournament], of: Tournament | None) -> dict[Night, list[int]]:
    """List each team's matches on each date. `of` keeps only the teams of one tournament."""
    seats = Seat.objects.filter(match__in=venues.taking_place(tournaments))
    if of:
        seats = seats.filter(player__in=of.entrants.values("player"))
    found = defaultdict(list)
    for day, team, match in seats.values_list("match__date", "player", "match"):
        assert day is not None
        found[Night(day, team)].append(match)
    return dict(found)


def find(tournaments: QuerySet[Tournament], of: Tournament | None = None) -> dict[Night, list[int]]:
    return {night: pks for night, pks in bookings(tournaments, of).items() if len(pks) > 1}


def describe(nights: Iterable[Night]) -> list[str]:
    """Write a sentence for each date, which names the teams that would play twice."""
    by_day = defaultdict(list)
    for day, team in nights:
        by_day[day].append(team)
    players = Player.objects.in_bulk({team for teams in by_day.values() for team in teams})
    text = _("These teams would play twice on %(date)s: %(teams)s.")
    return [
        text % {"date": date_format(day), "teams": ", ".join(sorted(str(players[t]) for t in pks))}
        for day, pks in sorted(by_day.items())
    ]


def confirm_new_cup(cup: Tournament) -> None:
    """Ask if the cup's teams have other fixtures on its first date."""
    if cup.starts:
        booked = bookings(venues.sharing_with(cup), cup)
        if said := describe(night for night in booked if night.day == cup.starts):
            questions.double_check(" ".join(said), _("Create it anyway"))


def confirm_draw(cup: Tournament) -> None:
    """Ask if the ties that were just drawn fall on league nights. Lock the league first."""
    if cup.division or not (cup.is_team_event and cup.season_id and cup.starts):
        return
    season = venues.sharing_with(cup)
    ties = set(cup.matches.filter(status=Match.Status.READY).values_list("pk", flat=True))
    said = describe(night for night, pks in find(season, cup).items() if ties.intersection(pks))
    later = cup.matches.filter(status=Match.Status.WAITING).values("date")
    others = venues.taking_place(season.exclude(pk=cup.pk))
    shared = others.filter(date__in=later, seats__player__in=cup.entrants.values("player"))
    if days := sorted(filter(None, set(shared.values_list("date", flat=True)))):
        text = _("Later rounds fall on dates when its teams have other fixtures: %s.")
        said.append(text % "; ".join(map(date_format, days)))
    if said:
        questions.confirm(" ".join(said), _("Draw it anyway"))
