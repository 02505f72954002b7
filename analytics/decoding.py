"""Turns the bytes of a file into text."""

import codecs
from collections.abc import Sequence

UNICODE = (
    *("ascii", "utf-8", "utf-8-sig"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)
# The commonest comes first. With more, such as Big5 or cp1250, chardet misreads Spanish names.
LEGACY = ("Windows-1252", "Mac-Roman", "cp850", "Windows-1251", "cp932")


def decode(
    data: bytes, encoding: str | None = None, legacy: Sequence[str] = LEGACY
) -> tuple[str, str]:
    """Return the text without its byte order mark, and the encoding, which is guessed if not given.

    Raises `LookupError` if the data is not text or the encoding is unknown, and `ValueError` if
    the encoding cannot read the data. That is usually a `UnicodeDecodeError`, with a position.
    """
    if encoding:
        _check_is_for_files(encoding)
    else:
        import chardet  # Imported here, so that programs that read no file start sooner.

        encoding = chardet.detect(
            data,
            max_bytes=len(data) + 1,  # The first accent may be on the last line.
            include_encodings=[*UNICODE, *legacy],
            compat_names=False,
        )["encoding"]
    if not encoding:
        raise LookupError("The data is not text.")
    return data.decode(encoding).removeprefix("\ufeff"), encoding


def _check_is_for_files(encoding: str) -> None:
    """Refuse a codec that cannot write a long line in two pieces and read it back.

    Such a codec is for single words, such as a host's name, and may take hours over a file.
    """
    piece = "a" * 100
    try:
        piece.encode(encoding)  # This raises `LookupError` unless the codec is one for text.
        written = b"".join(codecs.iterencode([piece, piece], encoding))
        if written.decode(encoding) == 2 * piece:
            return
    except UnicodeError:
        pass
    raise LookupError(f"{encoding!r} is not an encoding for files")
