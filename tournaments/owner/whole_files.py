"""Writing a file so that a crash leaves either the old one or all of the new one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO


@contextmanager
def writing(path: Path) -> Iterator[IO[bytes]]:
    """Yield a file that takes the path's place at the end. One caller at a time may write it."""
    unfinished = unfinished_copy(path)
    try:
        with unfinished.open("w+b") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def unfinished_copy(path: Path) -> Path:
    """Return the file that a kill may leave behind."""
    return path.with_name(f".{path.name}.part")
