"""The step that brings bots stored by an earlier release up to date."""

from importlib import import_module

from django.apps import apps

from tests.tournaments.club import FIRST
from tournaments.models import BotVersion, Entrant

migration = import_module("tournaments.migrations.0004_one_active_version")


def test_only_a_bots_newest_version_stays_active_and_benched_entries_are_withdrawn(api):
    for name in ("kept", "kept", "benched", "benched"):
        api.upload(FIRST, name=name)
    BotVersion.objects.filter(number=2).update(status="active")
    api.create(bots=["kept", "benched"])
    BotVersion.objects.filter(number=1).update(status="active")
    BotVersion.objects.filter(number=2, bot__slug="benched").update(status="benched")
    migration.retire_versions(apps, None)
    statuses = [version.status for version in BotVersion.objects.order_by("pk")]
    assert statuses == ["replaced", "active", "replaced", "benched"]
    assert [entrant.has_withdrawn for entrant in Entrant.objects.all()] == [False, True]
