"""A temporary folder that other processes work in."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkdtemp


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Give a new folder, and remove as much of it afterwards as can be removed.

    After Ctrl-C a process may still be ending, and Windows will not remove a folder in use. Python
    3.11's `TemporaryDirectory` then raises `RecursionError`, even if told to ignore errors.
    """
    folder = mkdtemp(prefix="doublesix-")
    try:
        yield Path(folder)
    finally:
        shutil.rmtree(folder, ignore_errors=True)
