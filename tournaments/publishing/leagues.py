"""Which league is published, whether it may be, and in what language."""

from datetime import UTC, datetime, timedelta

from django.utils.translation import gettext as _

from tournaments.errors import Conflict
from tournaments.leagues.lock import lock_league
from tournaments.models import League

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)


def key_of(league: League) -> int:
    """Name a league by the millisecond in which it was made.

    Another league may get its slug or, after a restore, its id. This stays its own.
    """
    return (league.created_at - _EPOCH) // _MILLISECOND


def with_key(key: int) -> League | None:
    start = _EPOCH + key * _MILLISECOND
    made_then = League.objects.filter(created_at__gte=start, created_at__lt=start + _MILLISECOND)
    found = list(made_then.not_hidden())
    return found[0] if len(found) == 1 else None


def still_public(league: League) -> League:
    """Read the league again, and refuse it unless a visitor may see it."""
    now = League.objects.not_hidden().filter(pk=league.pk, created_at=league.created_at).first()
    if now is None:
        raise Conflict(_("“%s” has been removed.") % league)
    if not now.is_public:
        message = _("“%s” is private, so it cannot be published. Its owner can make it public.")
        raise Conflict(message % league)
    return now


def set_language(league: League, language: str) -> None:
    if language != league.language:
        with lock_league(league.pk):
            League.objects.filter(pk=league.pk).update(language=language)
