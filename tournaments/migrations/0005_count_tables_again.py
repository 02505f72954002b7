from django.apps.registry import Apps
from django.db import migrations, models


def count_tables_again(apps: Apps, schema_editor: object) -> None:
    """Queue a refit of stored tables, which may rank bots among people or lack pairs' penalties."""
    leagues = apps.get_model("tournaments", "League").objects
    jobs = apps.get_model("tournaments", "Job").objects
    stored = apps.get_model("tournaments", "StoredTable").objects
    for league in set(stored.values_list("league", flat=True)):
        leagues.filter(pk=league).update(revision=models.F("revision") + 1)
        if not jobs.filter(kind="refit", target=league).exists():
            jobs.create(kind="refit", target=league, priority=25)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0004_one_active_version")]

    operations = [migrations.RunPython(count_tables_again, migrations.RunPython.noop)]
