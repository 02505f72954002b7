import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0025_kept_reviews"),
    ]

    operations = [
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seen_at", models.DateTimeField()),
            ],
        ),
        migrations.AddField(
            model_name="room",
            name="clock_reserve",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="room",
            name="clock_seconds",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="room",
            name="due_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="room",
            name="forfeit",
            field=models.CharField(
                blank=True,
                choices=[("resigned", "Resigned"), ("time", "Out Of Time")],
                db_default="",
                default="",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="forfeiter",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="room",
            name="is_public",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="room",
            name="is_rated",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="room",
            name="is_waiting",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="room",
            name="listed_until",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="room",
            name="rated_match",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="tournaments.match",
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="reserves",
            field=models.JSONField(db_default=[], default=list),
        ),
        migrations.AddField(
            model_name="room",
            name="revision",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="room",
            name="scores",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="room",
            name="stand_ins",
            field=models.JSONField(db_default=[], default=list),
        ),
        migrations.AddField(
            model_name="room",
            name="watch_token",
            field=models.CharField(blank=True, max_length=32, null=True, unique=True),
        ),
        migrations.AddField(
            model_name="room",
            name="winner",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="roomseat",
            name="came_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="roomseat",
            name="tally",
            field=models.JSONField(null=True),
        ),
        migrations.AddIndex(
            model_name="room",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)),
                fields=["due_at"],
                name="running_clocks",
            ),
        ),
        migrations.AddIndex(
            model_name="room",
            index=models.Index(
                condition=models.Q(("listed_until__isnull", False)),
                fields=["listed_until"],
                name="open_tables",
            ),
        ),
        migrations.AddIndex(
            model_name="room",
            index=models.Index(
                condition=models.Q(("is_finished", False), ("is_public", True)),
                fields=["moved_at"],
                name="rooms_to_watch",
            ),
        ),
    ]
