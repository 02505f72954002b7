"""Checks on the text that people give."""

import re
from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet
from django.utils.text import slugify
from django.utils.translation import gettext as _

from analytics.names import clean_name
from tournaments import limits
from tournaments.errors import Invalid

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def checked_name(text: str) -> str:
    if not (cleaned := checked_line(text, limits.NAME_LENGTH)):
        raise Invalid(_("A name cannot be empty."))
    return cleaned


def checked_line(text: str, longest: int) -> str:
    cleaned = clean_name(text)
    _check_length(cleaned, longest)
    return cleaned


def checked_paragraphs(text: str, longest: int) -> str:
    """Keep the line breaks, and drop other control characters and halves of surrogate pairs."""
    cleaned = _CONTROLS.sub("", "\n".join(text.splitlines())).strip()
    _check_length(cleaned, longest)
    return cleaned


def _check_length(text: str, longest: int) -> None:
    if len(text) > longest:
        message = _("“%(start)s…” is longer than %(longest)d characters.")
        raise Invalid(message % {"start": text[:30], "longest": longest})


def free_slug(text: str, fallback: str, among: QuerySet[Any], reserved: Iterable[str] = ()) -> str:
    base = slugify(text)[:50].strip("-_") or fallback
    taken = {"new", *reserved, *among.filter(slug__startswith=base).values_list("slug", flat=True)}
    candidates = (base, *(f"{base}-{number}" for number in range(2, len(taken) + 2)))
    return next(slug for slug in candidates if slug not in taken)
