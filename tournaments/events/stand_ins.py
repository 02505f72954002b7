"""What becomes of a partner whose side loses a player in mid-round. Lock the league first."""

from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from tournaments import questions
from tournaments.events import draws
from tournaments.models import Entrant, Match, Result, Tournament, bulk
from tournaments.models.matches import MatchQuerySet
from tournaments.questions import Question
from tournaments.standings.snapshots import fixtures

_FORFEIT, _VOID = "forfeit", "void"


def partner_left_alone(tournament: Tournament, leaver: Entrant) -> tuple[Entrant, Match] | None:
    """Return the partner who would forfeit if this entrant left now, and their match."""
    due = tournament.matches.filter(seats__entrant=leaver, status=Match.Status.READY)
    match = due.exclude(results__state=Result.State.PENDING).first()
    if match is None or tournament.is_for_bots:
        return None
    sides = fixtures(tournament.matches.filter(pk=match.pk))[match.pk].pairing.sides
    own_side = next(side for side in sides if leaver.pk in side)
    partner = _staying(tournament, leaver).filter(pk__in=own_side).first()
    return (partner, match) if partner else None


def look_after_partner(tournament: Tournament, leaver: Entrant) -> None:
    """Ask who takes the leaver's seat, if a partner who stays would otherwise forfeit."""
    if (left_alone := partner_left_alone(tournament, leaver)) is None:
        return
    partner, match = left_alone
    in_round, staying = tournament.matches.filter(round=match.round), _staying(tournament, leaver)
    rests = in_round.filter(status=Match.Status.BYE)
    resting = {str(each.player_id): each for each in staying.filter(seats__match__in=rests)}
    choices = {key: _("%s takes the seat") % each for key, each in resting.items()}
    choices[_VOID] = _("The match is void, and counts for nobody")
    choices[_FORFEIT] = _("%s loses by forfeit") % partner
    text = _("%(leaver)s is due to play with %(partner)s at table %(table)d. What happens there?")
    text %= {"leaver": leaver, "partner": partner, "table": match.table}
    answer = questions.ask(Question(text, choices, about=match.pk, on_confirm=_FORFEIT))
    if answer == _VOID:
        _make_void(match)
    elif answer != _FORFEIT:
        _take_the_seat(tournament, match, leaver, resting[answer], rests)


def _staying(tournament: Tournament, leaver: Entrant) -> QuerySet[Entrant]:
    return tournament.entrants.filter(has_withdrawn=False).exclude(pk=leaver.pk)


def _take_the_seat(
    tournament: Tournament, match: Match, leaver: Entrant, stand_in: Entrant, rests: MatchQuerySet
) -> None:
    """Seat the stand-in, whose rest then earns nothing: neither for them nor for the leaver."""
    bulk.delete(Match.objects.filter(pk=rests.get(seats__entrant=stand_in).pk))
    table = Match.objects.filter(pk=match.pk)
    sides = fixtures(table)[match.pk].pairing.sides
    seated = tuple(tuple(stand_in.pk if e == leaver.pk else e for e in side) for side in sides)
    draws.seat(tournament, {match.pk: seated})
    table.update(revision=F("revision") + 1, flaw="")


def _make_void(match: Match) -> None:
    """Mark it as a walkover too, so that it is reopened if the leaver comes back in this round."""
    match.status, match.revision = Match.Status.VOID, match.revision + 1
    match.save(update_fields=["status", "revision"])
    match.results.create(state=Result.State.FINAL, revision=match.revision, is_walkover=True)
