"""People's ladders: matches that nobody paired, logged after they are played."""

from collections.abc import Sequence

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments import games, limits
from tournaments.errors import Conflict, Invalid
from tournaments.models import Match, Result, Seat, Tournament, User
from tournaments.services import results, rounds
from tournaments.services.entries import Entry
from tournaments.services.leagues import writing
from tournaments.services.roster import Roster, Who


def log_match(
    tournament: Tournament, sides: Sequence[Sequence[Who]], entry: Entry, by: User
) -> Match:
    if not tournament.is_ladder or tournament.is_for_bots:
        raise Conflict(_("Only a ladder for people takes matches that it did not pair."))
    if not 2 <= len(sides) <= limits.SIDES or not all(1 <= len(side) <= 2 for side in sides):
        message = _("A match has from 2 to %d sides, each of one name or a pair.")
        raise Invalid(message % limits.SIDES)
    with writing(tournament.league_id):
        roster = Roster(tournament.league)
        seats = [Seat(side=i, player=roster.player(w)) for i, s in enumerate(sides) for w in s]
        if len({seat.player_id for seat in seats}) < len(seats):
            raise Invalid(_("One player is named twice."))
        number = _todays_round(tournament)
        match = tournament.matches.create(
            round=number,
            table=tournament.matches.filter(round=number).count() + 1,
            game=tournament.game,
            rules=games.rules_in_force(tournament.game, tournament.rules, len(sides)),
            status=Match.Status.READY,
        )
        for seat in seats:
            seat.match = match
        Seat.objects.bulk_create(seats)
        rounds.set_status(tournament, Tournament.Status.RUNNING)
        results.enter_result(match, entry, by)
    return match


def _todays_round(tournament: Tournament) -> int:
    """Each day on which matches are logged is a round."""
    last: int = tournament.matches.aggregate(last=Max("round"))["last"] or 0
    today = timezone.localtime(timezone=tournament.league.zone).replace(hour=0, minute=0, second=0)
    logged = Result.objects.filter(match__tournament=tournament, match__round=last, source="")
    return last if logged.filter(entered_at__gte=today).exists() else last + 1
