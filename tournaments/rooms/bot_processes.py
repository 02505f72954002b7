"""What runs in the processes where `search` chooses its moves for rooms."""

import atexit
import os
import signal
import time
from collections.abc import Sequence
from functools import lru_cache
from multiprocessing import parent_process
from threading import Thread

from engine.bots import tidy
from engine.bots.search.choice import best_move
from engine.bots.search.trials import distinct_moves
from engine.live import MatchInPlay
from engine.match_rules import Rules
from tournaments.rooms import positions

LOADING_SECONDS = 0.5
"""How long a reply waits for its game's kernel. The first compile takes many times that."""


def begin() -> None:
    """Make this process end with the web server, however that ends."""

    def follow() -> None:
        if server := parent_process():
            server.join()
            os._exit(0)

    atexit.register(os._exit, 0)  # Python cannot shut down cleanly in the middle of a compile.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=follow, daemon=True).start()


def prepare(rules: Rules) -> None:
    _loader(rules)


def replies(rules: Rules, seed: str, moves: str, bots: Sequence[str]) -> str:
    """Choose the bots' next moves. `tidy` stands in until the game's kernel is loaded."""
    loader, deadline = _loader(rules)
    loader.join(max(deadline - time.monotonic(), 0))
    search = tidy if loader.is_alive() else best_move
    return positions.replies(positions.after(rules, seed, moves), bots, search)


@lru_cache(maxsize=1000)
def _loader(rules: Rules) -> tuple[Thread, float]:
    thread = Thread(target=_search_once, args=[rules], daemon=True)
    thread.start()
    return thread, time.monotonic() + LOADING_SECONDS


def _search_once(rules: Rules) -> None:
    match = MatchInPlay(rules, 0)
    while (legal := match.play_forced()) and len(match.hands) < 10:
        view = match.views()[match.hand.turn]
        if len(distinct_moves(view, legal[0])) > 1:
            best_move(view)
            return
        match.play(legal[0])
