"""A tournament's fixtures in order of date, with the teams that have a free week."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from tournaments.events import dates
from tournaments.leagues import past_names
from tournaments.models import Entrant, Match, Player, Result, Seat, Tournament
from tournaments.models.matches import MatchQuerySet


class Night(NamedTuple):
    day: date | None
    matches: list[Match]
    free: list[Entrant]


def fixtures(tournament: Tournament, team: Player | None = None) -> MatchQuerySet:
    """Return the matches in the order of `Match.day`."""
    matches = Match.objects.filter(tournament=tournament).exclude(status=Match.Status.BYE)
    if team:
        matches = matches.filter(pk__in=Seat.objects.filter(player=team).values("match"))
    final = Result.objects.filter(match=OuterRef("pk"), state=Result.State.FINAL)
    played = final.filter(forfeits=[], is_walkover=False).exclude(scores=[])
    day = Coalesce(
        Subquery(played.values("played_on")), F("date"), Subquery(final.values("played_on"))
    )
    return matches.order_by(day.asc(nulls_last=True), "round", "table", "pk").detailed()


def nights(tournament: Tournament, matches: Iterable[Match], team: Player | None) -> list[Night]:
    """Group the matches by day. One team's list has its free weeks too."""
    by_day: dict[date | None, list[Match]] = {}
    for match in past_names.in_matches(matches):
        by_day.setdefault(match.day, []).append(match)
    free = _free_weeks(tournament, team)
    days = by_day.keys() | (free.keys() if team else set())
    in_order = sorted(days, key=lambda day: day or date.max)
    return [Night(day, by_day.get(day, []), free.get(day, [])) for day in in_order]


def is_off(match: Match) -> bool:
    """Say whether nobody should turn up for it: it is postponed, void, or a walkover."""
    if match.status == Match.Status.WAITING:  # It becomes a walkover once it has an opponent.
        entrants = (seat.entrant for side in match.sides for seat in side)
        if any(entrant and entrant.has_withdrawn for entrant in entrants):
            return True
    is_forfeited = bool(match.result and match.result.forfeits)
    return match.awaits_new_date or match.status == Match.Status.VOID or is_forfeited


def title(match: Match) -> str:
    """Name the sides, with the score between them once there is one."""
    names = [name or _("To be decided") for name in match.side_names]
    result = match.result
    if result and result.scores and not result.forfeits and len(names) == 2:
        note = f" ({match.sanction_note})" if match.sanction_note else ""
        return f" {result} ".join(names) + note
    return " – ".join(names) + (f" ({match.sanction_note or result.summary})" if result else "")


def _free_weeks(tournament: Tournament, team: Player | None) -> dict[date | None, list[Entrant]]:
    """List, for each match night of a round robin, who has no fixture and no walkover."""
    has_weeks = tournament.is_team_event or tournament.starts
    if not (has_weeks and tournament.format_spec.everyone_meets):
        return {}
    day_of = dates.by_round(tournament)
    in_league = tournament.matches.filter(key="")
    days = {day_of.get(number) for number in in_league.values_list("round", flat=True).distinct()}
    given = Result.objects.filter(match=OuterRef("pk"), state=Result.State.FINAL, is_walkover=True)
    struck_out = given.filter(match__status=Match.Status.VOID)
    real = in_league.exclude(status=Match.Status.BYE).exclude(Exists(struck_out))
    busy: dict[int | None, set[date | None]] = defaultdict(set)
    seats = Seat.objects.filter(match__in=real)
    for entrant, number, day in seats.values_list("entrant", "match__round", "match__date"):
        busy[entrant].update((day, day_of.get(number)))
    playing = tournament.entrants.filter(has_withdrawn=False).order_by("player__key")
    shown = [
        entrant
        for entrant in playing.select_related("player", "partner", "team")
        if team is None or team.pk in entrant.player_ids
    ]
    free = {day: [each for each in shown if day not in busy[each.pk]] for day in days if day}
    return {day: entrants for day, entrants in free.items() if entrants}
