"""A report that a captain has sent, and that is not final. Call these inside `lock_league`.

Its new players join neither the league nor a squad until it is final. So in place of a player's id,
its legs may hold the name, club and number of someone new.
"""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.db.models import Max

from analytics.names import name_key
from tournaments.leagues.roster import PlayerRef, Roster
from tournaments.models import Match, Result
from tournaments.results import entering, slips
from tournaments.results.entries import Entry, as_result
from tournaments.results.legs import LegEntry

Named = int | Mapping[str, Any]


def checked(match: Match, entry: Entry) -> Result:
    """Check the entry as a final result is checked, and return it unsaved. Nobody is added."""
    players = match.tournament.league.players
    newest = players.aggregate(pk=Max("pk"))["pk"] or 0
    with transaction.atomic():
        result = as_result(match, entry, None)
        slips.double_check(match, result)
        added = players.filter(pk__gt=newest).values("pk", "name", "club", "number", "sex", "born")
        new = {each.pop("pk"): each for each in map(dict, added)}
        transaction.set_rollback(True)
    for leg in result.legs:
        leg["sides"] = [[new.get(pk, pk) for pk in side] for side in leg["sides"]]
    return result


def make_final(match: Match, report: Result) -> None:
    """Add the report's new players, and let it stand. Check it again, since squads can change."""
    if report.forfeits:
        entry = Entry(forfeit=report.forfeits)
    elif report.legs:
        entry = Entry(legs=_leg_entries(match, report), winner=report.decided_for)
    else:
        entry = Entry(scores=report.scores, winner=report.decided_for)
    result = as_result(match, entry, None)
    report.scores, report.legs = result.scores, result.legs
    entering.make_final(match, report)


def comparable_legs(report: Result) -> list[object]:
    """Return the legs without the order of a pair, or the capitals of a new name."""
    return [
        ([set(map(_key, side)) for side in leg["sides"]], leg["scores"], leg["forfeit"])
        for leg in report.legs
    ]


def _key(who: Named) -> int | str:
    return who if isinstance(who, int) else name_key(who["name"])


def _leg_entries(match: Match, report: Result) -> list[LegEntry]:
    roster, added = Roster(match.tournament.league), dict[Any, int]()

    def player(side: int, who: Named) -> PlayerRef:
        if isinstance(who, int):
            return PlayerRef(id=who)
        if (key := (side, *who.values())) not in added:
            named = PlayerRef(**who)
            team = match.sides[side][0].entrant_id
            # Another report of this team may have added them since this one was sent.
            ours = (
                p for p in roster.candidates(named) if p.registrations.filter(team__entries=team)
            )
            added[key] = (next(ours, None) or roster.add(named)).pk
        return PlayerRef(id=added[key])

    return [
        LegEntry(forfeit=leg["forfeit"])
        if leg["forfeit"]
        else LegEntry(
            [[player(side, who) for who in named] for side, named in enumerate(leg["sides"])],
            leg["scores"],
        )
        for leg in report.legs
    ]
