"""The limit on open files, which macOS sets to 256 for a new process."""

import sys
from contextlib import suppress

WANTED = 10_240  # The most that every macOS allows.


def raise_limit() -> int:
    """Raise the limit for this process and its children, and return how many it may count on."""
    if sys.platform == "win32":
        return WANTED
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = WANTED if hard == resource.RLIM_INFINITY else min(WANTED, hard)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return wanted
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
        return wanted
    return soft
