"""Showing a person's public leagues together on each of their players' pages, if they wish it."""

from contextlib import suppress
from functools import partial

from django.db.models import QuerySet

from tournaments import receipts
from tournaments.errors import Conflict
from tournaments.leagues.lock import afterwards, lock_league, one_write
from tournaments.models import Player, User


def elsewhere(player: Player) -> list[Player]:
    """List the same person's players in other leagues. It is the same for every reader."""
    if player.user_id is None or not player.league.is_public:
        return []
    shown = _shown().filter(user=player.user_id).exclude(league=player.league_id)
    return list(shown.select_related("league").order_by("league__slug", "pk"))


def choose(user: User, *, is_shown: bool) -> None:
    with one_write():
        receipts.sign()
        if User.objects.filter(pk=user.pk, shows_leagues_together=not is_shown).update(
            shows_leagues_together=is_shown
        ):
            _renew(user.players.filter(league__is_public=True))
    user.shows_leagues_together = is_shown


def renew_pages_that_list(players: QuerySet[Player]) -> None:
    """Have the pages that list these players follow a change to them, or to their league.

    Call this in the lock, while the players are linked to their accounts.
    """
    _renew(_shown().filter(user__in=players.values("user")).exclude(pk__in=players.values("pk")))


def _shown() -> QuerySet[Player]:
    return Player.objects.filter(
        league__is_public=True, user__shows_leagues_together=True, user__is_active=True
    )


def _renew(players: QuerySet[Player]) -> None:
    # Each league is locked by itself afterwards, so that two writers cannot wait for each other.
    for league in sorted(set(players.values_list("league", flat=True))):
        afterwards(partial(_raise_revision, league))


def _raise_revision(league: int) -> None:
    with suppress(Conflict), lock_league(league):  # It may have been removed since.
        pass
