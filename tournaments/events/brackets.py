"""Keeping a bracket in line with its results. Call these inside `lock_league`."""

from collections.abc import Mapping
from dataclasses import replace

from tournaments.events import draws, sanction_effects
from tournaments.formats import bracket
from tournaments.formats.pairings import Fixture, SideIds
from tournaments.leagues import overtaken_rooms
from tournaments.models import Match, Result, Sanction, Tournament, bulk
from tournaments.standings import play_offs, snapshots


def settle(
    tournament: Tournament, new_seats: Mapping[str, tuple[SideIds, ...]] | None = None
) -> list[Match]:
    """Seat each match as its feeds now say, or as `new_seats` says by its key.

    Return the matches that lost a result, with their old sides.
    """
    keyed = Match.objects.filter(tournament=tournament, key__gt="")
    statuses = dict(keyed.values_list("pk", "status"))
    if not statuses:
        return []
    known: dict[str, Fixture] = {}
    changed: dict[int, tuple[tuple[SideIds, ...], Match.Status]] = {}
    for pk, now in snapshots.fixtures(keyed).items():  # A feed always precedes its match.
        sides, is_complete = bracket.arrivals(now.pairing, known)
        sides = (new_seats or {}).get(now.pairing.key, sides)
        if sides != now.pairing.sides or is_complete == (statuses[pk] == Match.Status.WAITING):
            status = draws.status(sides, is_complete)
            changed[pk] = sides, status
            winner = sides.index(max(sides)) if status == Match.Status.BYE else None
            now = Fixture(replace(now.pairing, sides=sides), status in Match.OVER, winner)
        known[now.pairing.key] = now
    matches = list(keyed.filter(pk__in=changed).order_by("pk").detailed())
    played = set(keyed.filter(pk__in=changed).played().values_list("pk", flat=True))
    for match in matches:
        # The new revision stops a result typed for the old sides from being stored for the new.
        if match.status != Match.Status.WAITING:
            match.revision += 1
        match.status, match.error = changed[match.pk][1], ""
        match.save(update_fields=["revision", "status", "error"])
    taken_back = Result.objects.filter(match__in=matches).exclude(state=Result.State.PENDING)
    taken_back.update(state=Result.State.REPLACED)
    draws.seat(tournament, {pk: sides for pk, (sides, _status) in changed.items()})
    if played:  # The sanctions of a match go with its result.
        sanction_effects.discard(tournament, Sanction.objects.filter(match__in=played))
    draws.queue_bot_matches(tournament, keyed.filter(pk__in=changed))
    return [match for match in matches if match.pk in played]


def redraw(tournament: Tournament) -> list[Match]:
    """Reseat the play-offs, or remove them if none are due. Return those that lost a result."""
    if play_offs.due(tournament):
        return settle(tournament, play_offs.new_seats(tournament))
    drawn = play_offs.matches(tournament)
    lost = list(drawn.played().order_by("pk").detailed())
    sanction_effects.discard(tournament, Sanction.objects.filter(match__in=drawn))
    overtaken_rooms.void_those_of(drawn)
    bulk.delete(drawn)
    return lost
