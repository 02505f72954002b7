"""Comparing two versions of a bot on paired deals, until a sequential test can tell."""

import secrets
import time
from collections.abc import Callable

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from engine.arena import play_match
from engine.arena.sequential import verdict
from engine.rules import rules_for_sides
from tournaments.bots import runs, uploading
from tournaments.errors import Conflict
from tournaments.jobs import queue
from tournaments.models import BotVersion, Job, Trial, User

# A trial gives way this often, so that others get their turn.
_SECONDS_AT_A_TIME = 2


def rivals(version: BotVersion) -> QuerySet[BotVersion]:
    """List the earlier versions that this one may still be compared with, the default first.

    Two versions are compared once: testing until the answer pleases would spoil the test.
    A trial that stopped gave no answer, so it does not count.
    """
    compared = version.trials.exclude(verdict=Trial.Verdict.STOPPED).values("against")
    if version.status not in BotVersion.PASSED:
        return BotVersion.objects.none()
    return _earlier(version).exclude(pk__in=compared)


def baseline(version: BotVersion) -> BotVersion | None:
    """Find the version that this one is compared with by default."""
    return _earlier(version).first()


@transaction.atomic
def start(version: BotVersion, owner: User, number: int | None = None) -> Trial:
    """Compare a version with the earlier one of that number, by default its `baseline`."""
    uploading.lock_account(owner)
    if version.status == BotVersion.Status.CHECKING:
        raise Conflict(_("%s is still being checked. Try again in a moment.") % version)
    uploading.passed_version(version.bot, version.number)
    against = baseline(version) if number is None else uploading.passed_version(version.bot, number)
    if against is None:
        raise Conflict(_("Comparing needs two versions that passed their checks."))
    if against.number >= version.number:
        message = _("v%(new)d can only be compared with an earlier version, not with v%(old)d.")
        raise Conflict(message % {"new": version.number, "old": against.number})
    version.trials.filter(against=against, verdict=Trial.Verdict.STOPPED).delete()
    if trial := version.trials.filter(against=against).first():
        return trial
    uploading.check_queue(owner)
    trial = Trial.objects.create(version=version, against=against, seed=secrets.token_hex(16))
    _enqueue(trial)
    return trial


def play_more_deals(trial_id: int) -> Callable[[], None]:
    """Play the trial's next deals, as a job, and queue it again until it has a verdict."""
    undecided = Trial.objects.filter(pk=trial_id, verdict="")
    trial = undecided.first()
    if trial is None:
        return lambda: None
    rules = rules_for_sides(trial.version.bot.game, 2)
    pause_at = time.monotonic() + _SECONDS_AT_A_TIME
    with runs.playable([trial.version, trial.against]) as pair:
        while not trial.verdict and time.monotonic() < pause_at:
            deal, margin = runs.seed(trial.seed, len(trial.margins)), 0.0
            for side, seated in enumerate((pair, pair[::-1])):
                played = play_match(rules, seated, deal, seating=side)
                if fault := next(filter(None, played.faults), None):
                    loser = seated[played.faults.index(fault)].name
                    why = _("%(bot)s forfeited: %(fault)s") % {"bot": loser, "fault": fault}
                    return lambda: stop(trial_id, why)
                margin += rules.variant.margin(played.match.scores, side) / 2
            trial.margins.append(margin)
            trial.verdict = verdict(trial.margins) or ""

    def store() -> None:
        # It may have been stopped meanwhile, by the deletion of its author's account.
        if undecided.update(margins=trial.margins, verdict=trial.verdict) and not trial.verdict:
            _enqueue(trial)

    return store


def stop(trial_id: int, fault: str) -> None:
    stopped = {"verdict": Trial.Verdict.STOPPED, "fault": runs.storable(fault)}
    Trial.objects.filter(pk=trial_id, verdict="").update(**stopped)


def _earlier(version: BotVersion) -> QuerySet[BotVersion]:
    """List the earlier versions that passed their checks, the newest first.

    Those that were found worse, or whose comparisons have no answer, go last. Otherwise a bad
    version would be found level just by being uploaded again.
    """
    own = Trial.objects.filter(version=OuterRef("pk"))
    is_worse = Exists(own.filter(verdict=Trial.Verdict.WORSE))
    has_held = Exists(own.filter(verdict__in=(Trial.Verdict.BETTER, Trial.Verdict.LEVEL)))
    passed = version.bot.versions.filter(status__in=BotVersion.PASSED, number__lt=version.number)
    ranked = passed.alias(is_in_doubt=is_worse | (Exists(own) & ~has_held))
    return ranked.order_by("is_in_doubt", "-number")


def _enqueue(trial: Trial) -> None:
    share = queue.account_share(trial.version.bot.owner_id)
    queue.enqueue(Job.Kind.TRIAL, trial.pk, Job.Priority.NEW_BOT, share, runs_uploads=True)
