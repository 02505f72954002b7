"""Serves static files at addresses that hold their digest, so browsers can cache them for ever."""

import gzip
from functools import cache
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponse
from whitenoise.middleware import WhiteNoiseMiddleware

from tournaments.web import pages


class VersionedStorage(StaticFilesStorage):
    """Gives `{% static %}` its addresses. They share a folder, so scripts can import each other."""

    def __init__(self) -> None:
        super().__init__(base_url=f"{settings.STATIC_URL}{_version()}/")


class StaticFiles(WhiteNoiseMiddleware):  # type: ignore[misc]
    """Compresses each file once. WhiteNoise still serves the addresses that have no version."""

    def __call__(self, request: HttpRequest) -> HttpResponse:
        name = request.path_info.removeprefix(f"{self.static_prefix}{_version()}/")
        if self.static_prefix + name not in self.files:
            return super().__call__(request)  # type: ignore[no-any-return]
        headers = {
            "Content-Type": self.media_types.get_type(name),
            "Cache-Control": "public, max-age=31536000, immutable",
        }
        if headers["Content-Type"].startswith("text/"):
            headers["Content-Type"] += "; charset=utf-8"
        return pages.from_gzip(request, _gzipped(name), headers)


@cache
def _version() -> str:
    files = (each for finder in finders.get_finders() for each in finder.list(None))
    digest = sha256()
    for path in sorted(storage.path(name) for name, storage in files):
        digest.update(Path(path).read_bytes())
    return digest.hexdigest()[:12]


@cache
def _gzipped(name: str) -> bytes:
    return gzip.compress(Path(str(finders.find(name))).read_bytes(), 6)
