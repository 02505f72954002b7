from django.apps.registry import Apps
from django.db import migrations, models

ARENA = "_bots"
LOWEST_WINS = "mexican-train"  # The only such game that bots could play.
OPPOSITES = {"better": "worse", "worse": "better"}


def reverse_trials(apps: Apps, schema_editor: object) -> None:
    """Comparisons counted a higher score as better, also where the lowest wins."""
    trials = apps.get_model("tournaments", "Trial").objects
    for trial in trials.filter(version__bot__game=LOWEST_WINS):
        trial.margins = [0 - margin for margin in trial.margins]
        trial.verdict = OPPOSITES.get(trial.verdict, trial.verdict)
        trial.save(update_fields=["margins", "verdict"])


def count_again(apps: Apps, schema_editor: object) -> None:
    """Have the workers make the large tables, the chances and the bots' rankings again."""
    leagues, tournaments, rankings, tables, jobs = (
        apps.get_model("tournaments", name).objects
        for name in ("League", "Tournament", "Ranking", "StoredTable", "Job")
    )

    def enqueue(kind: str, target: int, priority: int, share: str) -> None:
        if not jobs.filter(kind=kind, target=target, due_at__isnull=False).exists():
            place = {"queue": "doublesix.analytics", "share": share, "priority": priority}
            jobs.create(kind=kind, target=target, **place)

    tables.all().delete()
    rankings.filter(is_for_bots=True).update(digest="")
    rankings.filter(is_for_bots=True).exclude(period="").delete()
    shown = leagues.exclude(slug__startswith="_hidden-")
    shown.update(revision=models.F("revision") + 1)
    for league in shown.exclude(slug=ARENA).values_list("pk", flat=True):
        enqueue("refit", league, 25, f"league {league}")
    for ladder in tournaments.filter(league__slug=ARENA).values_list("pk", flat=True):
        enqueue("ladder", ladder, 20, "ladder")


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0012_tags_without_numbers")]

    operations = [
        *(
            migrations.AlterField("rating", name, models.PositiveIntegerField(null=True))
            for name in ("rank", "best_rank", "worst_rank")
        ),
        migrations.RunPython(reverse_trials, reverse_trials),
        migrations.RunPython(count_again, migrations.RunPython.noop),
    ]
