"""Who comes to an event: its sign-up link, and check-in."""

from collections.abc import Collection, Sequence

from django.db.models import Q
from django.utils.translation import gettext as _

from tournaments import questions
from tournaments.errors import Conflict
from tournaments.events import entrants, withdrawals
from tournaments.leagues import namesakes
from tournaments.leagues.lock import lock_league
from tournaments.leagues.roster import PlayerRef
from tournaments.leagues.secret_links import new_code
from tournaments.models import Entrant, Tournament


def set_sign_up(tournament: Tournament, *, is_open: bool) -> None:
    """Open or close the sign-up link. Opening it again makes a new one."""
    with lock_league(tournament.league_id):
        Tournament.objects.filter(pk=tournament.pk).update(
            sign_up_code=new_code() if is_open else ""
        )


def sign_up(
    tournament: Tournament, entrant: Sequence[PlayerRef], on_this_phone: Collection[int] = ()
) -> Entrant:
    """Enter a player or a pair, and return their entry. Signing up twice does no harm."""
    with lock_league(tournament.league_id):
        tournament.refresh_from_db()
        if tournament.status != Tournament.Status.OPEN or tournament.is_for_bots:
            raise Conflict(_("Sign-up has closed. Please ask at the desk."))
        entered = {pk for each in tournament.entrants.all() for pk in each.player_ids}
        (players,) = namesakes.players_meant(
            tournament, [entrant], entered, is_sign_up=True, on_this_phone=on_this_phone
        )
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
    with lock_league(tournament.league_id):
        tournament.refresh_from_db()
        entry = tournament.entrants.filter(pk=entrant_id)
        if not entry.update(is_present=is_present):
            raise Conflict(_("That entrant is no longer on the list."))
        entrant = entry.get()
        players = [PlayerRef(id=pk) for pk in entrant.player_ids]
        is_open = tournament.status == Tournament.Status.OPEN
        if is_present and entrant.has_withdrawn:
            entrants.add_entrants(tournament, [players])
        elif not (is_present or entrant.has_withdrawn or is_open):
            text = _("Play has begun, so %s will be withdrawn, and will forfeit any match now due.")
            if withdrawals.partner_left_alone(tournament, entrant):
                text = _(
                    "Play has begun, so %s will be withdrawn. Next you choose what happens at "
                    "their table."
                )
            questions.confirm(text % entrant, _("Withdraw"))
            entrants.withdraw(tournament, players[0])
