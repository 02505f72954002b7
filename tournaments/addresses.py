"""Links that must work on someone else's device."""

from django.conf import settings
from django.http import HttpRequest


def public(request: HttpRequest, path: str) -> str:
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)
