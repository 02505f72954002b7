"""Starting a tournament, and moving it on as its results come in."""


from django.utils.translation import gettext as _

from tournaments.errors import Conflict
from tournaments.formats import FORMATS, bracket
from tournaments.formats.pairings import Fixture, Pairing
from tournaments.models import Job, Match, Result, Seat, Tournament
from tournaments.models.matches import MatchQuerySet
from tournaments.queries.events import event, fixture
from tournaments.services import draws, jobs
from tournaments.services.leagues import writing


def next_round(tournament: Tournament) -> None:
    """Start the tournament, or pair its next round."""
    with writing(tournament.league_id):
        tournament.refresh_from_db()
        if missing := _unfinished(tournament).count():
            raise Conflict(_("Matches still without a result: %d.") % missing)
        if tournament.status == Tournament.Status.OPEN and tournament.entrants.count() < 2:
            raise Conflict(_("A tournament needs at least two entrants."))
        if tournament.format not in FORMATS or not _draw(tournament):
            raise Conflict(_("No round is left to pair."))
        advance(tournament)


def advance(tournament: Tournament) -> list[Match]:
    """Bring all that follows from the results into line with them. Call it while `writing`.

    Returns the matches, as they were, whose results no longer follow and were taken back.
    """
    if tournament.format not in FORMATS:
        return []
    lost = _settle_bracket(tournament)
    is_over = not _unfinished(tournament).exists()
    status = Tournament.Status.FINISHED if is_over else Tournament.Status.RUNNING
    Tournament.objects.filter(pk=tournament.pk).exclude(status=status).update(status=status)
    tournament.status = status
    return lost


def climb(match: Match) -> None:
    """After the last match of a ladder's batch, have the ratings fitted and the next chosen."""
    if not _unfinished(match.tournament).filter(round=match.round, error="").exists():
        jobs.ensure(Job.Kind.LADDER, match.tournament_id, Job.Priority.CHECK)


def _unfinished(tournament: Tournament) -> MatchQuerySet:
    unfinished = [status for status in Match.Status if status not in Match.OVER]
    return Match.objects.filter(tournament=tournament, status__in=unfinished)


def _draw(tournament: Tournament) -> bool:
    return bool(draws.store(tournament, FORMATS[tournament.format].pair(event(tournament))))


def _settle_bracket(tournament: Tournament) -> list[Match]:
    """Seat each match of the bracket as its feeds now say. A feed always precedes its match."""
    fixtures: dict[str, Fixture] = {}
    changed, lost = [], []
    for match in Match.objects.filter(tournament=tournament, key__gt="").order_by("pk").detailed():
        now = fixtures[match.key] = fixture(match)
        sides, is_complete = bracket.arrivals(now.pairing, fixtures)
        if sides == now.pairing.sides and is_complete != (match.status == Match.Status.WAITING):
            continue
        if match.result:
            lost.append(match)
            match.results.filter(state=Result.State.FINAL).update(state=Result.State.REPLACED)
        # Whoever is entering a result for the old sides must not land it on the new ones.
        match.revision += match.status != Match.Status.WAITING
        match.status, match.error = draws.status(sides, is_complete), ""
        match.save(update_fields=["revision", "status", "error"])
        changed.append((match, sides))
        winner = sides.index(max(sides)) if match.status == Match.Status.BYE else None
        pairing = Pairing(match.round, sides)
        fixtures[match.key] = Fixture(pairing, match.status in Match.OVER, winner)
    if changed:
        Seat.objects.filter(match__in=[match for match, _sides in changed]).delete()
        draws.seat(tournament, changed)
        draws.hand_to_bots(tournament, [match for match, _sides in changed])
    return lost
