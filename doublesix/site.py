"""Getting Django and the database ready, for the commands that need them."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError

from analytics import collector
from doublesix.commands import Refused
from tournaments.errors import Refusal


def set_up() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "doublesix.settings"
    # Each process has a core's worth of work. More threads make fitting ratings slower.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        # What loads now stays for good, and searching it for garbage took 40% of a start.
        with collector.paused():
            django.setup()
            gc.freeze()
    except ImproperlyConfigured as error:
        raise Refused(str(error)) from error


@contextmanager
def plain_refusals() -> Iterator[None]:
    try:
        yield
    except Refusal as error:
        raise Refused(str(error)) from error
    except (DatabaseError, ImproperlyConfigured) as error:
        named = " in DATABASE_URL" if os.environ.get("DATABASE_URL") else ""
        raise Refused(f"The database{named} could not be used: {error}".strip()) from error


def warm_up() -> None:
    """Load now what pages need, and keep it out of the collections that would pause a request."""
    from analytics.figures import theme

    import_module(settings.ROOT_URLCONF)
    theme.by_name([], "").add_bar().add_scatter().add_heatmap().to_json()
    gc.collect()
    gc.freeze()
    # A request's objects then go before any collection can take them for lasting ones.
    gc.set_threshold(50_000)


def migrate() -> None:
    """Bring the database up to date, after a backup. Refuse that of a later version."""
    from tournaments.backups import upgrades  # It imports the models, which need `set_up`.

    upgrades.migrate()
