"""Carrying a change through to the bracket, and asking first if that would lose results."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import transaction
from django.utils.translation import gettext as _

from tournaments import questions
from tournaments.errors import NeedsRollBack
from tournaments.events import brackets, rounds
from tournaments.formats.pairings import Pairing
from tournaments.leagues.lock import lock_league
from tournaments.models import Match, Tournament
from tournaments.standings import play_offs


def follow(tournament: Tournament, was_due: list[Pairing] | None, *, roll_back: bool) -> None:
    """Update the tournament after a change. `was_due` is `play_offs.due` from before it.

    Call it inside `lock_league`. With `roll_back`, results may be lost without a question.
    """
    lost = []
    if was_due is not None:
        lost = brackets.settle(tournament)
        if play_offs.due(tournament) != was_due:
            lost += brackets.redraw(tournament)
    lost += rounds.advance(tournament)
    if not roll_back:
        _confirm_losing(lost)


@contextmanager
def changing_standings(tournament: Tournament, *, roll_back: bool) -> Iterator[None]:
    """Lock the league for a change that is not a result, and then reseat the knockout.

    If results would be lost and there is nobody to ask, keep the change but do not reseat.
    """
    with lock_league(tournament.league_id):
        tournament.refresh_from_db()
        was_due = play_offs.due(tournament)
        yield
        if was_due is not None:
            with suppress(NeedsRollBack), transaction.atomic():
                follow(tournament, was_due, roll_back=roll_back)
            tournament.refresh_from_db()


def reseat(tournament: Tournament, *, roll_back: bool = False) -> None:
    """Seat a knockout by its groups' present standings."""
    with lock_league(tournament.league_id):
        tournament.refresh_from_db()
        if seats := play_offs.new_seats(tournament):
            lost = brackets.settle(tournament, seats) + rounds.advance(tournament)
            if not roll_back:
                _confirm_losing(lost)


def _confirm_losing(lost: list[Match]) -> None:
    if lost:
        message = _("Later results depend on this, and rolling back would lose them: %s.")
        questions.confirm_roll_back(message % "; ".join(map(_describe, lost)))


def _describe(match: Match) -> str:
    scores = match.result.summary if match.result else _("Sent in")
    parts = {"round": match.round, "sides": " – ".join(match.side_names), "scores": scores}
    return _("round %(round)d, %(sides)s (%(scores)s)") % parts
