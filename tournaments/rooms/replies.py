"""Having the bots reply in a room.

Nothing records that a reply is owed. After a restart, whoever next reads a room finds that it is a
bot's turn and asks again. `search` thinks in other processes, so that it holds up neither the web
server's threads nor anything in the workers' queues.
"""

import logging
import time
from contextlib import suppress
from copy import copy
from threading import Condition, Thread

from django.db import Error, close_old_connections, connection

from engine.bots import tidy
from engine.bots.search.choice import best_move
from engine.bots.search.trials import kernel_for
from engine.match_rules import Rules
from tournaments.errors import Gone
from tournaments.models import Room
from tournaments.rooms import positions, stored_rooms
from tournaments.rooms.bot_processes import BotProcess, Position, Stopped
from tournaments.rooms.turns import Place, Turns, place_of

logger = logging.getLogger(__name__)

PROCESSES = 2
TRIES = 3
"""After this many processes have ended over one reply, `tidy` makes it."""
_PAUSE_AFTER_A_FAILURE = 1.0


class Thinkers:
    """The processes in which `search` thinks, and the rooms that wait for them."""

    def __init__(self) -> None:
        self._changed = Condition()
        self._waiting: dict[Place, Room] = {}
        self._steps_in_hand: dict[Place, int] = {}
        self._kernels: dict[str, Rules] = {}  # Those that rooms need, with rules that use each.
        self._turns = Turns()
        self._is_stopping = False
        self._thinkers = [_Thinker() for _ in range(PROCESSES)]
        self._threads = [
            Thread(target=self._work, args=[each], name="replies", daemon=True)
            for each in self._thinkers
        ]

    def __enter__(self) -> None:
        global _thinkers
        _thinkers = self
        for thread in self._threads:
            thread.start()

    def __exit__(self, *error: object) -> None:
        global _thinkers
        with self._changed:
            self._is_stopping = True
            self._changed.notify_all()
        for thread in self._threads:
            thread.join(timeout=5)
        _thinkers = None

    def prepare(self, rules: Rules) -> None:
        with self._changed:
            self._kernels.setdefault(kernel_for(rules), rules)
            self._changed.notify_all()

    def ask(self, room: Room) -> None:
        place = place_of(room)
        with self._changed:
            known = self._waiting.get(place)
            if room.step > (known.step if known else self._steps_in_hand.get(place, -1)):
                self._waiting[place] = copy(room)
                self._changed.notify_all()

    def _work(self, thinker: "_Thinker") -> None:
        while True:
            with self._changed:
                self._changed.wait_for(
                    lambda: self._is_stopping or self._free() or self._kernels != thinker.kernels
                )
                if self._is_stopping:
                    break
                kernels, room = dict(self._kernels), self._take()
            thinker.load(kernels)
            if room:
                self._take_a_turn(thinker, room)
        thinker.stop()
        connection.close()

    def _free(self) -> list[Place]:
        return [place for place in self._waiting if place not in self._steps_in_hand]

    def _take(self) -> Room | None:
        if not (free := self._free()):
            return None
        place = self._turns.choose(free)
        self._steps_in_hand[place] = self._waiting[place].step
        return self._waiting.pop(place)

    def _take_a_turn(self, thinker: "_Thinker", room: Room) -> None:
        place, started, must_ask_again = place_of(room), time.monotonic(), False
        try:
            step, moves = room.step, thinker.replies(room)
            close_old_connections()
            with suppress(Gone):
                _store(room, moves)
                must_ask_again = bool(moves) and room.is_in_play and room.step == step
                catch_up(room)
        except Error as error:
            logger.warning("The reply in room %d could not be stored: %s", room.pk, error)
            must_ask_again = True
            time.sleep(_PAUSE_AFTER_A_FAILURE)
        except Exception:
            logger.exception("The bots of room %d could not reply", room.pk)
        with self._changed:
            self._turns.charge(place, time.monotonic() - started)
            del self._steps_in_hand[place]
            if must_ask_again:
                self._waiting.setdefault(place, room)
            self._changed.notify_all()


class _Thinker:
    """One process, which starts when a room first needs it, and is replaced if it ends."""

    def __init__(self) -> None:
        self.kernels: dict[str, Rules] = {}
        self._process: BotProcess | None = None

    def load(self, kernels: dict[str, Rules]) -> None:
        with suppress(OSError):  # If no process can be started, the next reply says so.
            for name in kernels.keys() - self.kernels.keys():
                self._started().load(kernels[name])
        self.kernels = kernels

    def replies(self, room: Room) -> str:
        bots = stored_rooms.bots_of(room)
        for _ in range(TRIES):
            try:
                return self._started().replies(Position(room.rules, room.seed, room.moves, bots))
            except (Stopped, OSError):
                logger.warning("A process of the rooms' bots ended. Another will be started.")
                self.stop()
        return positions.replies(stored_rooms.match_of(room), bots, tidy)

    def stop(self) -> None:
        if self._process:
            self._process.kill()
        self._process = None

    def _started(self) -> BotProcess:
        self._process = self._process or BotProcess()
        return self._process


_thinkers: Thinkers | None = None


def _store(room: Room, moves: str) -> None:
    """Store a reply for as long as it still fits, as it does when only a name has changed."""
    asked = room.step, room.stand_ins
    while moves and room.is_in_play and (room.step, room.stand_ins) == asked:
        stored_rooms.add_moves(room, moves)


def prepare(room: Room) -> None:
    """Start loading the search for a new room's game, before its first turn."""
    if _thinkers and positions.SLOW_BOT in stored_rooms.bots_of(room):
        _thinkers.prepare(room.rules)


def catch_up(room: Room) -> None:
    """Make or ask for the replies that are due. Outside a web server, make them all now."""
    while room.is_in_play and any(bots := stored_rooms.bots_of(room)):
        match, thinkers = stored_rooms.match_of(room), _thinkers
        if not bots[match.hand.turn]:
            return
        if moves := positions.replies(match, bots, None if thinkers else best_move):
            stored_rooms.add_moves(room, moves)
        elif thinkers:
            thinkers.ask(room)
            return
