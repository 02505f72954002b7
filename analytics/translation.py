"""Translates the messages of code that knows no Django. Without a translator they are English."""

from collections.abc import Callable

_translate: Callable[[str], str] = str


def install(translate: Callable[[str], str]) -> None:
    global _translate
    _translate = translate


def _(message: str, /, **values: object) -> str:
    """Translate the message, and fill it in as `str.format` does."""
    return _translate(message).format(**values)
