"""The games. Each file here whose name does not start with `_` defines one, as `GAME`."""

from importlib import import_module
from pkgutil import iter_modules

from engine.game import Game

_FILES = [file.name for file in iter_modules(__path__) if not file.name.startswith("_")]
_FOUND: list[Game] = [import_module(f"{__name__}.{file}").GAME for file in _FILES]
GAMES = {game.name: game for game in sorted(_FOUND, key=lambda game: game.menu_order)}
