import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models


def refit_leagues(apps: Apps, schema_editor: object) -> None:
    """Queue a refit of every league, which fills in its highlights, honours and changes.

    The site's ladders fit their own ratings.
    """
    leagues = apps.get_model("tournaments", "League").objects
    jobs = apps.get_model("tournaments", "Job").objects
    # An empty digest would say that the ranking was never fitted, and hide it meanwhile.
    apps.get_model("tournaments", "Ranking").objects.exclude(digest="").update(digest="outdated")
    played = leagues.filter(tournaments__isnull=False).exclude(slug="_bots")
    for league in set(played.values_list("pk", flat=True)):
        leagues.filter(pk=league).update(revision=models.F("revision") + 1)
        if not jobs.filter(kind="refit", target=league).exists():
            jobs.create(kind="refit", target=league, priority=25)


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0021_move_teams_to_seasons"),
    ]

    operations = [
        migrations.CreateModel(
            name="Highlights",
            fields=[
                (
                    "league",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="highlights",
                        serialize=False,
                        to="tournaments.league",
                    ),
                ),
                ("latest", models.JSONField(default=list)),
                ("leaders", models.JSONField(default=list)),
                ("coming", models.JSONField(default=list)),
                ("records", models.JSONField(default=list)),
                ("dates", models.JSONField(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="Logo",
            fields=[
                (
                    "league",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="logo",
                        serialize=False,
                        to="tournaments.league",
                    ),
                ),
                ("image", models.BinaryField()),
            ],
        ),
        migrations.AddField(
            model_name="league",
            name="contact",
            field=models.CharField(
                blank=True, db_default="", default="", max_length=200, verbose_name="contact"
            ),
        ),
        migrations.AddField(
            model_name="league",
            name="description",
            field=models.TextField(
                blank=True, db_default="", default="", max_length=500, verbose_name="description"
            ),
        ),
        migrations.AddField(
            model_name="league",
            name="logo_digest",
            field=models.CharField(blank=True, db_default="", default="", max_length=16),
        ),
        migrations.AddField(
            model_name="rating",
            name="change",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="rating",
            name="change_high",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="rating",
            name="change_low",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="storedtable",
            name="trend",
            field=models.JSONField(db_default={}, default=dict),
        ),
        migrations.AddField(
            model_name="tournament",
            name="held_on",
            field=models.DateField(blank=True, null=True),
        ),
        migrations.CreateModel(
            name="Honour",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("place", models.PositiveSmallIntegerField()),
                ("day", models.DateField(blank=True, null=True)),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="honours",
                        to="tournaments.league",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="honours",
                        to="tournaments.player",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.season",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.RunPython(refit_leagues, migrations.RunPython.noop),
    ]
