"""Running an event in a hall: its sign-up link, check-in, table codes and clock."""

import secrets
from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.errors import Conflict
from tournaments.models import Clock, Entrant, TableCode, Tournament
from tournaments.queries.hall import round_in_play
from tournaments.services import entrants
from tournaments.services.leagues import writing
from tournaments.services.roster import Roster, Who


def set_sign_up(tournament: Tournament, *, is_open: bool) -> None:
    """Opening again makes a new link."""
    with writing(tournament.league_id):
        Tournament.objects.filter(pk=tournament.pk).update(sign_up_code=_code() if is_open else "")


def sign_up(tournament: Tournament, entrant: Sequence[Who]) -> None:
    """Signing up twice does no harm."""
    with writing(tournament.league_id):
        tournament.refresh_from_db()
        if tournament.status != Tournament.Status.OPEN or tournament.is_for_bots:
            raise Conflict(_("Sign-up has closed. Please ask at the desk."))
        roster = Roster(tournament.league)
        players = [roster.player(who) for who in entrant]
        ids = {player.pk for player in players}
        if not any(ids == set(each.player_ids) for each in tournament.entrants.all()):
            entrants.enter(tournament, [players])


def check_in(entrant: Entrant, *, is_present: bool) -> None:
    """One who was left out at the start joins as a late entrant."""
    tournament = entrant.tournament
    with writing(tournament.league_id):
        entrant.refresh_from_db()
        Entrant.objects.filter(pk=entrant.pk).update(is_present=is_present)
        if is_present and entrant.has_withdrawn:
            entrants.add_entrants(tournament, [[Who(id=pk) for pk in entrant.player_ids]])


def table_codes(tournament: Tournament) -> list[TableCode]:
    """One for each table that the field can fill, made the first time that it is asked for."""
    paired = 0 if tournament.is_ladder else tournament.matches.aggregate(n=Max("table"))["n"] or 0
    count = max(-(-tournament.entrants.count() // tournament.entrants_at_a_table), paired)
    TableCode.objects.bulk_create(
        (TableCode(tournament=tournament, table=n, code=_code()) for n in range(1, count + 1)),
        ignore_conflicts=True,
    )
    return list(tournament.table_codes.all())


def revoke_code(tournament: Tournament, table: int) -> None:
    """The printed card stops working, and the table gets a new one."""
    tournament.table_codes.filter(table=table).update(code=_code())


def start_clock(tournament: Tournament, minutes: int) -> None:
    with writing(tournament.league_id):
        Clock(
            tournament=tournament,
            round=round_in_play(tournament),
            minutes=minutes,
            ends_at=timezone.now() + timedelta(minutes=minutes),
        ).save()


def pause_clock(tournament: Tournament, *, is_paused: bool) -> None:
    with writing(tournament.league_id):
        for clock in Clock.objects.filter(tournament=tournament):
            now = timezone.now()
            clock.ends_at += now - (clock.paused_at or now)
            clock.paused_at = now if is_paused else None
            clock.save()


def _code() -> str:
    return secrets.token_urlsafe(16)
