"""Keeping a bracket in line with its results. Call these while `writing`."""

from dataclasses import replace

from tournaments.formats import FORMATS, bracket
from tournaments.formats.pairings import Fixture, Pairing, Side
from tournaments.models import Match, Result, Seat, Tournament
from tournaments.queries import events
from tournaments.services import draws


def settle(tournament: Tournament) -> list[Match]:
    """Seat each match as its feeds now say. Returns those that lost a result, as they were."""
    keyed = Match.objects.filter(tournament=tournament, key__gt="")
    statuses = dict(keyed.values_list("pk", "status"))
    if not statuses:
        return []
    known: dict[str, Fixture] = {}
    changed: dict[int, tuple[tuple[Side, ...], Match.Status]] = {}
    for pk, now in events.fixtures(keyed).items():  # A feed always precedes its match.
        sides, is_complete = bracket.arrivals(now.pairing, known)
        if sides != now.pairing.sides or is_complete == (statuses[pk] == Match.Status.WAITING):
            status = draws.status(sides, is_complete)
            changed[pk] = sides, status
            winner = sides.index(max(sides)) if status == Match.Status.BYE else None
            now = Fixture(replace(now.pairing, sides=sides), status in Match.OVER, winner)
        known[now.pairing.key] = now
    matches = list(keyed.filter(pk__in=changed).order_by("pk").detailed())
    played = set(keyed.filter(pk__in=changed).played().values_list("pk", flat=True))
    for match in matches:
        # Whoever is entering a result for the old sides must not land it on the new ones.
        match.revision += match.status != Match.Status.WAITING
        match.status, match.error = changed[match.pk][1], ""
        match.save(update_fields=["revision", "status", "error"])
    taken_back = Result.objects.filter(match__in=matches).exclude(state=Result.State.PENDING)
    taken_back.update(state=Result.State.REPLACED)
    Seat.objects.filter(match__in=matches).delete()
    draws.seat(tournament, {pk: sides for pk, (sides, _status) in changed.items()})
    draws.hand_to_bots(tournament, keyed.filter(pk__in=changed))
    return [match for match in matches if match.pk in played]


def what_follows(match: Match) -> list[Pairing] | None:
    """What the format now makes of the results up to a later bracket, if one has been drawn."""
    later = match.tournament.matches.filter(draw__gt=match.draw, key__gt="")
    draw = later.order_by("draw").values_list("draw", flat=True).first()
    if draw is None:
        return None
    # Whoever was drawn into it had not withdrawn then.
    drawn = set(Seat.objects.filter(match__in=later).values_list("entrant", flat=True))
    event = events.event(match.tournament, draw)
    then = [replace(e, has_withdrawn=False) if e.id in drawn else e for e in event.entrants]
    return FORMATS[match.tournament.format].pair(replace(event, entrants=then))


def drop_what_followed(match: Match) -> list[Match]:
    """Returns those that had a result."""
    later = Match.objects.filter(tournament=match.tournament, draw__gt=match.draw, key__gt="")
    lost = list(later.played().order_by("pk").detailed())
    later.delete()
    return lost
