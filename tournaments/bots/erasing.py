"""Erasing an author's bots, while the matches that they played stay."""

import re
import secrets

from django.conf import settings
from django.db.models import Value
from django.db.models.functions import Replace

from analytics.names import name_key
from engine.arena import bundles
from engine.records.record import MAX_NAME
from engine.records.text import clean
from tournaments.bots import contests, ladders, runs
from tournaments.leagues.lock import lock_league, lock_leagues
from tournaments.models import Bot, BotLog, BotVersion, Bundle, League, Player, Result, Trial, User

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
        for bot in nobody.bots.all():
            if (name := _without_author(bot, author, nobody)) != bot.name:
                _rename(bot, name, f"{nobody.username}-{bot.pk}")


def _without_author(bot: Bot, author: User, nobody: User) -> str:
    """Replace the account's name, whether the author typed it or the site added it."""
    account = re.compile(rf"(?<![^\W_]){re.escape(author.username)}(?![^\W_])", re.IGNORECASE)
    name = account.sub(nobody.username, bot.typed_name)
    return name if bot.name == bot.typed_name else f"{name} ({nobody.username})"


def _rename(bot: Bot, name: str, slug: str) -> None:
    bot.name, bot.key, bot.slug = name, name_key(name), slug
    bot.save(update_fields=["name", "key", "slug"])
    leagues = League.objects.not_hidden().filter(players__bot__bot=bot)
    with lock_leagues(set(leagues.values_list("pk", flat=True))):
        for version in bot.versions.all():
            for player in version.players.all():
                _rename_player(player, version.player_name)


def _rename_player(player: Player, name: str) -> None:
    results = Result.objects.filter(match__in=player.seats.values("match"))
    results.exclude(reason="").update(reason=Replace("reason", Value(player.name), Value(name)))
    # Only the players' lines change, since reading every record would hold the lock for too long.
    line = re.compile(rf"^(Player \w+: ){re.escape(clean(player.name)[:MAX_NAME])}$", re.MULTILINE)
    for result in results.exclude(record="").only("match", "record"):
        runs.rewrite_record(result, line.sub(lambda old: old[1] + clean(name), result.record))
    player.name, player.key = name, name_key(name)
    player.save(update_fields=["name", "key"])
