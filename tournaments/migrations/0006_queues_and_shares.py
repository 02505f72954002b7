from django.apps.registry import Apps
from django.db import migrations, models


def sort_into_queues(apps: Apps, schema_editor: object) -> None:
    """Jobs that are already queued take their turn by kind."""
    jobs = apps.get_model("tournaments", "Job").objects
    jobs.update(share=models.F("kind"))
    jobs.filter(kind__in=["referee", "upload", "start", "expire"]).update(queue="doublesix.urgent")
    jobs.filter(kind__in=["play", "check", "trial"]).update(queue="doublesix.bots")


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0005_count_tables_again")]

    operations = [
        migrations.RemoveIndex(model_name="job", name="tournaments_priorit_1eb903_idx"),
        migrations.AddField(
            model_name="job",
            name="queue",
            field=models.CharField(
                choices=[
                    ("doublesix.urgent", "Urgent"),
                    ("doublesix.analytics", "Analytics"),
                    ("doublesix.bots", "Bots"),
                ],
                default="doublesix.analytics",
                max_length=20,
            ),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="job",
            name="share",
            field=models.CharField(default="", max_length=40),
            preserve_default=False,
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(
                fields=["queue", "share", "priority", "id"], name="tournaments_queue_6b227b_idx"
            ),
        ),
        migrations.RunPython(sort_into_queues, migrations.RunPython.noop),
    ]
