"""Dominoes from Python: step a match, play bots, and make standings and ratings.

This package also holds the site's wiring: settings, URLs, Celery and the command line. So each
name below is imported when it is first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from analytics.files import ResultsFileError
    from doublesix.library.duels import DuelResult, play
    from doublesix.library.files import read_records, read_results
    from doublesix.library.match import GAMES, LiveMatch
    from doublesix.library.rankings import Ratings, Standings, ratings, standings
    from engine.errors import DominoError, IllegalMoveError, MoveError, RecordError, RulesError

__all__ = [
    "GAMES",
    "DominoError",
    "DuelResult",
    "IllegalMoveError",
    "LiveMatch",
    "MoveError",
    "Ratings",
    "RecordError",
    "ResultsFileError",
    "RulesError",
    "Standings",
    "play",
    "ratings",
    "read_records",
    "read_results",
    "standings",
]

_MODULES = {
    "analytics.files": "ResultsFileError",
    "doublesix.library.duels": "DuelResult play",
    "doublesix.library.files": "read_records read_results",
    "doublesix.library.match": "GAMES LiveMatch",
    "doublesix.library.rankings": "Ratings Standings ratings standings",
    "engine.errors": "DominoError IllegalMoveError MoveError RecordError RulesError",
}


def _load(name: str) -> object:
    if name == "envs":
        return import_module("doublesix.envs")
    for module, names in _MODULES.items():
        if name in names.split():
            return getattr(import_module(module), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:  # A type checker that saw this would accept any misspelt name.
    __getattr__ = _load
