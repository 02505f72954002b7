"""Play-offs: a knockout after groups or a Swiss, or a final's replay. Earlier results draw them."""

from dataclasses import replace

from django.db.models import Min

from tournaments.formats import bracket, groups
from tournaments.formats.pairings import Event, Pairing, SideIds
from tournaments.models import Match, Seat, Tournament
from tournaments.models.matches import MatchQuerySet
from tournaments.standings import snapshots


def matches(tournament: Tournament) -> MatchQuerySet:
    own = Match.objects.filter(tournament=tournament)
    if not tournament.ends_in_bracket:
        return own.none()
    return own.filter(key__gt="", draw__gt=own.aggregate(first=Min("draw"))["first"] or 0)


def due(tournament: Tournament) -> list[Pairing] | None:
    """Return the play-offs as the format would draw them now, or None if none are drawn yet."""
    if not matches(tournament).exists():
        return None
    return tournament.format_spec.pair(_event_before(tournament))


def new_seats(tournament: Tournament) -> dict[str, tuple[SideIds, ...]]:
    """Return the sides that the groups' tables give the knockout's first round, if they differ.

    Until it has a result it is seeded again. Then only those whose place has changed are moved.
    """
    drawn = matches(tournament)
    if not tournament.has_qualifiers or not drawn.exists():
        return {}
    first = [f.pairing for f in snapshots.fixtures(drawn).values() if not any(f.pairing.feeds)]
    before = [side for pairing in first for side in pairing.sides]
    event = _event_before(tournament)
    slots = groups.refill(event, before)
    if not drawn.played().exists():
        seeded = groups.knockout_slots(event)
        if len(seeded) == len(slots) and bracket.shape(seeded) != bracket.shape(slots):
            slots = seeded
    meetings = zip(first, zip(slots[::2], slots[1::2], strict=True), strict=True)
    return {pairing.key: sides for pairing, sides in meetings if sides != pairing.sides}


def _event_before(tournament: Tournament) -> Event:
    later = matches(tournament)
    event = snapshots.snapshot(tournament, tournament.matches.exclude(pk__in=later))
    # Whoever was drawn into them had not withdrawn then.
    drawn = set(Seat.objects.filter(match__in=later).values_list("entrant", flat=True))
    then = [replace(e, has_withdrawn=False) if e.id in drawn else e for e in event.entrants]
    return replace(event, entrants=then)
