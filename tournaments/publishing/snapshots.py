"""Reads a league as it stood at one moment, with every rating that its pages show fitted."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from tournaments.errors import Conflict
from tournaments.models import League
from tournaments.models.moments import one_moment
from tournaments.publishing import leagues
from tournaments.rankings import refits, stored

_ATTEMPTS = 5


@contextmanager
def fitted(league: League) -> Iterator[League]:
    """Yield the league. Results may be entered meanwhile, and the block does not see them."""
    for _attempt in range(_ATTEMPTS):
        _refit(leagues.still_public(league))
        league = leagues.still_public(league)
        if league.awaits_refit:
            continue
        stored.fit_seasons(league)
        with one_moment():
            now = leagues.still_public(league)
            is_fitted = now.revision == league.revision and not now.awaits_refit
            if is_fitted and not stored.unfitted_seasons(now):
                yield now
                return
    message = _("“%s” is changing faster than its ratings can be fitted. Try again in a minute.")
    raise Conflict(message % league)


def _refit(league: League) -> None:
    """Do the worker's job, since there may be no worker. If one is quicker, its outcome stands."""
    if league.awaits_refit:
        store = refits.refit(league.pk)
        with transaction.atomic():
            if League.objects.select_for_update().filter(pk=league.pk, refitted=league.refitted):
                store()
