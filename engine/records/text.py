"""Turning a file's bytes into clean, numbered lines."""

import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from analytics import decoding
from analytics.translation import _
from engine.errors import RecordError

MAX_BYTES = 64_000_000
MAX_LINE = 5_000

# Controls and line separators could fake a line or control a terminal; surrogates cannot be saved.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]+")
_ODD_SPACE = re.compile(r"[^\S ]")
_INVISIBLE = re.compile("[\ufeff\u200b\u202a-\u202e\u2066-\u2069]")


class RecordLine(NamedTuple):
    number: int
    text: str


def decode(data: bytes, encoding: str | None = None) -> str:
    """Return a file's text, or raise `RecordError`. The encoding is guessed unless it is given."""
    check_size(data)
    try:
        # A record has too few words to tell old encodings apart: "José" would become "JosÚ".
        text, _used = decoding.decode(data, encoding, decoding.LEGACY[:1])
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise RecordError(line, _("this line is in another encoding, or is damaged")) from None
    except (LookupError, ValueError) as error:
        raise RecordError(1, str(error) if encoding else _("this is not a text file")) from None
    return text


def check_size(content: bytes | str) -> None:
    if len(content) > MAX_BYTES:
        raise RecordError(
            1, _("a file of records may have at most {limit} MB", limit=MAX_BYTES // 10**6)
        )


def clean(text: str) -> str:
    """Return `text` as one line that is safe to store and to print."""
    if not text.isprintable():
        text = _ODD_SPACE.sub(" ", _UNSAFE.sub(" ", _INVISIBLE.sub("", text)))
    return text.strip()


def lines_of(text: str) -> Iterator[RecordLine]:
    """Yield the lines that are neither blank nor comments."""
    # Not `splitlines`, which also breaks where an editor does not, and so miscounts.
    for number, raw in enumerate(io.StringIO(text, newline=None), start=1):
        if (line := clean(raw.rstrip("\n"))) and not line.startswith("#"):
            yield RecordLine(number, line)


def check_length(line: RecordLine) -> None:
    if len(line.text) > MAX_LINE:
        raise RecordError(
            line.number, _("a line may have at most {limit:,} characters", limit=MAX_LINE)
        )


def quote(text: str) -> str:
    """Quote the start of someone's text, so that they can find it."""
    return f'"{text}"' if len(text) <= 40 else f'"{text[:40]}…"'
