"""People's ladders: matches that nobody paired, logged after they are played."""

from collections.abc import Mapping, Sequence
from datetime import datetime, time
from itertools import chain
from typing import Any

from django.db.models import Max
from django.utils.translation import gettext as _

from tournaments import games, limits, questions
from tournaments.errors import Conflict, Invalid
from tournaments.events import rounds
from tournaments.leagues import namesakes
from tournaments.leagues.lock import lock_league
from tournaments.leagues.roster import PlayerRef
from tournaments.models import Match, Player, Result, Seat, Tournament, User
from tournaments.results import entering, records
from tournaments.results.entries import Entry


def log_match(
    tournament: Tournament,
    sides: Sequence[Sequence[PlayerRef]],
    entry: Entry,
    by: User,
    rules: Mapping[str, Any] | None = None,
) -> Match:
    """Store a match and its result. `rules` are its options, if they are not the ladder's."""
    rules = tournament.rules if rules is None else rules
    if not tournament.is_ladder or tournament.is_for_bots:
        raise Conflict(_("Only a ladder for people takes matches that it did not pair."))
    if not 2 <= len(sides) <= limits.SIDES or not all(1 <= len(side) <= 2 for side in sides):
        message = _("A match has from 2 to %d sides, each of one name or a pair.")
        raise Invalid(message % limits.SIDES)
    with lock_league(tournament.league_id):
        players = namesakes.players_meant(tournament, sides)
        match = add_match(tournament, players, rules)
        _ask_if_logged_before(records.enter(match, entry, by), players)
    return match


def add_match(
    tournament: Tournament, sides: Sequence[Sequence[Player]], rules: Mapping[str, Any]
) -> Match:
    """Seat these players in a ladder's new match, ready for its result. Lock the league first."""
    seats = [Seat(side=i, player=player) for i, side in enumerate(sides) for player in side]
    if len({seat.player_id for seat in seats}) < len(seats):
        raise Invalid(_("One player is named twice."))
    number = _todays_round(tournament)
    match = tournament.matches.create(
        round=number,
        table=tournament.matches.filter(round=number).count() + 1,
        game=tournament.game,
        rules=games.rules_in_force(tournament.game, rules, len(sides)),
        status=Match.Status.READY,
    )
    for seat in seats:
        seat.match = match
    Seat.objects.bulk_create(seats)
    rounds.set_status(tournament, Tournament.Status.RUNNING)
    return entering.reload_match(match.pk)


def _ask_if_logged_before(result: Result, sides: list[list[Player]]) -> None:
    """Catch two scorers, or two tabs, that log one match. A program has its Idempotency-Key."""
    same = Result.objects.filter(
        match__tournament=result.match.tournament,
        state=Result.State.FINAL,
        played_on=result.played_on,
        scores=result.scores,
    ).exclude(pk=result.pk)
    for player in chain.from_iterable(sides):
        same = same.filter(match__seats__player=player)
    if questions.is_at_a_page() and same.exists():
        text = _("These players already have a match of %s on that day. Is this another one?")
        questions.confirm(text % result, _("Log another match"))


def _todays_round(tournament: Tournament) -> int:
    """Return the round for a match logged today. Each day with logged matches is a round."""
    last: int = tournament.matches.aggregate(last=Max("round"))["last"] or 0
    today = datetime.combine(tournament.league.today, time.min, tournament.league.zone)
    logged = Result.objects.filter(match__tournament=tournament, match__round=last, source="")
    return last if logged.filter(entered_at__gte=today).exists() else last + 1
