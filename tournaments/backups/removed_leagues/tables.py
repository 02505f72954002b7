"""Which rows are a league's own: those that deleting it would delete, with a few exceptions."""

from collections.abc import Iterator
from functools import cache
from graphlib import TopologicalSorter

from django.apps import apps
from django.db.models import CASCADE, Model

from tournaments import models
from tournaments.backups import schema
from tournaments.models import Job, League

Table = type[Model]

LEFT_OUT: tuple[Table, ...] = (
    # A refit makes these again.
    *(models.Ranking, models.Rating, models.Forecast, models.StoredTable),
    *(models.Highlights, models.Honour),
    # These need the consent of another league, which ended with the removal.
    *(models.Affiliation, models.SettledLicence),
    # Rooms are their players', and were parted from the league's matches.
    *(models.Room, models.RoomSeat),
    # This is a file that had not been imported, or the report on one that had.
    models.Upload,
)

# The table that a job's target is in. Jobs of other kinds are not a league's, or are queued anew.
JOB_TARGETS: dict[str, Table] = {
    Job.Kind.REFEREE: models.Result,
    Job.Kind.REVIEW: models.Result,
    Job.Kind.PLAY: models.Match,
    Job.Kind.CHECK: models.BotVersion,
    Job.Kind.TRIAL: models.Trial,
    Job.Kind.LADDER: models.Tournament,
    Job.Kind.START: models.Tournament,
    Job.Kind.START_SEASON: models.Season,
}


@cache
def of_a_league() -> list[Table]:
    """List the tables that hold a league's rows, each after those that it refers to."""
    every = schema.tables(apps).values()
    own = [table for table in every if table not in LEFT_OUT and any(_paths(table))]
    graph = {table: [each for each in references(table).values() if each in own] for table in own}
    return list(TopologicalSorter(graph).static_order())


@cache
def references(table: Table) -> dict[str, Table]:
    """Return the table that each foreign key refers to, by its column."""
    return {
        field.attname: field.remote_field.model
        for field in table._meta.fields
        if field.remote_field
    }


def own_ids(table: Table, league_id: int) -> set[int]:
    found = [
        set(table._base_manager.filter(**{path: league_id}).order_by().values_list("pk", flat=True))
        for path in _paths(table)
    ]
    # A federation's weight for a club's tournament is part of their affiliation.
    return set.intersection(*found) if table is models.Weight else set.union(*found)


def _paths(table: Table) -> Iterator[str]:
    """Yield each lookup by which deleting a league reaches this table."""
    if table is League:
        yield "pk"
    for field in table._meta.fields:
        if field.remote_field and field.remote_field.on_delete is CASCADE:
            yield from (f"{field.name}__{path}" for path in _paths(field.remote_field.model))
