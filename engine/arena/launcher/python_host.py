"""Speak the line protocol for the `bot.py` of the current folder.

The first line in is the random seed, and the first line out is `READY`. A line out that starts
with `FAILED` is the last. The bot shares this process, so the arena trusts none of them.
"""

# ruff: noqa: PTH109, PTH118, PTH123 (pathlib is slow to load)
import json
import os
import random
import sys
import traceback
from collections.abc import Callable, Mapping
from contextlib import suppress
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec, spec_from_file_location
from typing import Any, BinaryIO

from . import library

READY = b"ready"
FAILED = b"\0"
NO_PLAY = "no play"


def main(numpy: str) -> None:
    views, answers = open(os.dup(0), "rb"), open(os.dup(1), "wb", 0)  # noqa: SIM115
    # Whatever the bot reads or prints, even from C, stays off the protocol's pipes.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
    spare = bytes(4 << 20)  # Room to report running out of memory.
    try:
        random.seed(int(views.readline()))
        if callable(play := _load(numpy)):
            _answer(play, views, answers)
        else:
            answers.write(FAILED + json.dumps([NO_PLAY, ""]).encode() + b"\n")
    except BaseException as error:
        del spare
        _flush()
        answers.write(FAILED + json.dumps(_describe(error)).encode() + b"\n")


class _NumpyFinder:
    """Offers NumPy without the packages that are installed beside it."""

    def __init__(self, folder: str) -> None:
        self.folder = folder

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name != "numpy":
            return None
        return spec_from_file_location(name, os.path.join(self.folder, "__init__.py"))


def _load(numpy: str) -> object:
    for name in [name for name in sys.modules if name.partition(".")[0] == __package__]:
        del sys.modules[name]  # The bot may have a module of the same name.
    sys.path[0] = os.getcwd()
    sys.argv = ["bot.py"]
    sys.dont_write_bytecode = True
    sys.meta_path.append(_NumpyFinder(numpy))
    library.offer()
    spec = spec_from_file_location("bot", os.path.join(os.getcwd(), "bot.py"))
    assert spec
    assert spec.loader
    bot = sys.modules["bot"] = module_from_spec(spec)
    spec.loader.exec_module(bot)
    return getattr(bot, "play", None)


def _answer(play: Callable[[Any], object], views: BinaryIO, answers: BinaryIO) -> None:
    decode = json.JSONDecoder().raw_decode
    encode = json.JSONEncoder(separators=(",", ":"), default=_plain).encode
    answers.write(READY + b"\n")
    for line in views:
        move = play(decode(line.decode())[0])
        try:
            text = encode(move)
        except (TypeError, ValueError, RecursionError):
            # The view is read again, since the bot may have changed its copy.
            equal = (each for each in json.loads(line)["legal"] if each == move)
            text = encode(next(equal, None) or f"{move!r:.500}")
        _flush()
        answers.write(text.encode() + b"\n")


def _plain(value: Any) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):  # NumPy's numbers and arrays.
        return value.tolist()
    raise TypeError


def _flush() -> None:
    with suppress(AttributeError, OSError, ValueError):  # The bot may have closed or replaced them.
        sys.stdout.flush()
        sys.stderr.flush()


def _describe(error: BaseException) -> tuple[str, str]:
    """Return the error's nearest built-in type, and its traceback without our frames."""
    kind = next(kind for kind in type(error).__mro__ if kind.__module__ == "builtins")
    report = traceback.TracebackException.from_exception(error, limit=-30)
    report.stack[:] = [
        frame
        for frame in report.stack
        if frame.filename not in (__file__, library.__file__)
        and not frame.filename.startswith("<frozen importlib")
    ]
    text = "".join(report.format())
    return kind.__name__, text if len(text) <= 5000 else f"{text[:2500]}\n…\n{text[-2500:]}"
