"""Turns the bytes of a file into text."""

import codecs
from typing import NamedTuple

_UNICODE = (
    *("ascii", "utf-8", "utf-8-sig"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)
# With more candidates, such as Big5 or cp1250, chardet misreads ordinary Spanish names.
_LEGACY = ("cp1252", "mac-roman", "cp850", "cp1251", "cp932")


class Decoded(NamedTuple):
    text: str
    encoding: str

    @property
    def is_legacy(self) -> bool:
        """Say whether the encoding is an old one, for which a guess can be wrong."""
        return self.encoding not in _UNICODE


def decode(data: bytes, encoding: str | None = None, legacy: tuple[str, ...] = _LEGACY) -> Decoded:
    """Return the text without its byte order mark.

    Unless the encoding is given, it is guessed among the Unicode ones and those in `legacy`.
    Raises `ValueError` if the data is not text or the encoding is unknown. If the encoding cannot
    read some byte, the error is a `UnicodeDecodeError`, which has the position.
    """
    if not encoding:
        import chardet  # Imported here, so that programs that read no file start sooner.

        encoding = chardet.detect(
            data,
            max_bytes=len(data) + 1,  # The first accent may be on the last line.
            include_encodings=_UNICODE + legacy,
            compat_names=False,
        )["encoding"]
    if not encoding:
        raise ValueError("The data is not text.")
    try:
        # These two are for host names, and would take hours on a large file.
        if codecs.lookup(encoding).name in ("idna", "punycode"):
            raise LookupError(f"{encoding!r} is not a text encoding")
        return Decoded(data.decode(encoding).removeprefix("\ufeff"), encoding)
    except LookupError as error:
        raise ValueError(str(error)) from None
