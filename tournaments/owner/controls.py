"""What pages know of `doublesix serve`, and how they ask it to stop or to start again."""

import secrets
import time
from enum import Enum
from typing import NamedTuple

# Seconds. A form is answered with a redirect, so the browser has a last page still to fetch.
_WAIT_FOR_THE_LAST_PAGE = 3.0
_WAIT_FOR_ITS_PICTURES = 0.5


class Wish(Enum):
    STOP = "stop"
    RESTART = "restart"


class Serving(NamedTuple):
    host: str
    port: int
    is_host_fixed: bool = False
    """Whether `--host` or DOUBLESIX_URL chose the host, so that the owner's page cannot."""


class _Asked(NamedTuple):
    wish: Wish
    due_at: float


RUN = secrets.token_hex(8)
"""Tells this process from the one that follows it."""

serving: Serving | None = None
"""This stays None when another program than `doublesix serve` runs Django."""

opened_as: str | None = None
"""The owner whom opening run.py signs in, if the site was started in that way."""

_asked: _Asked | None = None


def ask(wish: Wish) -> None:
    """End this process shortly, if `serve` runs it. Call this last, when the work is stored."""
    global _asked
    if serving and asked() is not Wish.STOP:
        _asked = _Asked(wish, time.monotonic() + _WAIT_FOR_THE_LAST_PAGE)


def asked() -> Wish | None:
    return _asked.wish if _asked else None


def note_last_page() -> None:
    """Say that the browser has the page that it shows while the site is away."""
    global _asked
    if _asked:
        soon = time.monotonic() + _WAIT_FOR_ITS_PICTURES
        _asked = _asked._replace(due_at=min(_asked.due_at, soon))


def is_due() -> bool:
    return _asked is not None and time.monotonic() >= _asked.due_at
