"""A site on SQLite in this process, for benchmarks that call Django directly."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory

import django


@contextmanager
def site_in_process(keep: str | None = None) -> Iterator[None]:
    """Set Django up on a new data folder, or on the one to `keep`. Import models only after it."""
    with TemporaryDirectory() as folder:
        os.environ.update(DOUBLESIX_DATA=keep or folder, DATABASE_URL="", REDIS_URL="")
        os.environ["DJANGO_SETTINGS_MODULE"] = "doublesix.settings"
        django.setup()
        from doublesix import site

        site.migrate()
        site.warm_up()
        yield
