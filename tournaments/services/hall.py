"""Running an event in a hall: its sign-up link, check-in, table codes and clock."""

import secrets
from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Max, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments import questions
from tournaments.errors import Conflict
from tournaments.models import Clock, Entrant, TableCode, Tournament
from tournaments.queries.hall import round_in_play
from tournaments.services import entrants, namesakes
from tournaments.services.leagues import writing
from tournaments.services.roster import Who


def set_sign_up(tournament: Tournament, *, is_open: bool) -> None:
    """Opening again makes a new link."""
    with writing(tournament.league_id):
        Tournament.objects.filter(pk=tournament.pk).update(sign_up_code=_code() if is_open else "")


def sign_up(tournament: Tournament, entrant: Sequence[Who]) -> Entrant:
    """Enter a player or a pair, and return their entry. Signing up twice does no harm."""
    with writing(tournament.league_id):
        tournament.refresh_from_db()
        if tournament.status != Tournament.Status.OPEN or tournament.is_for_bots:
            raise Conflict(_("Sign-up has closed. Please ask at the desk."))
        (players,) = namesakes.players_meant(tournament, [entrant], is_sign_up=True)
        entries = tournament.entrants.filter(Q(player__in=players) | Q(partner__in=players))
        if not entries.exists():
            entrants.enter(tournament, [players])
        elif not entrants.pair_up(tournament, players):
            entry = entries[0]
            if not {player.pk for player in players} <= set(entry.player_ids):
                message = _("%s is already signed up. To change that, please ask at the desk.")
                raise Conflict(message % entry)
        return entries.get()


def check_in(tournament: Tournament, entrant_id: int, *, is_present: bool) -> None:
    """Mark an entrant as here or not. After the start, that enters them late or withdraws them."""
    with writing(tournament.league_id):
        tournament.refresh_from_db()
        entry = tournament.entrants.filter(pk=entrant_id)
        if not entry.update(is_present=is_present):
            raise Conflict(_("That entrant is no longer on the list."))
        entrant = entry.get()
        players, has_withdrawn = [Who(id=pk) for pk in entrant.player_ids], entrant.has_withdrawn
        if is_present and has_withdrawn:
            entrants.add_entrants(tournament, [players])
        elif not (is_present or has_withdrawn or tournament.status == Tournament.Status.OPEN):
            text = _("Play has begun, so %s will be withdrawn, and will forfeit any match now due.")
            questions.confirm(text % entrant, _("Withdraw"))
            entrants.withdraw(tournament, players[0])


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
    with writing(tournament.league_id):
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
