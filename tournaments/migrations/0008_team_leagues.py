import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models


def keep_swiss_without_knockout(apps: Apps, _editor: object) -> None:
    """A Swiss used to accept `qualifiers: 2` and ignore it."""
    swiss = apps.get_model("tournaments", "Tournament").objects.filter(format="swiss")
    for pk, options in swiss.values_list("pk", "options"):
        if options.pop("qualifiers", None):
            swiss.filter(pk=pk).update(options=options)


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0007_hall_address"),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="captain_code",
            field=models.CharField(blank=True, db_index=True, max_length=32),
        ),
        migrations.AddField(
            model_name="entrant",
            name="is_struck_out",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="entrant",
            name="venue",
            field=models.CharField(blank=True, max_length=100),
        ),
        migrations.AddField(
            model_name="league",
            name="place_points",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="match",
            name="date",
            field=models.DateField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="venue",
            field=models.CharField(blank=True, max_length=100),
        ),
        migrations.AddField(
            model_name="result",
            name="legs",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="season",
            name="swap",
            field=models.PositiveSmallIntegerField(default=2),
        ),
        migrations.AddField(
            model_name="tournament",
            name="breaks",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="tournament",
            name="card",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="tournament",
            name="division",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="every_days",
            field=models.PositiveSmallIntegerField(default=7),
        ),
        migrations.AddField(
            model_name="tournament",
            name="starts",
            field=models.DateField(blank=True, null=True),
        ),
        migrations.CreateModel(
            name="SquadMember",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="squads",
                        to="tournaments.player",
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="squad",
                        to="tournaments.entrant",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="squad_members",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(
                        models.F("tournament"), models.F("player"), name="one_squad_a_player"
                    )
                ],
            },
        ),
        migrations.RunPython(keep_swiss_without_knockout, migrations.RunPython.noop),
    ]
