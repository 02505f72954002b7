"""The one order of play: by day, and within a day by when each match first had a result.

A correction does not move a match. Within one tournament's day the rounds go in order, so a match
that was entered ahead of an earlier round waits for that round.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import groupby
from typing import NamedTuple

from django.db.models import Case, F, IntegerField, OuterRef, QuerySet, Subquery, When
from django.db.models.functions import Coalesce

from tournaments.models import Match, Result


class Place(NamedTuple):
    day: date
    tournament: int
    round: int
    entered: int  # The id of the match's first result.
    match: int


def first_entered() -> Case:
    """Return `Place.entered`, for a query of results."""
    stated = Result.objects.filter(match=OuterRef("match"), is_walkover=False)
    # Rival sheets share a revision, and the one that was confirmed got a day.
    first = stated.order_by("revision", F("played_on").asc(nulls_last=True), "pk").values("pk")[:1]
    return Case(
        When(revision__lte=1, then=F("pk")),
        default=Coalesce(Subquery(first), F("pk"), output_field=IntegerField()),
        output_field=IntegerField(),
    )


def of_results(finals: QuerySet[Result], most: int | None = None) -> list[Place]:
    """Read the places of these results, or only of the days that hold the `most` latest."""
    days = finals.exclude(played_on=None).order_by("-played_on").values_list("played_on", flat=True)
    if most and (since := days[most - 1 : most].first()):
        finals = finals.filter(played_on__gte=since)
    columns = ("played_on", "match__tournament", "match__round", first_entered(), "match")
    return [Place(day or date.min, *rest) for day, *rest in finals.values_list(*columns)]


def positions(places: Iterable[Place]) -> dict[int, int]:
    """Number matches from the oldest, by their id. Give all of each tournament's day."""
    keyed = []
    for _day, of_day in groupby(sorted(places), key=lambda each: (each.day, each.tournament)):
        reached = 0
        for place in of_day:
            reached = max(reached, place.entered)
            keyed.append((place.day, reached, place))
    return {place.match: number for number, (*_when, place) in enumerate(sorted(keyed))}


def positions_of_some(places: Sequence[Place]) -> dict[int, int]:
    """Do the same for a selection, reading the rest of any day that several tournaments share."""
    tournaments = defaultdict(set)
    for place in places:
        tournaments[place.day].add(place.tournament)
    shared = {day: own for day, own in tournaments.items() if len(own) > 1 and day != date.min}
    others = Result.objects.filter(
        state=Result.State.FINAL,
        match__status=Match.Status.FINISHED,
        match__tournament__in=set().union(*shared.values()),
        played_on__in=list(shared),
    )
    return positions({*places, *of_results(others)})
