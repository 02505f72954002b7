"""Which tables may be rated, and who may sit at one."""

from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from engine.bots import HOUSE_BOTS
from engine.match_rules import Rules
from tournaments import limits
from tournaments.accounts.users import public_name
from tournaments.errors import Conflict, Invalid
from tournaments.models import Room, RoomSeat, User
from tournaments.rooms import choices
from tournaments.rooms.clocks import Clock


def check_table(rules: Rules, seats: Sequence[str], clock: Clock | None) -> None:
    """Refuse a table whose results could not be compared with other people's."""
    players = choices.usual_players(rules.variant)
    if rules.players != players:
        message = _("A rated match of %(game)s has %(players)d players.")
        raise Invalid(message % {"game": rules.variant.title, "players": players})
    if choices.unusual(rules):
        raise Invalid(_("A rated match is played in full, with no house rules."))
    if clock not in (None, choices.USUAL_CLOCK):
        message = _("A rated match has %(seconds)d s for each move, and %(reserve)d s in reserve.")
        raise Invalid(message % choices.USUAL_CLOCK._asdict())
    if seats.count(choices.PERSON) > 1:  # The host would hold the link, and so see the tiles.
        raise Invalid(_("A rated match has no links for friends. They can join an open table."))
    for bot in HOUSE_BOTS:
        if seats.count(bot) > 1:
            raise Invalid(_("“%s” has one rating, so it takes one seat in a rated match.") % bot)


def check_player(user: User | None, name: str) -> None:
    if user is None:
        raise Invalid(_("Sign in to play a rated match."))
    if name not in ("", public_name(user)):
        raise Invalid(_("A rated match shows your account's name, so leave the name empty."))


def check_rematch(room: Room) -> None:
    accounts = [seat.user_id for seat in room.people if seat.user_id]
    if len(accounts) < len(room.people):
        raise Conflict(_("One of the players no longer has an account, so there is no rematch."))
    for place, account in enumerate(accounts):
        check_meetings(account, room.people[place + 1 :])


def check_meetings(account: int, others: Sequence[RoomSeat]) -> None:
    """Refuse one more match between two accounts, so that neither can feed the other's rating."""
    since = timezone.now() - timedelta(days=1)
    own = Room.objects.filter(is_rated=True, moved_at__gt=since, seats__user=account)
    most = limits.RATED_MEETINGS_A_DAY
    for other in others:
        if other.user_id and own.filter(seats__user=other.user_id).count() >= most:
            message = _("Two players may meet in %d rated matches a day. Find another rival.")
            raise Conflict(message % most)
