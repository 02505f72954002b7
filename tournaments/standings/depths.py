"""Says how far each player got in a knockout, whether it was drawn here or imported."""

from analytics.knockouts import Meeting, depths_reached
from analytics.line_ups import with_shared_depths
from tournaments.models import Match, Tournament
from tournaments.standings import line_ups
from tournaments.standings.snapshots import snapshot


def is_imported_knockout(tournament: Tournament) -> bool:
    # An export of a knockout lists every entrant, so the matches need not be searched.
    return tournament.is_ladder and tournament.entrants.filter(depth__isnull=False).exists()


def order_the_table(tournament: Tournament) -> bool:
    """Say whether the tournament's table goes by how far each entrant got."""
    return tournament.has_bracket or is_imported_knockout(tournament)


def of_players(tournament: Tournament) -> dict[str, int]:
    """Return each player's depth by id. It is empty unless the tournament has a bracket."""
    reached = _as_entered(tournament)
    return reached and with_shared_depths(reached, line_ups.present(tournament))


def _as_entered(tournament: Tournament) -> dict[str, int]:
    if is_imported_knockout(tournament):
        entered: list[Meeting] = [
            (each.depth, [list(map(str, each.player_ids))], None)
            for each in tournament.entrants.all()
            if each.depth is not None
        ]
        matches = Match.objects.filter(tournament=tournament, depth__isnull=False).detailed()
        return depths_reached([*entered, *(_meeting(each, each.depth or 0) for each in matches)])
    format = tournament.format_spec
    if not format.places or not tournament.matches.filter(key__gt="").exists():
        return {}
    places = format.places(snapshot(tournament))
    return {str(p): -places.get(e.pk, 0) for e in tournament.entrants.all() for p in e.player_ids}


def for_export(tournament: Tournament) -> tuple[dict[int, int], dict[tuple[int, ...], int]]:
    """Return depths for the matches and the entrants, from which `of_players` follows.

    An entrant's own depth decides only where its matches do not, so a corrected final still counts.
    """
    if not (reached := of_players(tournament)):
        return {}, {}
    entrants = list(tournament.entrants.all())
    if tournament.is_ladder:
        stored = tournament.matches.values_list("pk", "depth")
        return (
            {pk: depth for pk, depth in stored if depth is not None},
            {each.player_ids: each.depth for each in entrants if each.depth is not None},
        )
    meetings = {}
    played = Match.objects.filter(tournament=tournament, key__gt="", status=Match.Status.FINISHED)
    for match in played.detailed():
        _depth, sides, winner = _meeting(match, 0)
        depth = min(reached[side[0]] - (index == winner) for index, side in enumerate(sides))
        meetings[match.pk] = depth, sides, winner
    by_matches, lowest = depths_reached(meetings.values()), min(reached.values())
    own = {}
    for entrant in entrants:
        player = str(entrant.player_id)
        own[entrant.player_ids] = (
            lowest if by_matches.get(player) == reached[player] else reached[player]
        )
    return {pk: meeting[0] for pk, meeting in meetings.items()}, own


def _meeting(match: Match, depth: int) -> Meeting:
    return depth, [[str(seat.player_id) for seat in side] for side in match.sides], match.winner
