"""How a second opening finds the site that is running on the same data folder.

That site holds a lock, which the system frees however it ends, and writes its address beside it.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from filelock import FileLock, Timeout


class Presence:
    def __init__(self) -> None:
        folder = settings.DATA_FOLDER
        self._held = FileLock(folder / "serving.lock")
        self._address = folder / "serving.txt"
        # Under this one, nobody can read half an address, or one that a killed site left.
        self._turn = FileLock(folder / "serving.txt.lock")

    @contextmanager
    def kept(self) -> Iterator[None]:
        """Be the folder's site until the block ends, unless another process is."""
        try:
            self._look()
            yield
        finally:
            self._held.release()

    def find_another(self) -> str | None:
        """Return another process's address, waiting while it starts. None means it is our turn."""
        while not (address := self._look()) and not self._held.is_locked:
            time.sleep(0.2)
        return address

    def announced(self) -> str | None:
        """Return the address of the site that is running, or of one that was killed."""
        with self._turn:
            return self._address.read_text("utf-8") if self._address.exists() else None

    def announce(self, address: str) -> None:
        # With a full disk, the site can still be read.
        with self._turn, suppress(OSError):
            if self._held.is_locked:
                self._address.write_text(address, "utf-8")

    def withdraw(self) -> None:
        with self._turn:
            if self._held.is_locked:
                self._address.unlink(missing_ok=True)

    def _look(self) -> str | None:
        with self._turn:
            with suppress(Timeout):
                if not self._held.is_locked:
                    self._held.acquire(blocking=False)
            self.withdraw()
            return self.announced()
