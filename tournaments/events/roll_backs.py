"""Carrying a change through to the bracket, and asking first if that would lose results."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from tournaments import questions
from tournaments.events import brackets, rounds
from tournaments.formats.pairings import Pairing
from tournaments.leagues.lock import lock_league
from tournaments.models import Match, Tournament
from tournaments.standings import play_offs


def follow(tournament: Tournament, was_due: list[Pairing] | None) -> list[Match]:
    """Update the tournament after a change. `was_due` is `play_offs.due` from before it.

    Call it inside `lock_league`. Return the matches that lost a result, for `confirm_losing`.
    """
    lost = []
    if was_due is not None:
        rounds.apply_sanctions(tournament)
        lost = brackets.settle(tournament)
        if play_offs.due(tournament) != was_due:
            lost += brackets.redraw(tournament)
    return lost + rounds.advance(tournament)


@contextmanager
def changing_standings(tournament: Tournament, *, roll_back: bool) -> Iterator[None]:
    """Lock the league for a change that is not a result, and then reseat the knockout."""
    with lock_league(tournament.league_id):
        tournament.refresh_from_db()
        was_due = play_offs.due(tournament)
        yield
        if was_due is not None:
            lost = follow(tournament, was_due)
            if not roll_back:
                confirm_losing(lost)


def reseat(tournament: Tournament, *, roll_back: bool = False) -> None:
    """Seat a knockout by its groups' present standings."""
    with lock_league(tournament.league_id):
        tournament.refresh_from_db()
        if seats := play_offs.new_seats(tournament):
            lost = brackets.settle(tournament, seats) + rounds.advance(tournament)
            if not roll_back:
                confirm_losing(lost)


def confirm_losing(lost: list[Match]) -> None:
    if lost:
        questions.confirm(what_is_lost(lost), _("Roll back, and lose those results"))


def what_is_lost(lost: list[Match]) -> str:
    message = _("Later results depend on this, and rolling back would lose them: %s.")
    return message % "; ".join(map(_describe, lost))


def _describe(match: Match) -> str:
    scores = match.result.summary if match.result else _("Sent in")
    parts = {"round": match.round, "sides": " – ".join(match.side_names), "scores": scores}
    return _("round %(round)d, %(sides)s (%(scores)s)") % parts
