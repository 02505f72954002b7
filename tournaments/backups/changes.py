"""Tells whether people have changed the site. What it does by itself does not count."""

from django.contrib.admin.models import LogEntry
from django.db.models import Count, Max, Model, Sum

from tournaments.cache import digest
from tournaments.models import Bot, BotVersion, Claim, Invitation, League, Room, Token, User

# Writes to these need take no league's lock.
_OUTSIDE_LEAGUES: list[type[Model]] = [User, Token, Bot, BotVersion, Claim, Invitation]
_NOT_READ = ("BinaryField", "DateTimeField", "JSONField", "TextField")


def fingerprint() -> str:
    leagues = League.objects.not_hidden().exclude(slug=League.ARENA).order_by("pk")
    return digest(
        list(leagues.values_list("pk", "revision")),
        Room.objects.aggregate(Count("pk"), Max("pk"), Sum("revision")),
        LogEntry.objects.aggregate(Max("pk")),
        *map(_short_columns, _OUTSIDE_LEAGUES),
    )


def rows_to_read() -> int:
    """Return about how many rows a fingerprint reads."""
    read: list[type[Model]] = [League, Room, *_OUTSIDE_LEAGUES]
    return sum(model._base_manager.count() for model in read)


def _short_columns(model: type[Model]) -> list[tuple[object, ...]]:
    fields = model._meta.fields
    columns = [field.attname for field in fields if field.get_internal_type() not in _NOT_READ]
    return list(model._base_manager.order_by("pk").values_list(*columns))
