"""Lines to and from a bot's process, with a deadline and a size cap on each."""

import selectors
import signal
from contextlib import suppress
from time import monotonic
from typing import NamedTuple

from analytics.translation import _
from engine.arena.child import Child, LaunchError, ProcessExit
from engine.arena.limits import MB, Limits
from engine.arena.seats import BotFault

MAX_LINE_BYTES = 1 << 16
MAX_PRINTED_MB = 8
"""Between one answer and the next."""
LOG_BYTES = 16_000
_CHUNK = 1 << 16
_TICK_SECONDS = 0.02
_EXIT_SECONDS = 0.2
_MOST_STRETCH = 5
_Selector = getattr(selectors, "PollSelector", selectors.SelectSelector)


class Printed(NamedTuple):
    end: bytes
    is_cut: bool


def out_of_memory(limits: Limits) -> str:
    return _("ran out of memory: the limit is {memory_mb} MB", memory_mb=limits.memory_mb)


class Conversation:
    """Talks to one bot. Its faults are one line long, and quote nothing that the bot wrote."""

    def __init__(self, child: Child, limits: Limits) -> None:
        self._child = child
        self._limits = limits
        self._selector = _Selector()
        self._selector.register(child.stdout, selectors.EVENT_READ)
        self._selector.register(child.stderr, selectors.EVENT_READ)
        self._unsent = self._unread = b""
        self._printed = 0
        self._waited = 0.0
        self._cpu_to_start: float | None = None
        self._ending: ProcessExit | None = None
        self.cpu_seconds = 0.0
        self.log = b""
        self._logged = 0

    @property
    def time_left(self) -> float:
        if self._cpu_to_start is None:
            return self._limits.cpu_seconds
        return self._limits.cpu_seconds - (self.cpu_seconds - self._cpu_to_start)

    def start(self, line: bytes, *, until_read: bool = False) -> None:
        """Send the first line and wait, on the start-up budget, for it to be answered or read."""
        self.send(line)
        seconds = self._limits.start_seconds
        if not self._wait(seconds, until_read):
            raise BotFault(
                _("ran out of time: it did not start within {seconds:g} s", seconds=seconds)
            )
        self._cpu_to_start, self._waited = self.cpu_seconds, 0.0

    def send(self, line: bytes) -> None:
        self._printed = 0
        self._write(self._unsent + line)

    def receive(self) -> bytes:
        seconds, budget = self._limits.answer_seconds, self._limits.waiting_seconds
        left = budget - self._waited
        if not self._wait(min(seconds, left)):
            raise BotFault(
                _("ran out of time: it did not answer within {seconds:g} s", seconds=seconds)
                if seconds <= left
                else _("ran out of time: its answers took {seconds:g} s in all", seconds=budget)
            )
        line, _newline, rest = self._unread.partition(b"\n")
        self._unread = rest.lstrip()
        return line

    def take_printed(self) -> Printed:
        """Return what the bot has printed since this was last called."""
        if self._ending is None:  # The answer may have been read before the text that led to it.
            self._add_to_log(self._child.stderr.read(_CHUNK) or b"")
        count, self._logged = self._logged, 0
        return Printed(self.log[-count:] if count else b"", is_cut=count > LOG_BYTES)

    def end(self) -> ProcessExit:
        """Kill the process if it is still running, and keep the last text that it printed."""
        if self._ending is None:
            self._ending = ProcessExit(0, self.cpu_seconds)
            try:
                self._ending = self._child.end()
                self.cpu_seconds = max(self.cpu_seconds, self._ending.cpu_seconds)
                self._add_to_log(self._child.stderr.read(_CHUNK) or b"")
            finally:
                for stream in (self._child.stdin, self._child.stdout, self._child.stderr):
                    stream.close()
        return self._ending

    def close(self) -> None:
        with suppress(LaunchError):  # Bots die with their launcher.
            self.end()

    def _wait(self, seconds: float, until_read: bool = False) -> bool:
        """Wait for a whole line. Time that the bot spends waiting for a core does not count."""
        child, started, waited_before = self._child, monotonic(), self._waited
        queued_before = None
        while b"\n" not in self._unread:
            if until_read and not self._unsent and child.has_read():
                break
            asked_at = monotonic()
            self._exchange(_TICK_SECONDS / 10 if until_read else _TICK_SECONDS)
            self.cpu_seconds = max(self.cpu_seconds, child.cpu_seconds())
            if self.time_left < 0:
                raise BotFault(self._out_of_cpu())
            # A tick that ends with the answer is not counted: the delay may have been ours.
            if b"\n" not in self._unread and (waited := asked_at - started) >= _TICK_SECONDS:
                queued = child.queued_seconds()
                queued_before = queued if queued_before is None else queued_before
                waited = max(waited - (queued - queued_before), waited / _MOST_STRETCH)
                self._waited = waited_before + waited
                if waited > seconds:
                    return False
        return True

    def _exchange(self, timeout: float) -> None:
        child = self._child
        for key, _events in self._selector.select(timeout):
            if key.fileobj is child.stdin:
                self._write(self._unsent)
            elif key.fileobj is child.stdout:
                if (data := child.stdout.read(_CHUNK)) == b"":
                    raise BotFault(self._why_it_ended())
                self._printed += len(data or b"")
                self._unread = (self._unread + (data or b"")).lstrip()
            elif (data := child.stderr.read(_CHUNK)) == b"":
                self._selector.unregister(child.stderr)
            else:
                self._add_to_log(data or b"")
        if len(self._unread) > MAX_LINE_BYTES:
            raise BotFault(
                _("flooded its output: an answer has at most {limit:,} bytes", limit=MAX_LINE_BYTES)
            )
        if self._printed > MAX_PRINTED_MB * MB:
            raise BotFault(
                _(
                    "flooded its output: it printed over {limit} MB for one move",
                    limit=MAX_PRINTED_MB,
                )
            )

    def _write(self, data: bytes) -> None:
        stdin, was_waiting = self._child.stdin, bool(self._unsent)
        try:
            self._unsent = data[stdin.write(data) or 0 :]
        except ConnectionError:
            self._unsent = b""  # Reading its output will show why it stopped.
        if self._unsent and not was_waiting:
            self._selector.register(stdin, selectors.EVENT_WRITE)
        elif was_waiting and not self._unsent:
            self._selector.unregister(stdin)

    def _add_to_log(self, printed: bytes) -> None:
        self._printed += len(printed)
        self._logged += len(printed)
        self.log = (self.log + printed)[-LOG_BYTES:]

    def _out_of_cpu(self) -> str:
        return _(
            "ran out of time: it used its {cpu_seconds:g} s of CPU for the match",
            cpu_seconds=self._limits.cpu_seconds,
        )

    def _why_it_ended(self) -> str:
        # A program may close its output a moment before it exits, and its status is worth having.
        self._selector.unregister(self._child.stdout)
        deadline = monotonic() + _EXIT_SECONDS
        while self._child.stderr in self._selector.get_map() and monotonic() < deadline:
            self._exchange(_TICK_SECONDS)
        ending = self.end()
        if ending.excess == "memory":
            return out_of_memory(self._limits)
        if ending.excess == "threads":
            return _("started too many threads")
        if self.time_left < 0:
            return self._out_of_cpu()
        if ending.status >= 0:
            return _("exited with status {status} without answering", status=ending.status)
        if ending.status == -signal.SIGKILL:
            return _("closed its output, or was killed, without answering")
        return _(
            "crashed with signal {signal} ({name})",
            signal=-ending.status,
            name=signal.strsignal(-ending.status),
        )
