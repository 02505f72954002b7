"""A bot's process on Linux and macOS: a fork of the launcher, which spares it Python's start-up."""

import atexit
import fcntl
import os
import socket
import subprocess
import sys
import termios
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from io import FileIO, RawIOBase
from math import ceil
from pathlib import Path
from typing import Any

from analytics.translation import _
from engine.arena import call_filter, runtime
from engine.arena.child import LaunchError, ProcessExit
from engine.arena.launcher import messages
from engine.arena.limits import MB, Limits
from engine.arena.seats import BotFault

_TIMEOUT_SECONDS = 60


class _Launcher:
    """The launcher's process. It ends its bots and itself whenever our socket closes."""

    def __init__(self) -> None:
        self.channel, theirs = socket.socketpair()
        self.channel.settimeout(_TIMEOUT_SECONDS)
        self.lock = threading.Lock()
        with theirs:
            self.process = subprocess.Popen(
                runtime.python_command("from launcher.server import main; main()"),
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                cwd="/",
                env=runtime.environment(),
                start_new_session=True,
            )
        # It also exits when idle, and must not stay as a zombie.
        self.reaper = threading.Thread(target=self.process.wait, daemon=True)
        self.reaper.start()

    def ask(self, verb: str, subject: object, pipes: Sequence[int] = ()) -> Any:
        with self.lock:
            try:
                messages.send(self.channel, (verb, subject), pipes)
                return messages.receive(self.channel)[0]
            except (OSError, EOFError) as error:
                self.close()
                raise LaunchError(f"the bots' launcher has stopped ({error})") from error
            except BaseException:
                self.close()  # Interrupted: its next answer would be to the wrong question.
                raise

    def close(self) -> None:
        self.channel.close()
        self.reaper.join(timeout=2)


_launcher: _Launcher | None = None


def _start(plan: dict[str, Any], pipes: Sequence[int]) -> tuple[_Launcher, tuple[int, str]]:
    global _launcher
    if launcher := _launcher:
        with suppress(LaunchError):  # It exits when it has been idle.
            return launcher, launcher.ask("start", plan, pipes)
    launcher = _launcher = _Launcher()
    return launcher, launcher.ask("start", plan, pipes)


def _forget_launcher() -> None:
    """Drop the parent's launcher in a forked process, which must start its own."""
    global _launcher
    if _launcher:
        _launcher.channel.close()
        _launcher.process.returncode = 0  # Not this process's child to wait for.
    _launcher = None


@atexit.register
def _close_launcher() -> None:
    if _launcher:
        _launcher.close()


os.register_at_fork(after_in_child=_forget_launcher)


class ForkedChild:
    def __init__(self, folder: Path, python: bool, limits: Limits, confined: bool) -> None:
        if not python and os.statvfs(folder).f_flag & getattr(os, "ST_NOEXEC", 0):
            raise LaunchError("bots are unpacked on a file system that is mounted noexec")
        plan = {
            "folder": str(folder),
            "python": python,
            "numpy": str(runtime.numpy_folder()),
            # A last resort, for a bot that computes while nobody waits for it.
            "cpu_seconds": ceil(limits.cpu_seconds + limits.start_seconds) + 1,
            "memory": limits.memory_mb * MB,
            "confinement": confined and (*runtime.access(folder), call_filter.compiled()),
        }
        their_in, our_in = os.pipe()
        our_out, their_out = os.pipe()
        our_err, their_err = os.pipe()
        self.stdin: RawIOBase = FileIO(our_in, "w")
        self.stdout: RawIOBase = FileIO(our_out)
        self.stderr: RawIOBase = FileIO(our_err)
        theirs = (their_in, their_out, their_err)
        try:
            self._launcher, (self._pid, failure) = _start(plan, theirs)
            if failure:
                self.end()
                blame, _space, cause = failure.partition(" ")
                if blame == "ours":
                    raise LaunchError(cause)
                raise BotFault(
                    _(
                        "could not be started\n\n{cause}. The file named bot must be a program "
                        "built for this system, or a script whose #! line names an installed "
                        "interpreter.",
                        cause=cause,
                    )
                )
        except BaseException:
            for stream in (self.stdin, self.stdout, self.stderr):
                stream.close()
            raise
        finally:
            for descriptor in theirs:
                os.close(descriptor)
        for descriptor in (our_in, our_out, our_err):
            os.set_blocking(descriptor, False)

    def cpu_seconds(self) -> float:
        if sys.platform == "linux":
            try:
                return time.clock_gettime(~self._pid << 3 | 2)  # As clock_getcpuclockid has it.
            except OSError as error:
                raise LaunchError("the bots' launcher has stopped") from error
        from engine.arena.spawned import cpu_seconds_of

        return cpu_seconds_of(self._pid)

    def queued_seconds(self) -> float:
        try:
            return int(Path(f"/proc/{self._pid}/schedstat").read_text().split()[1]) / 1e9
        except OSError:
            return 0.0

    def has_read(self) -> bool:
        return not any(fcntl.ioctl(self.stdin, termios.FIONREAD, bytes(4)))

    def end(self) -> ProcessExit:
        return ProcessExit(*self._launcher.ask("end", self._pid))
