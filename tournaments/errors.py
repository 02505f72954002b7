"""Why a feature refused a request. The message is for the person who asked."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refusal(Exception):
    status: int


class Invalid(Refusal):
    """The input is wrong, whatever the state of things."""

    status = 422


class Conflict(Refusal):
    """The input is fine, but not in this state."""

    status = 409


class Gone(Refusal):
    """A link no longer works: it was used, closed or revoked."""

    status = 404


class TooLarge(Refusal):
    status = 413


class OverQuota(Refusal):
    status = 429


def in_words(error: OSError) -> str:
    """Say what the system refused, and of which file, without the error's number."""
    cause = error.strerror or str(error)
    return f"{error.filename}: {cause}" if error.filename else cause


@contextmanager
def os_errors_refused() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Conflict(in_words(error)) from error
