"""Starting `serve` afresh, in a new process, so that nothing in memory survives.

Linux and macOS replace the process, which keeps its id and its terminal. On Windows `exec` would
return to the prompt and leave the site out of Ctrl-C's reach, so a parent stays and runs each one.
"""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

import psutil

from tournaments.owner import controls

CAN_EXEC = sys.platform != "win32"

_PORT = "DOUBLESIX_RESTARTED_ON"
_PARENT = "DOUBLESIX_PARENT"
_NOTE = "DOUBLESIX_RESTART_NOTE"  # A file, in which a child that wants a successor leaves its port.


def former_port() -> int | None:
    """Return the port that the site had, if this process is a restart."""
    return int(port) if (port := os.environ.get(_PORT)) else None


def needs_a_parent() -> bool:
    return not CAN_EXEC and _PARENT not in os.environ


def be_the_parent() -> int:
    """Run this same command until it wants no successor, and return its last status."""
    signal.signal(signal.SIGINT, lambda *_: None)  # The site gets the same Ctrl-C, and then ends.
    with TemporaryDirectory(prefix="doublesix-") as folder:
        note = Path(folder, "port")
        environment = os.environ | {_PARENT: str(os.getpid()), _NOTE: str(note)}
        while (status := subprocess.call(_command(), env=environment)) == 0 and note.exists():
            environment[_PORT] = note.read_text()
            note.unlink()
    return status


def stop_with_the_parent() -> None:
    """Leave no site behind when its parent is killed."""

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            psutil.Process(int(os.environ[_PARENT])).wait()
        controls.ask(controls.Wish.STOP)

    if _PARENT in os.environ:
        Thread(target=watch, name="parent", daemon=True).start()


def start_again(port: int) -> None:
    """Call this when everything is closed. If it returns, exit with status 0."""
    print("Doublesix is starting again.", flush=True)
    if CAN_EXEC:
        os.execve(sys.executable, _command(), os.environ | {_PORT: str(port)})
    else:
        Path(os.environ[_NOTE]).write_text(str(port))


def _command() -> list[str]:
    return [sys.executable, *sys.orig_argv[1:]]
