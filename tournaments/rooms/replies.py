"""Having the bots reply in a room.

Nothing records that a reply is owed. Whoever next reads a room finds that it is a bot's turn and
asks again, so a restart loses nothing. `search` thinks in other processes, so that it holds up
neither the web server's threads nor anything in the workers' queues.
"""

import logging
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from copy import copy
from multiprocessing import get_context
from threading import Lock

from django.db import close_old_connections

from engine.bots.search.choice import best_move
from tournaments.errors import Gone
from tournaments.models import Room
from tournaments.rooms import bot_processes, positions, stored_rooms

logger = logging.getLogger(__name__)

PROCESSES = 2


class Thinkers:
    """The processes in which `search` thinks. They start when a room first needs them."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(PROCESSES, "replies")
        self._processes: ProcessPoolExecutor | None = None
        self._asked: set[tuple[int, int]] = set()
        self._lock = Lock()

    def __enter__(self) -> None:
        global _thinkers
        _thinkers = self

    def __exit__(self, *error: object) -> None:
        global _thinkers
        self._threads.shutdown(cancel_futures=True)
        if self._processes:
            self._processes.shutdown()
        _thinkers = None

    def prepare(self, room: Room) -> None:
        rules = room.rules
        self._threads.submit(lambda: self._pool().submit(bot_processes.prepare, rules))

    def ask(self, room: Room) -> None:
        with self._lock, suppress(RuntimeError):  # The server is stopping.
            if (room.pk, room.step) not in self._asked:
                self._threads.submit(self._reply, copy(room))
                self._asked.add((room.pk, room.step))

    def _pool(self) -> ProcessPoolExecutor:
        with self._lock:
            self._processes = self._processes or ProcessPoolExecutor(
                PROCESSES, get_context("spawn"), bot_processes.begin
            )
            return self._processes

    def _reply(self, room: Room) -> None:
        asked = room.pk, room.step
        try:
            position = room.rules, room.seed, room.moves, stored_rooms.bots_of(room)
            moves = self._pool().submit(bot_processes.replies, *position).result()
            close_old_connections()
            with suppress(Gone):
                stored_rooms.add_moves(room, moves)
                catch_up(room)
        except BrokenExecutor:
            logger.warning("A process of the rooms' bots ended. Another will be started.")
            self._processes = None
        except Exception:
            logger.exception("The bots of room %d could not reply", room.pk)
        finally:
            with self._lock:
                self._asked.discard(asked)


_thinkers: Thinkers | None = None


def prepare(room: Room) -> None:
    """Start loading the search for a new room's game, before its first turn."""
    if _thinkers and positions.SLOW_BOT in stored_rooms.bots_of(room):
        _thinkers.prepare(room)


def catch_up(room: Room) -> None:
    """Make or ask for the replies that are due. Outside a web server, make them all now."""
    bots = stored_rooms.bots_of(room)
    while not room.is_finished and bots[(match := stored_rooms.match_of(room)).hand.turn]:
        thinkers = _thinkers
        if moves := positions.replies(match, bots, None if thinkers else best_move):
            stored_rooms.add_moves(room, moves)
        elif thinkers:
            thinkers.ask(room)
            return
