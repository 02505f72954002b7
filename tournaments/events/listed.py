"""Tournaments whose fixtures were imported as a list. Call these inside `lock_league`."""

from collections import Counter

from django.db.models import OuterRef, Subquery
from django.utils.translation import gettext as _

from tournaments.errors import Invalid
from tournaments.events import rounds, season_teams, venues
from tournaments.formats.round_robin import ROUND_ROBIN
from tournaments.models import Entrant, Match, Seat, Team, Tournament, bulk

DRAW = 0  # The `Match.draw` of a fixture that came from a file.


def has_list(tournament: Tournament) -> bool:
    return bool(tournament.pk) and tournament.matches.filter(draw=DRAW).exists()


def follow_import(tournament: Tournament) -> None:
    """Bring the entrants, the status and the clashes up to date with what a file has written."""
    if tournament.is_ladder:
        is_due = rounds.being_played(tournament).exists()
        status = Tournament.Status.RUNNING if is_due else Tournament.Status.FINISHED
        rounds.set_status(tournament, status)
        venues.mark_clashes(venues.sharing_with(tournament))
    else:
        enter_teams(tournament)
        seat_teams(tournament)
        rounds.advance(tournament)


def enter_teams(tournament: Tournament) -> None:
    """Enter all who have a seat, and give those without a venue their usual one."""
    seats = Seat.objects.filter(match__tournament=tournament)
    entered = list(tournament.entrants.values_list("player", flat=True))
    new = sorted(set(seats.values_list("player", flat=True)).difference(entered))
    hosted = seats.filter(side=0).exclude(match__venue="").values_list("player", "match__venue")
    usual = dict(each for each, _count in reversed(Counter(hosted).most_common()))
    Entrant.objects.bulk_create(
        Entrant(tournament=tournament, player_id=player, seed=seed)
        for seed, player in enumerate(new, len(entered) + 1)
    )
    season_teams.attach(tournament)
    hosts = [each for each in tournament.entrants.select_related("team") if each.player_id in usual]
    season_teams.give_teams(tournament, hosts)
    if homes := [(usual[each.player_id], each.team_id) for each in hosts if not each.venue]:
        bulk.update(Team, ["venue"], homes)


def seat_teams(tournament: Tournament) -> None:
    """Link the imported seats to their entrants, as those of a paired match are."""
    teams = tournament.entrants.filter(player=OuterRef("player")).values("pk")
    seats = Seat.objects.filter(match__tournament=tournament, entrant=None)
    seats.update(entrant=Subquery(teams[:1]))
    venues.follow_home_sides(tournament.matches.filter(status__in=Match.IN_PLAY), {})
    venues.mark_clashes(venues.sharing_with(tournament))


def make_round_robin(tournament: Tournament) -> None:
    """Turn an imported ladder into a round robin of its fixtures, which can take a card."""
    seats = Seat.objects.filter(match__tournament=tournament)
    sides = Counter(seats.values_list("match", "side"))
    if max(sides.values()) > 1 or seats.filter(side__gt=1).exists():
        raise Invalid(_("A card is for fixtures between two teams, each with one name."))
    enter_teams(tournament)
    seat_teams(tournament)
    teams = tournament.entrants.count()
    meetings = round(2 * seats.filter(side=1).count() / (teams * (teams - 1)))
    tournament.format, tournament.options = ROUND_ROBIN.name, {"matches_per_pair": meetings or 1}
    tournament.matches.update(draw=DRAW)
