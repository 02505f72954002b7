"""What a bot finds around it: its environment, and the files that it may read."""

import os
import shutil
import sys
import sysconfig
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from tempfile import gettempdir

ARENA = Path(__file__).resolve().parent
_CHECKOUT = ARENA.parents[1]
"""Or, once installed from a wheel, all of site-packages."""
_STDLIB = Path(sysconfig.get_path("stdlib")).resolve()
_SYSTEM = """
    /bin /lib /lib64 /usr/bin /usr/lib /usr/lib64 /usr/libexec /usr/local/bin /usr/local/lib
    /usr/share/lua /usr/share/nodejs /usr/share/perl /usr/share/perl5 /usr/share/zoneinfo
    /etc/ld.so.cache /dev/random /dev/urandom
"""


@cache
def numpy_folder() -> Path:
    spec = find_spec("numpy")
    if not (spec and spec.origin):
        raise OSError("NumPy is not installed")
    return Path(spec.origin).resolve().parent


def environment() -> dict[str, str]:
    """Return all the environment variables that a bot gets."""
    folders = [str(Path(program).parent) for program in _interpreters()]
    return {
        "PATH": os.pathsep.join([*folders, "/usr/local/bin", "/usr/bin", "/bin"]),
        "LC_ALL": "C.UTF-8",
        "PYTHONUTF8": "1",
        "PYTHONHASHSEED": "0",  # So that a set has the same order in every run.
        "PYTHONNOUSERSITE": "1",
        "OPENBLAS_NUM_THREADS": "1",
        "OMP_NUM_THREADS": "1",
        "MKL_NUM_THREADS": "1",
        "OPENSSL_CONF": os.devnull,  # Node stops if it cannot read this file.
    }


def python_command(code: str) -> list[str]:
    """Make a command that runs `code` in a bare Python with `launcher`, `exit` and `quit`."""
    prelude = f"import site, sys; site.setquit(); sys.path[0] = {str(ARENA)!r}"
    return [sys.executable, "-S", "-c", f"{prelude}; {code}"]


def access(folder: Path) -> tuple[list[str], list[str]]:
    """List what the bot in `folder` may read, and the other folders that it may only list."""
    from platformdirs import user_data_path  # A bot imports this module, and has no such package.

    data = Path(os.environ.get("DOUBLESIX_DATA") or user_data_path("doublesix", False))
    private = {
        "the data folder": data.expanduser().resolve(),
        "Doublesix itself": _CHECKOUT,
        "other bots' folders": Path(gettempdir()).resolve(),
    }
    for what, path in private.items():
        if path.is_relative_to(folder):
            raise OSError(f"a bot's folder may not contain {what}")
    readable, listable = _system_paths(frozenset({*private.values(), folder.parent}))
    return [*readable, str(folder)], listable


def without_our_paths(text: str, folder: Path) -> str:
    """Shorten the paths in a bot's traceback or log to what its author would know them by."""
    names = {folder: ".", numpy_folder(): "numpy", _CHECKOUT: "<doublesix>"}
    for path in (_STDLIB, sysconfig.get_path("stdlib"), sys.prefix, sys.base_prefix):
        names[Path(path)] = "<python>"
    text = text.replace(f"{folder}{os.sep}", "")
    for place in sorted(names, key=lambda place: -len(place.parts)):
        if len(place.parts) > 2:  # "/usr" and "/app" tell nothing, and may be part of other text.
            text = text.replace(str(place), names[place])
    return text


@cache
def _interpreters() -> list[str]:
    return [program for program in (sys.executable, shutil.which("node")) if program]


@lru_cache(maxsize=16)
def _system_paths(private: frozenset[Path]) -> tuple[list[str], list[str]]:
    numpy = numpy_folder()
    python = [_STDLIB, Path(sys.base_prefix, "lib"), Path(sys.prefix, "pyvenv.cfg")]
    system = map(Path, [*_SYSTEM.split(), *_interpreters()])
    wanted = [*system, *python, numpy, numpy.with_name("numpy.libs")]
    roots = {path.resolve() for path in wanted if os.access(path, os.F_OK)}
    readable = {str(part) for root in roots for part in _public_parts(root, private)}
    # Python lists a folder to import from it, and these two may hold Doublesix.
    secret = private - {_CHECKOUT}
    listable = [
        str(path)
        for path in (_STDLIB, numpy.parent)
        if not any(each.is_relative_to(path) for each in secret)
    ]
    return sorted(readable), listable


def _public_parts(path: Path, private: frozenset[Path]) -> Iterator[Path]:
    """Yield `path` or, if it contains anything private, its largest parts that do not."""
    if not any(each.is_relative_to(path) for each in private):
        yield path
    elif path not in private:
        for child in path.iterdir():
            if not child.is_symlink():
                yield from _public_parts(child, private)
