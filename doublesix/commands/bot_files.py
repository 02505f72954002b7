"""The bots that a command names: house bots, and files or folders of this machine."""

import os
import sys
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from doublesix.commands import Refused
from engine.arena import ArenaBot, Limits, ProgramBot
from engine.arena.bundles import BundleError, pack_path, unpack
from engine.arena.guards import probe
from engine.bots import HOUSE_BOTS
from engine.records.text import clean


def bots_in_folder(name: str) -> list[str]:
    """List the bots in a folder of bots. For anything else, such as one bot's folder, list none."""
    folder = Path(name)
    if not name or name in HOUSE_BOTS or not folder.is_dir():
        return []
    if (folder / "bot.py").is_file() or (folder / "bot").is_file():
        return []
    found = [
        path
        for path in sorted(folder.iterdir())
        if not path.name.startswith((".", "__"))
        and (path.is_dir() or path.suffix.lower() in (".py", ".zip"))
    ]
    wraps_one_bot = len(found) == 1 and found[0].is_dir()
    # `Path` would drop a leading "./", and a folder called `tidy` would become the house bot.
    return [] if wraps_one_bot else [os.path.join(name, path.name) for path in found]  # noqa: PTH118


def load_bots(
    names: Sequence[str], scratch: Path, optional: Collection[str] = ()
) -> list[ArenaBot]:
    """Load the named bots. One from a file runs from a checked copy, as on the site.

    An `optional` one that is not a bot is left out, with a warning.
    """
    left_out = set()
    limits = Limits.from_environment()
    folders = {name: scratch / str(at) for at, name in enumerate(names) if name not in HOUSE_BOTS}
    for name, folder in folders.items():
        if not (name and Path(name).exists()):
            raise Refused(
                f"unknown bot {name!r}: there is no such file or folder, "
                f"and the house bots are {', '.join(HOUSE_BOTS)}"
            )
        try:
            unpack(pack_path(Path(name), limits), folder)
        except BundleError as error:
            if name not in optional:
                raise Refused(f"{name}: {error}") from None
            print(f"Left out {clean(name)}: {error}", file=sys.stderr)
            left_out.add(name)
    if folders and not probe().hold:
        print(f"Bots run unconfined here, with your rights: {probe().why_not}.", file=sys.stderr)
    return [
        ProgramBot(_title(name, names), folders[name], limits, probe().hold)
        if name in folders
        else HOUSE_BOTS[name]
        for name in names
        if name not in left_out
    ]


def named_apart(bots: Sequence[Any], names: Sequence[str] | None = None) -> list[ArenaBot]:
    """Name the bots, numbering any repeats, since records and standings tell them apart by name."""
    named: dict[str, ArenaBot] = {}
    for bot, wanted in zip(bots, names or [bot.name for bot in bots], strict=True):
        name, number = wanted, 1
        while name in named:
            number += 1
            name = f"{wanted} {number}"
        named[name] = replace(bot, name=name)
    return list(named.values())


def _title(name: str, names: Sequence[str]) -> str:
    """Name a bot after its file or folder, or by its whole path if two names would be equal."""

    def short(name: str) -> str:
        path = Path(os.path.abspath(name))  # noqa: PTH100 (a link keeps its own name)
        return name if name in HOUSE_BOTS else path.name if path.is_dir() else path.stem

    clash = any(other != name and short(other) == short(name) for other in names)
    return clean(name if clash else short(name))
