"""A stored tournament as its format sees it."""

from tournaments.formats import pairings
from tournaments.formats.pairings import Event, Feed, Fixture, Options, Pairing
from tournaments.models import Match, Tournament


def event(tournament: Tournament, before_draw: int | None = None) -> Event:
    matches = Match.objects.filter(tournament=tournament)
    if before_draw is not None:
        matches = matches.filter(draw__lt=before_draw)
    return Event(
        entrants=[
            pairings.Entrant(*row)
            for row in tournament.entrants.values_list("pk", "player__club", "has_withdrawn")
        ],
        options=Options(**tournament.options),
        fixtures=[fixture(match) for match in matches.order_by("pk").detailed()],
    )


def fixture(match: Match) -> Fixture:
    sides = tuple(
        tuple(dict.fromkeys(seat.entrant_id for seat in side if seat.entrant_id))
        for side in match.sides
    )
    feeds = tuple(feed and Feed(*feed) for feed in match.feeds)
    pairing = Pairing(match.round, sides, match.stage, match.key, feeds)
    return Fixture(pairing, match.status in Match.OVER, match.winner)
