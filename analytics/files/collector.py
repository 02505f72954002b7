"""Pauses Python's collector of cycles while a file's rows are built."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def paused() -> Iterator[None]:
    """Rows and results hold no cycles, and searching them again and again takes a third of a read.

    Only the caller that paused the collector starts it again, so calls may nest or overlap.
    """
    if was_running := gc.isenabled():
        gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()
