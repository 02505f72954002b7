"""Finding one row by SQL that is already written.

A hall's phones look up their tournament 200 times a second. Through the ORM, writing that query
would take longer than all the rest of the answer.
"""

from typing import TypeVar

from django.db import models
from django.http import Http404

M = TypeVar("M", bound=models.Model)

BY_ID, BY_SLUG = "id = %s", "slug = %s"
OF_TOURNAMENT = "id = (SELECT league_id FROM tournaments_tournament WHERE id = %s)"
OF_MATCH = OF_TOURNAMENT % "(SELECT tournament_id FROM tournaments_match WHERE id = %s)"


def row_or_404(model: type[M], condition: str, value: int | str) -> M:
    if "\0" in value if isinstance(value, str) else value >= 2**63:  # Databases refuse these.
        raise Http404
    query = f"SELECT * FROM {model._meta.db_table} WHERE {condition}"
    for row in model._default_manager.raw(query, [value]):
        return row
    raise Http404
