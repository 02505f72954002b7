"""A version's status: its check match, becoming active, and being benched."""

import secrets
from collections.abc import Callable

from django.utils.translation import gettext as _

from engine.arena import play_match
from engine.bots import HOUSE_BOTS
from engine.rules import rules_for_sides
from tournaments.bots import contests, ladders, runs
from tournaments.leagues.lock import lock_league
from tournaments.models import Bot, BotVersion

RECENT_MATCHES = 20
FORFEITS_TO_BENCH = 5


def check(version_id: int) -> Callable[[], None]:
    """Play a new version's check match against `random`, as a job."""
    checking = BotVersion.objects.filter(pk=version_id, status=BotVersion.Status.CHECKING)
    version = checking.select_related("bot").first()
    if version is None:
        return lambda: None
    with runs.playable([version]) as (bot,):
        rules = rules_for_sides(version.bot.game, 2)
        played = play_match(rules, [bot, HOUSE_BOTS["random"]], secrets.randbits(128))
    fault = played.faults[0]

    def store() -> None:
        with lock_league(ladders.arena().pk):
            if not checking.exists():  # Its author's account may have been deleted meanwhile.
                return
            runs.keep_log(version, None, played.logs[0], fault)
            if fault:
                checking.update(status=BotVersion.Status.REJECTED, fault=runs.storable(fault))
            else:
                _accept(version)
            contests.after_check(version, has_passed=not fault)

    return store


def _accept(version: BotVersion) -> None:
    """Make a version its bot's active one, unless a newer version passed its check first."""
    versions = version.bot.versions
    stored = versions.filter(pk=version.pk)
    if versions.filter(number__gt=version.number, status__in=BotVersion.PASSED).exists():
        stored.update(status=BotVersion.Status.REPLACED)
        return
    versions.filter(status=BotVersion.Status.ACTIVE).update(status=BotVersion.Status.REPLACED)
    stored.update(status=BotVersion.Status.ACTIVE)
    if version.bot.league_id is None:
        ladders.join(version)


def note_ladder_match(version: BotVersion, fault: str | None) -> None:
    """Count a forfeit, and bench a version that keeps forfeiting. Lock the arena first."""
    version.refresh_from_db(fields=["recent_forfeits", "status"])
    recent = (version.recent_forfeits << 1 | (1 if fault else 0)) % 2**RECENT_MATCHES
    stored = BotVersion.objects.filter(pk=version.pk)
    if recent != version.recent_forfeits:
        stored.update(recent_forfeits=recent)
    if (
        fault
        and recent.bit_count() >= FORFEITS_TO_BENCH
        and version.status == BotVersion.Status.ACTIVE
    ):
        why = _("Benched after %(forfeits)d forfeits in its last %(matches)d matches. The last:")
        why %= {"forfeits": FORFEITS_TO_BENCH, "matches": RECENT_MATCHES}
        stored.update(status=BotVersion.Status.BENCHED, fault=runs.storable(f"{why}\n{fault}"))
        contests.withdraw_everywhere(stored)


def bench(bot: Bot) -> None:
    """Stop every version of a bot from playing, at its owner's wish. A new one plays again."""
    with lock_league(ladders.arena().pk):
        bot.versions.filter(status=BotVersion.Status.ACTIVE).update(
            status=BotVersion.Status.BENCHED
        )
        contests.withdraw_everywhere(bot.versions.all(), by_owner=True)
