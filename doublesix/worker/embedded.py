"""The broker of a site without Redis: queues in the worker's own memory."""

from contextlib import suppress
from queue import Empty
from typing import Any

from kombu.transport import memory


class Transport(memory.Transport):  # type: ignore[misc]
    """Kombu's memory transport, joined to the worker's event loop.

    Without that loop, Celery's processes share one pipe, and killing an idle one blocks them all.
    """

    implements = memory.Transport.implements.extend(asynchronous=True)

    def register_with_event_loop(self, connection: Any, loop: Any) -> None:
        loop.call_repeatedly(self.polling_interval, self._deliver_all)

    def _deliver_all(self) -> None:
        with suppress(Empty):
            while True:
                self.cycle.get(self._deliver)
