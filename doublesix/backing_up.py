"""The backups that `serve` makes by itself."""

from collections.abc import Iterator
from contextlib import contextmanager

from doublesix import housekeeping
from tournaments.backups import automatic, second_folder
from tournaments.backups.removed_leagues import removal


@contextmanager
def backing_up() -> Iterator[None]:
    """Back up what changes during the block, and at its end whatever is left."""
    try:
        with (
            housekeeping.every(automatic.LOOK_EVERY, automatic.Schedule().look),
            # In a thread of its own, so that a drive that hangs does not stop the backups.
            housekeeping.every(automatic.LOOK_EVERY, second_folder.catch_up),
            housekeeping.every(removal.CLEAR_EVERY, removal.clear_expired),
        ):
            yield
    finally:
        automatic.before_stopping()
