"""Checks on the text that people give."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet
from django.utils.text import slugify
from django.utils.translation import gettext as _

from analytics.names import clean_name
from tournaments import limits
from tournaments.errors import Invalid


def checked_name(text: str) -> str:
    if not (cleaned := checked_line(text, limits.NAME_LENGTH)):
        raise Invalid(_("A name cannot be empty."))
    return cleaned


def checked_line(text: str, longest: int) -> str:
    cleaned = clean_name(text)
    if len(cleaned) > longest:
        message = _("“%(start)s…” is longer than %(longest)d characters.")
        raise Invalid(message % {"start": cleaned[:30], "longest": longest})
    return cleaned


def free_slug(text: str, fallback: str, among: QuerySet[Any], reserved: Iterable[str] = ()) -> str:
    base = slugify(text)[:50].strip("-_") or fallback
    taken = {"new", *reserved, *among.filter(slug__startswith=base).values_list("slug", flat=True)}
    candidates = (base, *(f"{base}-{number}" for number in range(2, len(taken) + 2)))
    return next(slug for slug in candidates if slug not in taken)
