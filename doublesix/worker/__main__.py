"""The process that `serve` and `worker` keep alive: a Celery worker without its banner."""

import logging
import os
import sys
import threading
from typing import NoReturn

from doublesix import open_files
from doublesix.worker.ending import exit_with_children


def main(jobs: int) -> None:
    # A thread that reads standard input itself would block the loading of DLLs on Windows.
    lifeline = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    threading.Thread(target=_leave_with_supervisor, args=(lifeline,), daemon=True).start()
    open_files.raise_limit()
    from celery.utils.nodenames import host_format

    from doublesix.celery import app

    app.log.setup(logging.WARNING)
    name = host_format(f"doublesix{os.getpid()}@%h")
    app.WorkController(
        hostname=name, concurrency=jobs, without_gossip=True, without_mingle=True
    ).start()


def _leave_with_supervisor(lifeline: int) -> NoReturn:
    """Exit when the supervisor's pipe closes, which it does even if the supervisor is killed."""
    os.read(lifeline, 1)
    exit_with_children(0)


if __name__ == "__main__":
    main(int(sys.argv[1]))
