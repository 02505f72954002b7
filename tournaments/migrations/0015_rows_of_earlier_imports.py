import hashlib
import json
from collections.abc import Iterator
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Q

COLUMN_CHOICES = (
    *("sides", "scores", "date", "day_first", "split", "encoding", "winner"),
    *("layout", "round", "match", "team"),
)


def remember_imports(apps: Apps, schema_editor: Any) -> None:
    """Give each imported match its last row, and each imported tournament its source.

    A result that names a file is what that file said. What a file said of a fixture was not kept.
    """
    matches, results, sources, tournaments, uploads = (
        apps.get_model("tournaments", name).objects
        for name in ("Match", "Result", "Source", "Tournament", "Upload")
    )
    for tournament in tournaments.filter(is_for_bots=False):
        own = matches.filter(tournament=tournament)
        is_ladder = tournament.format == "ladder"
        unplayed = own.filter(Q(draw=0) | Q(status="bye") if is_ladder else Q(draw=0))
        unplayed.update(file_row=json.dumps([[], "", None, None, None, "", None, False]))
        imported = results.filter(match__in=own if is_ladder else own.filter(draw=0))
        imported = imported.exclude(source="").order_by("pk")
        with schema_editor.connection.cursor() as cursor:
            statement = "UPDATE tournaments_match SET file_row = %s WHERE id = %s"
            cursor.executemany(statement, list(_rows(imported)))
        if name := imported.values_list("source", flat=True).last():
            done = uploads.filter(league=tournament.league_id, name=name, status="done")
            chosen = done.order_by("pk").values_list("choices", flat=True).last() or {}
            choices = {key: chosen[key] for key in COLUMN_CHOICES if chosen.get(key) is not None}
            sources.create(tournament=tournament, file_name=name, choices=choices)


def _rows(results: Any) -> Iterator[tuple[str, int]]:
    columns = ("match", "match__round", "played_on", "scores", "games", "forfeits", "record")
    for match, number, day, scores, games, forfeits, record in results.values_list(*columns):
        outcome = [
            f"{score} {[game[side] for game in games]}{'F' * (side in forfeits)}"
            if games or forfeits
            else str(score)
            for side, score in enumerate(scores)
        ]
        detail = record and hashlib.sha256(record.encode()).hexdigest()[:16]
        when = [day and day.isoformat(), None, None]
        yield (
            json.dumps([outcome or ["void"], detail, *when, "", None if day else number, False]),
            match,
        )


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0014_sources_and_times")]

    operations = [migrations.RunPython(remember_imports, migrations.RunPython.noop)]
