"""The part of Doublesix that a Python bot may import, held in memory.

Its code is read before any bot starts, so a bot needs no right to our folders. They may have the
site's data, its secret key or a `.env` beside them.
"""

# ruff: noqa: PTH118, PTH120 (pathlib is slow to load)
import os
import sys
from collections.abc import Iterator
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, ModuleType

_WHOLE_PACKAGE = "engine"
_FILES = """
    analytics/__init__.py analytics/decoding.py analytics/translation.py
    doublesix/__init__.py doublesix/envs/__init__.py doublesix/envs/encoding.py
    doublesix/library/__init__.py doublesix/library/match.py doublesix/library/moves.py
"""
_NEEDED_NAMES = ("engine", "analytics")
_PATH = "<doublesix>/"
"""Starts the entry in a package's `__path__`, which names no real folder."""


@cache
def read() -> dict[str, CodeType]:
    """Return each module's code, by its file's dotted path, such as `engine.__init__`."""
    root = os.path.normpath(os.path.join(os.path.dirname(__file__), "..", "..", ".."))
    codes = {}
    for file in (*_FILES.split(), *_sources(root, _WHOLE_PACKAGE)):
        name = file.removesuffix(".py").replace("/", ".")
        if code := SourceFileLoader(name, os.path.join(root, *file.split("/"))).get_code(name):
            codes[name] = code
    return codes


def _sources(root: str, package: str) -> Iterator[str]:
    """List the Python files of a package and of the packages in it."""
    with os.scandir(os.path.join(root, package)) as found:
        entries = {entry.name: entry.is_dir() for entry in found}
    if "__init__.py" in entries:
        for name, is_folder in entries.items():
            if is_folder and name.isidentifier() and name != "__pycache__":
                yield from _sources(root, f"{package}/{name}")
            elif name.endswith(".py") and name.removesuffix(".py").isidentifier():
                yield f"{package}/{name}"


def offer() -> None:
    """Let this process import what `read` returned. A bot's own modules are found first."""
    sys.meta_path.append(_Importer(""))
    sys.path_hooks.insert(0, _importer_for)


def _importer_for(path: str) -> "_Importer":
    if not path.startswith(_PATH):
        raise ImportError
    return _Importer(path.removeprefix(_PATH))


class _Importer:
    """Finds and loads the modules of one package, or with no package the top ones."""

    def __init__(self, package: str) -> None:
        self.package = package

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name.rpartition(".")[0] != self.package:
            return None
        spec = ModuleSpec(name, self)  # type: ignore[arg-type]
        if f"{name}.__init__" in read():
            spec.submodule_search_locations = [_PATH + name]
        elif name not in read():
            if self.package.startswith("doublesix"):
                offered = "LiveMatch, GAMES, the errors of a match, envs.encode and envs.decode"
                raise ModuleNotFoundError(f"a bot has no {name}: it has {offered}", name=name)
            return None
        return spec

    def iter_modules(self, prefix: str = "") -> Iterator[tuple[str, bool]]:
        """List the package's modules for `pkgutil`, which is how the games are found."""
        for file in sorted(read()):
            package, _dot, name = file.removesuffix(".__init__").rpartition(".")
            if package == self.package:
                yield prefix + name, file.endswith(".__init__")

    def create_module(self, spec: ModuleSpec) -> None:
        """Leave it to Python."""

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        if name == "doublesix":
            _check_names()
        code = read().get(name) or read()[f"{name}.__init__"]
        module.__file__ = code.co_filename
        exec(code, vars(module))


def _check_names() -> None:
    for name in _NEEDED_NAMES:
        if PathFinder.find_spec(name, sys.path[:1]):
            raise ImportError(f"doublesix needs the name {name}: rename the bot's own {name}")
