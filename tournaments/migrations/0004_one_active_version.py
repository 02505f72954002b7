"""Leaves each bot at most one active version, and withdraws benched ones from what is to come."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Exists, OuterRef


def retire_versions(apps: Apps, _editor: BaseDatabaseSchemaEditor) -> None:
    versions = apps.get_model("tournaments", "BotVersion").objects
    newer = versions.filter(
        bot=OuterRef("bot"), number__gt=OuterRef("number"), status__in=["active", "benched"]
    )
    versions.filter(Exists(newer), status="active").update(status="replaced")
    entries = apps.get_model("tournaments", "Entrant").objects.filter(tournament__status="open")
    entries.filter(player__bot__status="benched").update(has_withdrawn=True)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_trials_and_forecast_basis")]

    operations = [migrations.RunPython(retire_versions, migrations.RunPython.noop)]
