"""This package's messages are in English, unless a program installs a translator."""

from collections.abc import Callable

_translate: Callable[[str], str] = str


def install(translate: Callable[[str], str]) -> None:
    global _translate
    _translate = translate


def _(message: str, /, **values: object) -> str:
    """Translate the message, and fill it in with `str.format`."""
    return _translate(message).format(**values)
