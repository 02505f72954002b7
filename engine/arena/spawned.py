"""A Python bot's process on Windows, which can neither fork nor wait on a pipe."""

import os
import socket
import subprocess
import threading
from contextlib import suppress
from io import RawIOBase
from pathlib import Path
from typing import Any

import psutil

from engine.arena import runtime
from engine.arena.child import LaunchError, ProcessExit

# With no launcher to end it, the bot has a thread that waits for the arena to exit.
_WATCH = """
import _winapi, os, threading
def watch(arena=_winapi.OpenProcess(_winapi.SYNCHRONIZE, False, {pid})):
    _winapi.WaitForSingleObject(arena, _winapi.INFINITE)
    os._exit(1)
threading.Thread(target=watch, daemon=True).start()
"""


def cpu_seconds_of(pid: int) -> float:
    """Add up a process and its children: a virtual environment's python.exe starts another."""
    try:
        process = psutil.Process(pid)
        return float(sum(sum(each.cpu_times()[:2]) for each in (process, *process.children())))
    except psutil.Error:
        return 0.0


class SpawnedChild:
    def __init__(self, folder: Path, python: bool, confined: bool) -> None:
        if confined or not python:
            raise LaunchError("only unconfined Python bots run on this system")
        code = f"from launcher.python_host import main; main({str(runtime.numpy_folder())!r})"
        environment = runtime.environment()
        if os.name == "nt":
            code = f"exec({_WATCH.format(pid=os.getpid())!r}); {code}"
            environment["SYSTEMROOT"] = os.environ["SYSTEMROOT"]
        self._process = subprocess.Popen(
            runtime.python_command(code),
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=folder,
            env=environment,
        )
        self.stdin = _relayed(self._process.stdin)
        self.stdout = _relayed(self._process.stdout)
        self.stderr = _relayed(self._process.stderr)

    def cpu_seconds(self) -> float:
        return cpu_seconds_of(self._process.pid)

    def queued_seconds(self) -> float:
        return 0.0

    def has_read(self) -> bool:
        return True

    def end(self) -> ProcessExit:
        used = self.cpu_seconds()
        with suppress(psutil.Error):
            for child in psutil.Process(self._process.pid).children(recursive=True):
                child.kill()
        self._process.kill()
        return ProcessExit(self._process.wait(), used)


def _relayed(pipe: Any) -> RawIOBase:
    """Return a socket that a thread copies to or from `pipe`. A socket can be waited on."""
    ours, theirs = socket.socketpair()
    ours.setblocking(False)

    def relay() -> None:
        with suppress(OSError), pipe, theirs:
            read, write = (
                (theirs.recv, pipe.write) if pipe.writable() else (pipe.read, theirs.sendall)
            )
            while data := read(1 << 16):
                write(data)

    threading.Thread(target=relay, daemon=True).start()
    with ours:  # The stream keeps it open.
        return ours.makefile("rwb", 0)
