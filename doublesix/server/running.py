"""Starts Uvicorn, and does the server's regular work beside it."""

import asyncio
import logging
import socket
from functools import partial
from typing import Any
from wsgiref.types import WSGIApplication

import uvicorn

from doublesix import open_files
from doublesix.server import changes, connections, event_loops
from doublesix.server.application import Application
from tournaments.owner import controls

logger = logging.getLogger(__name__)

_FILES_OF_OUR_OWN = 100  # The database's, and those of the other processes' pipes.
_SECONDS_TO_FINISH = 5


class Server:
    def __init__(self, django: WSGIApplication, host: str) -> None:
        files = open_files.raise_limit()
        # asyncio accepts up to `backlog` connections at a time, some turns before we can cut any.
        backlog = files // 9
        self._connections = connections.Connections(files - 3 * backlog - _FILES_OF_OUR_OWN)
        self._application = Application(django, host)
        protocol: Any = partial(connections.Connection, self._connections)
        config = uvicorn.Config(
            self._application,
            http=protocol,
            ws="none",
            lifespan="off",
            interface="asgi3",
            backlog=backlog,
            timeout_keep_alive=connections.PATIENCE,
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
            proxy_headers=False,  # It trusts proxies by their address, and our setting counts them.
            server_header=False,
            access_log=False,
            log_config=None,
        )
        self._uvicorn = uvicorn.Server(config)

    def run(self, listener: socket.socket) -> None:
        """Serve until a page asks for the end, or until Ctrl-C, which raises KeyboardInterrupt."""

        async def serve() -> None:
            beside = [self._watch_for_changes(), self._tidy()]
            tasks = [asyncio.create_task(each) for each in beside]
            await self._uvicorn.serve([listener])
            for task in tasks:
                task.cancel()

        with asyncio.Runner(loop_factory=event_loops.new_loop) as runner:
            runner.run(serve())

    async def _watch_for_changes(self) -> None:
        while True:
            await asyncio.sleep(self._application.changes.tick)
            if controls.is_due():
                self._uvicorn.should_exit = True
            if self._uvicorn.should_exit:  # Streams never end by themselves.
                self._connections.cut_the_idle(changes.TICK)
            try:
                await self._application.changes.look()
            except Exception:
                logger.exception("Open pages could not be told of changes")

    async def _tidy(self) -> None:
        while True:
            self._connections.cut_the_idle(connections.PATIENCE)
            for lane in self._application.lanes.values():
                lane.turns.tidy()
            await asyncio.sleep(1)
