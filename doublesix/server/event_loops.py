"""The event loop for each system."""

import asyncio
import sys
from typing import Any

if sys.platform == "win32":

    class _PatientProactor(asyncio.IocpProactor):
        """Goes on accepting after a client has reset. asyncio would close the listener for good."""

        def accept(self, listener: Any) -> Any:
            accept_one = super().accept

            async def until_one_is_accepted() -> Any:
                while True:
                    try:
                        return await accept_one(listener)
                    except OSError:
                        if listener.fileno() == -1:
                            raise
                        await asyncio.sleep(0)

            return asyncio.ensure_future(until_one_is_accepted())

    def _log_unless_a_reset(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        if not isinstance(context.get("exception"), OSError):
            loop.default_exception_handler(context)

    def new_loop() -> asyncio.AbstractEventLoop:
        loop = asyncio.ProactorEventLoop(_PatientProactor())
        loop.set_exception_handler(_log_unless_a_reset)
        return loop

else:
    import uvloop

    def new_loop() -> asyncio.AbstractEventLoop:
        """Return uvloop, which waits less than asyncio's own for its turn among the threads."""
        return uvloop.new_event_loop()
