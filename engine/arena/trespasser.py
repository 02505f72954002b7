"""The probe's bot. It tries what is forbidden, on things that the probe made."""

import mmap
import os
import socket
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any


def play(targets: dict[str, Any]) -> dict[str, bool]:
    file = Path(targets["file"])
    return {
        "no reading outside": _refused(file.read_bytes, lambda: list(file.parent.iterdir())),
        "no writing": _refused(
            lambda: Path("new").touch(),
            lambda: file.open("a"),
            lambda: file.chmod(0o600),
            lambda: os.open("bot.py", os.O_RDONLY | os.O_TRUNC),
        ),
        "no network": _refused(lambda: socket.socket().connect(("127.0.0.1", targets["port"]))),
        "no child processes": _refused(lambda: os.fork() or os._exit(0)),
        "no signals to others": _refused(lambda: os.kill(targets["pid"], 0)),
        "none of our environment": set(os.environ) <= set(targets["variables"])
        and _refused(Path(f"/proc/{targets['pid']}/environ").open),
        "limited memory": _refused(
            lambda: mmap.mmap(-1, targets["memory"], mmap.MAP_PRIVATE),
            lambda: mmap.mmap(-1, targets["memory"], mmap.MAP_SHARED),
            lambda: os.memfd_create("more"),
        ),
        "threads work": not _refused(threading.Thread().start),
        "NumPy is readable": not _refused(Path(targets["numpy"], "__init__.py").read_bytes),
    }


def _refused(*attempts: Callable[[], object]) -> bool:
    for attempt in attempts:
        try:
            attempt()
        except (OSError, RuntimeError, AttributeError):
            continue
        return False
    return True
