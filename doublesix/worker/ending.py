"""Ending a worker at once."""

import logging
import os
from contextlib import suppress
from typing import NoReturn

import psutil


def exit_with_children(status: int) -> NoReturn:
    """Kill the worker's processes and exit.

    That is safe at any moment: a job is stored whole or not at all, and its lease runs out.
    """
    logging.disable()  # Celery would report each process that we kill.
    try:
        for child in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                child.kill()
    finally:
        os._exit(status)
