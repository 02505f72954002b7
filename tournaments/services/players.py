"""Correcting the roster: a player's details, and two spellings of one player."""

from django.db.models import Q
from django.utils.translation import gettext as _

from analytics.names import name_key
from tournaments import limits
from tournaments.errors import Conflict, Invalid
from tournaments.models import Entrant, Invitation, League, Match, Player, Tournament
from tournaments.services import texts
from tournaments.services.leagues import writing
from tournaments.services.roster import Who, one_of


def update_player(player: Player, *, name: str, club: str, number: str) -> None:
    with writing(player.league_id):
        player.name = texts.name(name)
        player.club, player.number = (texts.line(t, limits.NAME_LENGTH) for t in (club, number))
        if name_key(name) != player.key:  # So that a file with the old spelling imports as before.
            player.spellings.get_or_create(key=player.key)
            player.key = name_key(name)
        player.save()


def merge(league: League, keep: Who, drop: Who) -> Player:
    """Everything of `drop` becomes `keep`'s, and its spelling finds `keep` from now on."""
    with writing(league.pk):
        people = league.players.filter(bot=None)
        kept, dropped = one_of(people, keep), one_of(people, drop)
        _check_one_person(kept, dropped)
        for related in (dropped.seats, dropped.entries, dropped.penalties, dropped.spellings):
            related.update(player=kept)
        Entrant.objects.filter(partner=dropped).update(partner=kept)
        Invitation.objects.filter(player=dropped).update(player=kept)
        kept.spellings.get_or_create(key=dropped.key)
        kept.club, kept.number = kept.club or dropped.club, kept.number or dropped.number
        kept.user_id = kept.user_id or dropped.user_id
        kept.save()
        dropped.delete()
    return kept


def _check_one_person(kept: Player, dropped: Player) -> None:
    if kept == dropped:
        raise Invalid(_("Choose two different players."))
    both = Tournament.objects.all()
    for player in (kept, dropped):
        entries = Entrant.objects.filter(Q(player=player) | Q(partner=player))
        both = both.filter(pk__in=entries.values("tournament"))
    met = Match.objects.filter(seats__player=kept).filter(seats__player=dropped).first()
    if shared := (met.tournament if met else both.first()):
        message = _("%(one)s and %(other)s are two people in %(tournament)s.")
        raise Conflict(message % {"one": kept, "other": dropped, "tournament": shared})
