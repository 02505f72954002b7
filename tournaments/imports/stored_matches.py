"""Reads a tournament's matches in a form that can be compared with a file."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

from django.db.models import F, QuerySet

from tournaments.events import listed
from tournaments.imports.versions import SITE_DETAIL, VOID, Version, digest, outcome_of
from tournaments.models import Match, Result, Seat, Tournament
from tournaments.results.figures import Figures

Ids = tuple[tuple[int, ...], ...]


class Stored(NamedTuple):
    """Holds a match as the site has it, and as its `base`: the row that was last imported."""

    match: int
    revision: int
    sides: Ids
    site: Version
    base: Version | None
    scores: Sequence[int]
    round: int
    game: str
    rules: Mapping[str, Any]
    depth: int | None
    date: date | None  # In the calendar.
    is_fixture: bool  # It was drawn or listed before it was played.
    tournament: Tournament
    struck_out: Version | None = None  # The result that stood until a side was struck out.

    @property
    def is_bye(self) -> bool:
        return len(self.sides) == 1

    @property
    def is_open(self) -> bool:
        return not (self.site.outcome or self.is_bye)

    @property
    def versions(self) -> list[Version]:
        """List each way in which a row may describe this match."""
        site, base = self.site, self.base
        found = [site] if base is None or base == site else [base, site]
        if self.struck_out:
            found.append(self.struck_out)
        for version, day in ((base, base and base.due), (site, self.date)):
            if version and day and day != version.day:
                found.append(version._replace(day=day))
        return found


def stored_matches(tournament: Tournament) -> list[Stored]:
    """Read the matches that have their sides: the open ones first, and the void ones last."""
    sides = sides_of(Seat.objects.filter(match__tournament=tournament))
    results = Result.objects.filter(match__tournament=tournament)
    finals, stored = _outcomes(results.filter(state=Result.State.FINAL)), []
    struck = _outcomes(_struck_out(tournament))
    is_paired = not tournament.is_ladder
    matches = tournament.matches.order_by("date", "pk").values_list(
        *("pk", "revision", "status", "draw", "file_row", "date", "time", "venue"),
        *("round", "game", "rules", "depth"),
    )
    for pk, revision, status, draw, text, due, time, venue, number, game, rules, depth in matches:
        # A preview holds no lock, so a match may arrive after the seats have been read.
        if len(sides.get(pk, ())) < (1 if status == Match.Status.BYE else 2):
            continue
        base = Version.from_text(text) if text else None
        day, scores, outcome, detail = finals.get(pk, (due, (), (), ""))
        if status in (Match.Status.SUBMITTED, Match.Status.DISPUTED):
            detail = SITE_DETAIL
        known = base or Version(round=number)
        if status == Match.Status.BYE:
            day = known.day
        site = Version(outcome, detail, day, time, venue, *known[-3:])
        is_fixture = is_paired or draw == listed.DRAW
        rest = scores, number, game, rules, depth, due, is_fixture, tournament
        stood = None
        if pk in struck:
            day, _scores, outcome, detail = struck[pk]
            stood = site._replace(outcome=outcome, detail=detail, day=day)
        stored.append(Stored(pk, revision, sides[pk], site, base, *rest, stood))
    return sorted(stored, key=lambda old: (old.site.outcome == VOID, not old.is_open))


def sides_of(seats: QuerySet[Seat]) -> dict[int, Ids]:
    """Group the seats' players by match, and then by side."""
    seated: defaultdict[int, defaultdict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for match, side, player in seats.order_by().values_list("match", "side", "player"):
        seated[match][side].append(player)
    return {
        match: tuple(tuple(sorted(side)) for _index, side in sorted(sides.items()))
        for match, sides in seated.items()
    }


def _struck_out(tournament: Tournament) -> QuerySet[Result]:
    """Find the results that would stand again if the struck-out entrants came back."""
    seats = Seat.objects.filter(entrant__in=tournament.entrants.filter(is_struck_out=True))
    voids = Result.objects.filter(
        match__in=seats.values("match"), state=Result.State.FINAL, is_walkover=False
    )
    stood = Result.objects.filter(match__in=voids.values("match")).exclude(scores=[])
    # Rival reports share a revision, and the one that was made final got a day.
    in_order = stood.order_by("revision", F("played_on").asc(nulls_first=True), "pk")
    latest = dict(in_order.values_list("match", "pk"))
    return Result.objects.filter(pk__in=latest.values())


def _outcomes(finals: QuerySet[Result]) -> dict[int, tuple[Any, ...]]:
    """Read each result's day, scores, outcome and detail. Most have scores and nothing else."""
    found = {
        match: (day, scores, tuple(map(str, scores)) or VOID, "")
        for match, day, scores in finals.values_list("match", "played_on", "scores")
    }
    detailed = finals.exclude(hands=[], games=[], forfeits=[], legs=[], record="")
    for match, day, legs, *rest in detailed.values_list(
        "match", "played_on", "legs", *Figures._fields
    ):
        figures = Figures(*rest)
        detail = digest(figures.record) or (SITE_DETAIL if legs or figures.hands else "")
        found[match] = day, figures.scores, outcome_of(figures) or VOID, detail
    return found
