"""What Celery's pool needs on Windows."""

import os
import sys
from typing import Any

from billiard import spawn
from celery import bootsteps
from celery.worker import state

from doublesix.worker.ending import exit_with_children


class WindowsPool(bootsteps.StartStopStep):  # type: ignore[misc]
    requires = ("celery.worker.components:Pool",)

    def include_if(self, worker: Any) -> bool:
        return bool(worker.app.IS_WINDOWS)

    def create(self, worker: Any) -> None:
        # A virtual environment's python.exe starts the real one, and would keep the pool's pipes
        # from it. The standard library's `multiprocessing` goes round it in the same way.
        real = getattr(sys, "_base_executable", sys.executable)
        if sys.platform == "win32" and real != sys.executable:
            spawn.set_executable(real)
            os.environ["__PYVENV_LAUNCHER__"] = sys.executable

    def start(self, worker: Any) -> None:
        worker.pool._pool.on_process_down = _exit_unless_it_was_working


def _exit_unless_it_was_working(process: Any) -> None:
    """End the worker, for its supervisor to start another, when an idle process has died.

    Without Celery's event loop the idle ones share a pipe, and this one may have held its lock.
    """
    requests = (reference() for reference in state.active_requests.data.copy())
    if not any(request and request.worker_pid == process.pid for request in requests):
        exit_with_children(1)
