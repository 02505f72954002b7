"""Erasing an author's bots, while the matches that they played stay."""

import secrets

from django.conf import settings

from engine.arena import bundles
from tournaments.bots import contests, ladders
from tournaments.leagues.lock import lock_league
from tournaments.models import BotLog, BotVersion, Bundle, Trial, User

# Every version has files. If an organiser has one of its matches played again, these forfeit.
ERASED = b"# The author of this bot deleted their account, and its source with it.\n"


def erase_bots_of(author: User) -> None:
    """Stop the bots, erase their source and logs, and give them to an account that nobody has.

    They need an owner, because a bot without one is a house bot.
    """
    if not author.bots.exists():
        return
    packed = bundles.pack("bot.py", ERASED, settings.BOT_LIMITS)
    versions = BotVersion.objects.filter(bot__owner=author)
    with lock_league(ladders.arena().pk):
        unchecked = list(versions.filter(status=BotVersion.Status.CHECKING))
        versions.filter(status=BotVersion.Status.CHECKING).update(status=BotVersion.Status.REJECTED)
        versions.filter(status=BotVersion.Status.ACTIVE).update(status=BotVersion.Status.BENCHED)
        contests.withdraw_everywhere(versions)
        for version in unchecked:  # A contest may be waiting for that check.
            contests.after_check(version, has_passed=False)
        versions.update(fault="")
        trials = Trial.objects.filter(version__in=versions)
        trials.filter(verdict="").update(verdict=Trial.Verdict.STOPPED)
        trials.update(fault="")
        BotLog.objects.filter(version__in=versions).delete()
        Bundle.objects.filter(version__in=versions).update(data=packed, size=len(packed))
        nobody = User.objects.create_user(f"deleted-{secrets.token_hex(6)}", is_active=False)
        author.bots.update(owner=nobody)
