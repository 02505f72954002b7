from itertools import groupby

import django.db.models.deletion
import django.utils.timezone
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models

from analytics.names import tags


def tag_namesakes(apps: Apps, schema_editor: object) -> None:
    people = apps.get_model("tournaments", "Player")._default_manager.filter(bot=None)
    ordered = people.order_by("league", "key", "pk")
    for _name, group in groupby(ordered, lambda player: (player.league_id, player.key)):
        if len(namesakes := list(group)) > 1:
            wanted = tags([(player.club, player.number) for player in namesakes])
            for player, tag in zip(namesakes, wanted, strict=True):
                people.filter(pk=player.pk).update(tag=tag)


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="KeptFile",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=64, unique=True)),
                ("name", models.TextField()),
                ("data", models.BinaryField()),
                ("kept_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="SentForm",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("sent_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("leads_to", models.TextField(blank=True)),
            ],
        ),
        migrations.AddField(
            model_name="invitation",
            name="made_by",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="tag",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="result",
            name="sequence",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="user",
            name="wants_to_organise",
            field=models.BooleanField(default=False),
        ),
        migrations.RunPython(tag_namesakes, migrations.RunPython.noop),
    ]
