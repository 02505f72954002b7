"""Choosing who is at home, when a tournament has dates or venues. Nothing is written here."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from analytics.names import name_key
from tournaments import limits
from tournaments.events import dates, venues
from tournaments.formats import groups, home_and_away
from tournaments.formats.home_and_away import Division, Outline
from tournaments.formats.matching import Pair
from tournaments.formats.pairings import EntrantInfo, Event, Pairing
from tournaments.models import Entrant, Tournament


@dataclass
class Schedules:
    """Keeps round robins' rounds by their teams, venues and dates, so a change is planned again.

    With `is_for_all`, the first division to ask has the whole season planned.
    """

    is_for_all: bool = False
    rounds: dict[Outline, list[list[Pair]]] = field(default_factory=dict)


def pair(tournament: Tournament, event: Event, schedules: Schedules | None = None) -> list[Pairing]:
    """Pair as the format does, but so that as few venues as possible are booked twice."""
    pairings = tournament.format_spec.pair(event)
    at = _venues(tournament)
    if not pairings or not (tournament.starts or any(at.values())):
        return pairings
    rounds = max(pairing.round for pairing in pairings)
    if not event.fixtures:
        dates.check_length(tournament, rounds)
    if not tournament.format_spec.everyone_meets:
        return _reverse_clashes(tournament, pairings, at)
    if event.fixtures or rounds > limits.ROUNDS:
        return pairings
    return _schedule(tournament, dict(_divisions(tournament, event, at)), schedules or Schedules())


def _venues(tournament: Tournament) -> dict[int, str]:
    homes = tournament.entrants.values_list("pk", "team__venue")
    return {pk: name_key(venue or "") for pk, venue in homes}


def _schedule(
    tournament: Tournament, own: dict[str, Division], schedules: Schedules
) -> list[Pairing]:
    """Schedule a round robin, together with those of its season that it shares venues with."""
    if any(division.outline not in schedules.rounds for division in own.values()):
        _plan(tournament, list(own.values()), schedules)
    pairings = [
        Pairing(number, ((home,), (away,)), stage)
        for stage, division in own.items()
        for number, meetings in enumerate(schedules.rounds[division.outline], 1)
        for home, away in meetings
    ]
    return sorted(pairings, key=lambda pairing: pairing.round)


def _plan(tournament: Tournament, own: list[Division], schedules: Schedules) -> None:
    season, booked = own.copy(), []
    if tournament.starts:
        tournaments = venues.sharing_with(tournament)
        booked = [(venue, day.toordinal()) for venue, day in venues.bookings(tournaments)]
        season += _round_robins(list(tournaments.exclude(pk=tournament.pk).exclude(starts=None)))
    first = own
    while first:
        group = sorted(_linked(first, season), key=lambda each: min(each.venues))
        used = {venue for division in group for venue in division.venues.values()}
        scheduled = home_and_away.schedule(group, [each for each in booked if each[0] in used])
        for division, rounds in zip(group, scheduled, strict=True):
            if rounds:
                schedules.rounds[division.outline] = rounds
        season = [each for each in season if each not in group]
        first = [each for each in season if schedules.is_for_all and not each.has_started][:1]


def _round_robins(tournaments: list[Tournament]) -> Iterator[Division]:
    """Yield them as they would start, or as they did."""
    at: defaultdict[int, dict[int, str]] = defaultdict(dict)
    entrants = Entrant.objects.filter(tournament__in=tournaments)
    for tournament_id, pk, venue in entrants.values_list("tournament", "pk", "team__venue"):
        at[tournament_id][pk] = name_key(venue or "")
    for each in tournaments:
        if each.format_spec.everyone_meets:
            event = Event([EntrantInfo(pk) for pk in at[each.pk]], each.format_options)
            yield from dict(_divisions(each, event, at[each.pk])).values()


def _divisions(
    tournament: Tournament, event: Event, at: Mapping[int, str]
) -> Iterator[tuple[str, Division]]:
    playing = set(event.playing)
    has_started = tournament.status != Tournament.Status.OPEN
    for stage, members in groups.members(event).items():
        teams = {team: at[team] for team in members if team in playing}
        count = home_and_away.rounds_in_a_lap(len(teams)) * event.options.matches_per_pair
        if len(teams) > 1 and count <= limits.ROUNDS:
            days = [day.toordinal() for day in dates.of_rounds(tournament, count)]
            yield stage, Division(teams, days or range(count), has_started)


def _linked(own: list[Division], season: list[Division]) -> list[Division]:
    """Add the divisions that share a venue and a date with these, and so on."""
    linked = own.copy()
    for division in linked:
        used, days = set(division.venues.values()) - {""}, set(division.days)
        linked += [
            other
            for other in season
            if used & set(other.venues.values()) and days & set(other.days) and other not in linked
        ]
    return linked


def _reverse_clashes(
    tournament: Tournament, pairings: list[Pairing], at: dict[int, str]
) -> list[Pairing]:
    """Play a match at the second side's venue, if the first side's is taken."""
    days = dict(enumerate(dates.of_rounds(tournament, max(p.round for p in pairings)), 1))
    taken = set(venues.bookings(venues.sharing_with(tournament)))
    chosen = list(pairings)
    choices = {
        index: [(at[side[0]], days[pairing.round]) for side in pairing.sides]
        for index, pairing in enumerate(pairings)
        if pairing.round in days and len(pairing.sides) == 2 and all(pairing.sides)
    }
    while choices:
        # The matches that have no choice left go first.
        forced = (i for i, two in choices.items() if two[0] == two[1] or taken.intersection(two))
        index = next(forced, min(choices))
        home, away = choices.pop(index)
        if home in taken and away[0] and away not in taken:
            chosen[index], home = replace(pairings[index], sides=pairings[index].sides[::-1]), away
        if home[0]:
            taken.add(home)
    return chosen
