import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import tournaments.labels


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0009_class_contests"),
    ]

    operations = [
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
                    ("expire", "remove upload"),
                    ("room_result", "enter result of room"),
                    ("room_review", "review room"),
                ],
                max_length=20,
            ),
        ),
        migrations.CreateModel(
            name="Room",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(choices=tournaments.labels.games, max_length=30)),
                ("players", models.PositiveSmallIntegerField()),
                ("options", models.JSONField(default=dict)),
                ("seed", models.CharField(max_length=32)),
                ("moves", models.TextField(blank=True)),
                ("step", models.PositiveIntegerField(default=0)),
                ("is_finished", models.BooleanField(default=False)),
                ("moved_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("expires_at", models.DateTimeField(db_index=True)),
                ("opened_from", models.CharField(blank=True, max_length=64)),
                ("match_state", models.TextField(blank=True)),
                ("decisions", models.JSONField(null=True)),
                ("losses", models.JSONField(default=list)),
                ("wants_review", models.BooleanField(default=False)),
                (
                    "match",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rooms",
                        to="tournaments.match",
                    ),
                ),
                (
                    "rematch",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tournaments.room",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RoomSeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("bot", models.CharField(blank=True, max_length=20)),
                ("name", models.TextField(blank=True)),
                ("token", models.CharField(blank=True, max_length=32, null=True, unique=True)),
                ("is_taken", models.BooleanField(default=False)),
                (
                    "room",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="tournaments.room",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="room_seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.AddIndex(
            model_name="room",
            index=models.Index(
                fields=["is_finished", "opened_from"], name="tournaments_is_fini_9a80ad_idx"
            ),
        ),
        migrations.AddConstraint(
            model_name="roomseat",
            constraint=models.UniqueConstraint(
                models.F("room"), models.F("number"), name="one_in_a_room_seat"
            ),
        ),
    ]
