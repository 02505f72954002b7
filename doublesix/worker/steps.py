"""The bootsteps, which any worker of the app runs, however it was started."""

import gc
import os
import socket
from typing import Any

from celery import bootsteps
from celery.concurrency.prefork import TaskPool
from celery.worker.control import inspect_command
from django.db import connection

from doublesix import site
from doublesix.worker.dispatcher import Dispatcher
from tournaments.errors import Refusal
from tournaments.jobs import workers
from tournaments.models import Job

# A league or an account uses one at most, so that its long import or refit holds up no other's.
RESERVED_PROCESSES = 2


class Dispatching(bootsteps.StartStopStep):  # type: ignore[misc]
    """Shares the pool's processes between the queues, and starts the dispatcher.

    `--concurrency` is for the last of the worker's queues, which is normally the bots'.
    Each of the others gets processes of its own on top of that.
    """

    requires = ("celery.worker.components:Pool",)

    def __init__(self, worker: Any, **options: Any) -> None:
        if not issubclass(worker.pool_cls, TaskPool):
            raise SystemExit("A Doublesix worker needs Celery's default pool, prefork.")
        *reserved, last = (name for name in Job.Queue.values if name in _chosen_queues(worker))
        slots = dict.fromkeys(reserved, RESERVED_PROCESSES) | {last: worker.concurrency}
        worker.min_concurrency += RESERVED_PROCESSES * len(reserved)
        worker.app.amqp.queues.select([last])
        worker.reserved_queues = reserved
        worker.dispatcher = Dispatcher(worker.app, f"{os.getpid()}@{socket.gethostname()}", slots)
        # On Linux the pool's processes are forked next, and inherit all this.
        try:
            site.migrate()
        except Refusal as refusal:
            raise SystemExit(str(refusal)) from refusal
        connection.close()
        workers.why_no_uploads_here()
        gc.freeze()  # Matches make much garbage, and each full collection would walk all we loaded.

    def start(self, worker: Any) -> None:
        worker.dispatcher.start()


class ReservedQueues(bootsteps.StartStopStep):  # type: ignore[misc]
    """Reads each reserved queue on a channel of its own, which busy bots cannot fill."""

    requires = ("celery.worker.consumer.tasks:Tasks",)

    def start(self, consumer: Any) -> None:
        readers = [
            consumer.app.amqp.TaskConsumer(
                consumer.connection.channel(),
                [consumer.app.amqp.queues[name]],
                on_message=consumer.create_task_handler(),
                prefetch_count=RESERVED_PROCESSES,
            )
            for name in consumer.controller.reserved_queues
        ]
        for reader in readers:
            reader.consume()
        # Kombu crashes when it gives messages back to a Redis that has gone. We send them again.
        for reader in (consumer.task_consumer, *readers):
            reader.channel.do_restore = False
        _watch_processes_afresh(consumer.pool)
        consumer.controller.dispatcher.is_consuming = True

    def stop(self, consumer: Any) -> None:
        consumer.controller.dispatcher.is_consuming = False


@inspect_command()  # type: ignore[untyped-decorator]
def active_queues(state: Any) -> list[dict[str, Any]]:
    """List the task queues a worker is consuming from, the reserved ones too."""
    names = state.consumer.controller.dispatcher.slots
    return [state.app.amqp.queues[name].as_dict(recurse=True) for name in names]


def _watch_processes_afresh(pool: Any) -> None:
    """Clear a mark that Celery 5.7 can leave on a new process when several others die at once.

    With it, the worker would crash on reconnecting to the broker.
    """
    for process in pool._pool._pool:
        if getattr(process, "_sentinel_poll", 0) is None:
            del process._sentinel_poll


def _chosen_queues(worker: Any) -> set[str]:
    chosen = set(worker.app.amqp.queues.consume_from)
    if unknown := chosen - set(Job.Queue.values):
        known = ", ".join(Job.Queue.values)
        raise SystemExit(f"There is no queue called {min(unknown)}. The queues are {known}.")
    return chosen
