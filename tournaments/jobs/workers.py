"""Which workers are alive, and whether they may run uploaded bots."""

from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.db.models.functions import Now

from engine.arena.guards import probe
from tournaments.models import Worker

REPORT_EVERY = timedelta(seconds=10)


def why_no_uploads_here() -> str:
    """Say why this process runs no uploaded bot, or nothing if it does."""
    return "" if settings.UNCONFINED_BOTS else probe().why_not


def report(name: str) -> None:
    facts = {"seen_at": Now(), "why_no_uploads": why_no_uploads_here()}
    if not Worker.objects.filter(name=name).update(**facts):
        Worker.objects.create(name=name, **facts)


def recent() -> QuerySet[Worker]:
    return Worker.objects.filter(seen_at__gt=Now() - timedelta(days=1))


def alive() -> QuerySet[Worker]:
    return Worker.objects.filter(seen_at__gt=Now() - 3 * REPORT_EVERY)


def why_no_uploads() -> str:
    """Say why no living worker runs uploaded bots. While none is alive, uploads wait for one."""
    return min(alive().values_list("why_no_uploads", flat=True), default="")
