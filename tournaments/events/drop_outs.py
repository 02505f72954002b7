"""A team that leaves its division leaves the season's cups too. Lock the league first."""

from collections.abc import Iterable
from contextlib import suppress

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments import questions
from tournaments.events import rounds, withdrawals
from tournaments.leagues.lock import one_write
from tournaments.models import Entrant, Player, Tournament
from tournaments.questions import Question

_BACK, _OUT = "back", "out"


class _StaysOut(Exception):
    """Undoes a return to one cup."""


def leave_cups(division: Tournament, team: Player) -> None:
    """Withdraw the team from the unfinished cups, unless it still plays in a division."""
    playing = Entrant.objects.filter(player=team, has_withdrawn=False)
    in_cups = _cup_entries(division).filter(player=team, has_withdrawn=False)
    entries = list(in_cups.exclude(tournament__status=Tournament.Status.FINISHED))
    in_a_division = playing.filter(tournament__season=division.season, tournament__division__gt=0)
    if not entries or in_a_division.exists():
        return
    names = {"team": team, "cups": ", ".join(str(entry.tournament) for entry in entries)}
    questions.double_check(_("%(team)s will also leave: %(cups)s.") % names, _("Withdraw the team"))
    for entry in entries:
        Entrant.objects.filter(pk=entry.pk).update(has_withdrawn=True)
        if entry.tournament.status != Tournament.Status.OPEN:
            rounds.replan_later_rounds(entry.tournament)
            rounds.advance(entry.tournament)


def return_to_cups(division: Tournament, teams: Iterable[Player]) -> None:
    """Offer to put the teams back in each cup where that costs nobody a result."""
    gone = _cup_entries(division).filter(player__in=teams, has_withdrawn=True, is_struck_out=False)
    for entry in gone:
        with suppress(_StaysOut), one_write():
            _put_back(entry)
            _ask_about_return(entry)


def _put_back(entry: Entrant) -> None:
    cup = entry.tournament
    Entrant.objects.filter(pk=entry.pk).update(has_withdrawn=False)
    if cup.status == Tournament.Status.OPEN:
        return
    if not entry.seats.exists():  # It was drawn without the team.
        raise _StaysOut
    withdrawals.reopen_walkovers(cup, entry)
    rounds.replan_later_rounds(cup)
    lost = rounds.advance(cup)
    if lost or cup.status == Tournament.Status.FINISHED:
        raise _StaysOut


def _ask_about_return(entry: Entrant) -> None:
    """Ask, because the team may have left the cup for a reason of its own."""
    names = {"team": entry, "cup": entry.tournament}
    text = _("%(team)s also withdrew from %(cup)s. Does it come back there too?") % names
    choices = {_BACK: _("Put it back in the cup"), _OUT: _("Leave it out of the cup")}
    if questions.ask(Question(text, choices, about=entry.pk, on_confirm=_BACK)) == _OUT:
        raise _StaysOut


def _cup_entries(division: Tournament) -> QuerySet[Entrant]:
    if not (division.division and division.season_id and division.is_team_event):
        return Entrant.objects.none()
    cups = Tournament.objects.filter(season=division.season_id, division=None).exclude(card={})
    return Entrant.objects.filter(tournament__in=cups).order_by("pk")
