"""Whether a league may be published, and in what language."""

from django.utils.translation import gettext as _

from tournaments.errors import Conflict
from tournaments.leagues.lock import lock_league
from tournaments.models import League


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
