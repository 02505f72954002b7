"""How long a thread that computes may keep the interpreter while another waits for it.

With Python's usual 5 ms, each query of a result, and each answer of the event loop, would wait that
long behind costly work. But handing over often makes many short requests, such as the moves of
hundreds of rooms, take nearly twice the processor time.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

_SHORT, _LONG = 0.0001, 0.005  # Seconds.

_wanted_by = 0


@contextmanager
def often() -> Iterator[None]:
    """Hand over often until this block and all others like it end. Use it in the event loop."""
    global _wanted_by
    _wanted_by += 1
    sys.setswitchinterval(_SHORT)
    try:
        yield
    finally:
        _wanted_by -= 1
        if not _wanted_by:
            sys.setswitchinterval(_LONG)
