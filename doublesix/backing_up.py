"""The backups that `serve` makes by itself."""

from collections.abc import Iterator
from contextlib import contextmanager

from doublesix import housekeeping
from tournaments.backups import automatic
from tournaments.backups.removed_leagues import removal


@contextmanager
def backing_up() -> Iterator[None]:
    """Back up what changes during the block, and at its end whatever is left."""
    try:
        with (
            housekeeping.every(automatic.LOOK_EVERY, automatic.Schedule().look),
            housekeeping.every(removal.CLEAR_EVERY, removal.clear_expired),
        ):
            yield
    finally:
        automatic.before_stopping()
