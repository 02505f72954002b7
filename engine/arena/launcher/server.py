"""Start, watch and end bots on request, and end them all when the arena exits."""

# ruff: noqa: PTH123, PTH208 (pathlib is slow to load)
import errno
import gc
import os
import select
import signal
import socket
import sys
from contextlib import suppress
from time import monotonic
from typing import Any, NoReturn

from . import library, lockdown, messages, python_host

MAX_THREADS = 128
_WATCH_SECONDS = 0.05
_IDLE_SECONDS = 1.0
_REPORT = 3
"""The descriptor on which a child says why it could not start. No bot's code ever holds it."""


def main() -> None:
    channel = socket.socket(fileno=0)
    memory: dict[int, int] = {}  # The limit of each bot that has not been reaped.
    excess: dict[int, str] = {}
    compile("", "", "exec")  # The first call builds the syntax tree's types, which is slow.
    library.read()
    gc.freeze()  # Otherwise each bot's first collection would copy all our pages.
    asked = watched = monotonic()
    try:
        while memory or monotonic() - asked < _IDLE_SECONDS:
            if select.select([channel], [], [], _WATCH_SECONDS)[0]:
                (verb, subject), pipes = messages.receive(channel)
                if verb == "start":
                    pid, failure = _start(subject, pipes)
                    memory[pid] = subject["memory"]
                    messages.send(channel, (pid, failure))
                else:
                    ending = _end(subject, memory.pop(subject), excess.pop(subject, ""))
                    messages.send(channel, ending)
                asked = monotonic()
            if monotonic() - watched >= _WATCH_SECONDS:
                watched = monotonic()
                for pid, limit in memory.items():
                    if what := _excess(pid, limit):
                        excess[pid] = what
                        _kill(pid)
    except (EOFError, ConnectionError):
        pass
    finally:
        for pid, limit in memory.items():
            _end(pid, limit, "")


def _excess(pid: int, memory: int) -> str:
    """Check what rlimits miss: pages made read-only, page tables, and root's threads."""
    try:
        # The newest thread, since the first shows no memory once it has ended.
        thread = os.listdir(f"/proc/{pid}/task")[-1]
        with open(f"/proc/{pid}/task/{thread}/status", "rb") as file:
            status = {words[0]: words[1] for words in map(bytes.split, file) if len(words) > 1}
    except OSError:
        return ""
    kinds = (b"RssAnon:", b"RssShmem:", b"VmSwap:", b"VmPTE:")
    if 1024 * sum(int(status.get(kind, 0)) for kind in kinds) > memory:
        return "memory"
    return "threads" if int(status.get(b"Threads:", 0)) > MAX_THREADS else ""


def _kill(pid: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(pid, signal.SIGKILL)  # An unconfined bot may have children.
    os.kill(pid, signal.SIGKILL)


def _end(pid: int, memory: int, excess: str) -> tuple[int, float, str]:
    """End a bot and return a `ProcessExit`'s fields. Only this reaps it, so its id is valid."""
    _kill(pid)
    _, status, usage = os.wait4(pid, 0)
    if sys.platform == "linux" and 1024 * usage.ru_maxrss > 0.9 * memory:
        excess = "memory"  # A program that is refused more usually just crashes.
    return os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime, excess


def _start(plan: dict[str, Any], pipes: list[int]) -> tuple[int, str]:
    launcher = os.getpid()
    reader, writer = os.pipe()
    if (pid := os.fork()) == 0:
        _become_bot(plan, [*pipes, writer], launcher)
    for descriptor in (*pipes, writer):
        os.close(descriptor)
    failure = os.read(reader, 4096).decode(errors="replace")
    os.close(reader)
    return pid, failure


def _become_bot(plan: dict[str, Any], pipes: list[int], launcher: int) -> NoReturn:
    try:
        try:
            for number, descriptor in enumerate(pipes):
                os.dup2(descriptor, number)
            os.set_inheritable(_REPORT, False)
            os.closerange(_REPORT + 1, max(pipes) + 1)
            os.setsid()
            os.chdir(plan["folder"])
            if sys.platform == "linux":
                lockdown.die_with(launcher)
            lockdown.limit(plan["cpu_seconds"], plan["memory"])
            if plan["confinement"]:
                lockdown.confine(*plan["confinement"])
            if not plan["python"]:
                _execute()
        except Exception as error:
            os.write(_REPORT, f"ours {error}".encode(errors="replace"))
        else:
            os.close(_REPORT)
            python_host.main(plan["numpy"])
    finally:
        os._exit(1)


def _execute() -> NoReturn:
    for number in (signal.SIGPIPE, signal.SIGXFSZ):  # Python ignores these, and exec keeps that.
        signal.signal(number, signal.SIG_DFL)
    try:
        os.execv("./bot", ["./bot"])
    except OSError as error:
        if error.errno in (errno.EAGAIN, errno.ENFILE, errno.ETXTBSY):  # No file can cause these.
            raise
        os.write(_REPORT, f"bot {error.strerror}".encode())
        os._exit(1)
