import django.utils.timezone
from django.apps.registry import Apps
from django.db import migrations, models


def drop_the_jobs_of_single_uploads(apps: Apps, schema_editor: object) -> None:
    """One regular job now clears uploads, by their `sent_at`."""
    apps.get_model("tournaments", "Job")._default_manager.filter(kind="expire").delete()


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0018_names_without_addresses"),
    ]

    operations = [
        migrations.RunPython(drop_the_jobs_of_single_uploads, migrations.RunPython.noop),
        migrations.RemoveIndex(
            model_name="room",
            name="tournaments_is_fini_9a80ad_idx",
        ),
        migrations.AddField(
            model_name="review",
            name="progress",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="room",
            name="review_progress",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="sentform",
            name="is_anonymous",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="sentform",
            name="writer",
            field=models.CharField(blank=True, max_length=32),
        ),
        migrations.AddField(
            model_name="sentrequest",
            name="writer",
            field=models.CharField(blank=True, max_length=32),
        ),
        migrations.AddField(
            model_name="upload",
            name="sent_at",
            field=models.DateTimeField(db_index=True, default=django.utils.timezone.now),
        ),
        migrations.AlterField(
            model_name="job",
            name="kind",
            field=models.CharField(
                choices=[
                    ("referee", "referee result"),
                    ("play", "play match"),
                    ("check", "check bot version"),
                    ("trial", "play trial"),
                    ("ladder", "schedule ladder"),
                    ("refit", "refit league"),
                    ("filter", "fit filtered rankings"),
                    ("review", "review result"),
                    ("start", "start tournament"),
                    ("upload", "read upload"),
                    ("expire", "clear what has expired"),
                    ("room_result", "enter result of room"),
                    ("room_review", "review room"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="job",
            name="priority",
            field=models.SmallIntegerField(
                choices=[
                    (10, "Someone Waits"),
                    (20, "Check"),
                    (25, "Refit"),
                    (28, "Review"),
                    (29, "Long Review"),
                    (30, "Tournament"),
                    (40, "New Bot"),
                    (50, "Ladder"),
                ]
            ),
        ),
        migrations.AlterField(
            model_name="keptfile",
            name="kept_at",
            field=models.DateTimeField(db_index=True, default=django.utils.timezone.now),
        ),
        migrations.AddIndex(
            model_name="room",
            index=models.Index(
                condition=models.Q(("is_finished", False)),
                fields=["opened_from", "expires_at"],
                name="unfinished_rooms",
            ),
        ),
        migrations.AddIndex(
            model_name="room",
            index=models.Index(
                condition=models.Q(("is_finished", True)),
                fields=["opened_from", "moved_at"],
                name="finished_rooms",
            ),
        ),
        migrations.AlterField(
            model_name="room",
            name="expires_at",
            field=models.DateTimeField(),
        ),
        migrations.AddIndex(
            model_name="room",
            index=models.Index(
                condition=models.Q(("is_finished", True)),
                fields=["expires_at"],
                name="finished_rooms_by_expiry",
            ),
        ),
        migrations.AddIndex(
            model_name="sentform",
            index=models.Index(
                condition=models.Q(("is_anonymous", True)), fields=["id"], name="anonymous_forms"
            ),
        ),
    ]
