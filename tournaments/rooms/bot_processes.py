"""The processes in which `search` chooses its moves for rooms. They load no Django."""

import os
import signal
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from multiprocessing import get_context, parent_process
from multiprocessing.connection import Connection
from threading import Thread
from typing import NamedTuple

from engine.bots import tidy
from engine.bots.search.choice import best_move
from engine.bots.search.trials import distinct_moves, kernel_for
from engine.live import MatchInPlay
from engine.match_rules import Rules
from tournaments.rooms import positions

LOADING_SECONDS = 0.5
"""How long a reply waits for its game's kernel. The first compile takes many times that."""
SECONDS_FOR_A_MOVE = 0.2
"""Of processor time. The usual games need a tenth of this, or less."""
SECONDS_TO_ANSWER = 60


class Position(NamedTuple):
    rules: Rules
    seed: str
    moves: str
    bots: Sequence[str]


class Stopped(Exception):
    """The process has died or hung."""


class BotProcess:
    """The web server's end of one process, for one thread to use."""

    def __init__(self) -> None:
        context = get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=[far_end], daemon=True)
        with far_end:
            self._process.start()

    def load(self, rules: Rules) -> None:
        """Have the process start to load the kernel for these rules."""
        with suppress(OSError):  # The next reply finds that the process has died.
            self._pipe.send(rules)

    def replies(self, position: Position) -> str:
        with suppress(EOFError, OSError):
            self._pipe.send(position)
            if self._pipe.poll(SECONDS_TO_ANSWER):
                return str(self._pipe.recv())
        raise Stopped

    def kill(self) -> None:
        self._process.kill()
        self._process.join()


class _Loader(NamedTuple):
    thread: Thread
    wait_until: float


_loaders: dict[str, _Loader] = {}  # By kernel, of which there are a few, and not by rules.


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_the_server, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            asked = pipe.recv()
            if isinstance(asked, Position):
                pipe.send(_replies(asked))
            else:
                _loader(asked)
    os._exit(0)  # Python cannot shut down cleanly in the middle of a compile.


def _end_with_the_server() -> None:
    if server := parent_process():
        server.join()
        os._exit(0)


def _replies(position: Position) -> str:
    """Choose the bots' next moves. `tidy` stands in until the game's kernel is loaded."""
    rules, seed, moves, bots = position
    if loader := _loader(rules):
        loader.thread.join(max(loader.wait_until - time.monotonic(), 0))
    is_loading = loader and loader.thread.is_alive()
    search = tidy if is_loading else partial(best_move, seconds=SECONDS_FOR_A_MOVE)
    return positions.replies(positions.after(rules, seed, moves), bots, search)


def _loader(rules: Rules) -> _Loader | None:
    kernel = kernel_for(rules)
    if kernel and kernel not in _loaders:
        thread = Thread(target=_search_once, args=[rules], daemon=True)
        thread.start()
        _loaders[kernel] = _Loader(thread, time.monotonic() + LOADING_SECONDS)
    return _loaders.get(kernel)


def _search_once(rules: Rules) -> None:
    match = MatchInPlay(rules, 0)
    while (legal := match.play_forced()) and len(match.hands) < 10:
        view = match.views()[match.hand.turn]
        if len(distinct_moves(view, legal[0])) > 1:
            best_move(view)
            return
        match.play(legal[0])
