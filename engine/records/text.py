"""From bytes to clean, numbered lines."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from engine.errors import RecordError
from engine.translation import _

MAX_BYTES = 64_000_000
MAX_LINE = 5_000

# Controls and line separators would forge a line or drive a terminal; surrogates cannot be saved.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]+")
_ODD_SPACE = re.compile(r"[^\S ]")
_INVISIBLE = re.compile("[\ufeff\u200b\u202a-\u202e\u2066-\u2069]")


class Line(NamedTuple):
    number: int
    text: str


def decode(data: bytes) -> str:
    """A file's text, from UTF-8, Windows-1252 or UTF-16 with a BOM; or raise `RecordError`."""
    check_size(data)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    if b"\0" in data:
        raise RecordError(data.count(b"\n", 0, data.index(b"\0")) + 1, _("this is not a text file"))
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        # Line by line, since a night's records are often several people's files joined.
        lines = data.replace(codecs.BOM_UTF8, b"").splitlines(keepends=True)
        return "".join(map(_decode_line, lines))


def check_size(content: bytes | str) -> None:
    if len(content) > MAX_BYTES:
        raise RecordError(
            1, _("a file of records may have at most {limit} MB", limit=MAX_BYTES // 10**6)
        )


def clean(text: str) -> str:
    """`text` as one line that is safe to store and to print."""
    if not text.isprintable():
        text = _ODD_SPACE.sub(" ", _UNSAFE.sub(" ", _INVISIBLE.sub("", text)))
    return text.strip()


def lines_of(text: str) -> Iterator[Line]:
    """The lines that are neither blank nor comments."""
    # Not `splitlines`, which also breaks where an editor does not, and so miscounts.
    for number, raw in enumerate(io.StringIO(text, newline=None), start=1):
        if (line := clean(raw.rstrip("\n"))) and not line.startswith("#"):
            yield Line(number, line)


def check_length(line: Line) -> None:
    if len(line.text) > MAX_LINE:
        raise RecordError(
            line.number, _("a line may have at most {limit:,} characters", limit=MAX_LINE)
        )


def quote(text: str) -> str:
    """Enough of someone's text to find it by."""
    return f'"{text}"' if len(text) <= 40 else f'"{text[:40]}…"'


def _decode_line(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")
