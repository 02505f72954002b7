"""The bots that a command names: house bots, and files or folders of this machine."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from doublesix.commands import Refused
from engine.arena import ArenaBot, Limits, ProgramBot
from engine.arena.bundles import BundleError, pack_path, unpack
from engine.arena.guards import probe
from engine.bots import HOUSE_BOTS
from engine.records.text import clean


def load_bots(names: Sequence[str], scratch: Path) -> list[ArenaBot]:
    """Load the named bots. One from a file runs from a checked copy, as on the site."""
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
            raise Refused(f"{name}: {error}") from None
    if folders and not probe().hold:
        print(f"Bots run unconfined here, with your rights: {probe().why_not}.", file=sys.stderr)
    return [
        ProgramBot(_title(name, names), folders[name], limits, probe().hold)
        if name in folders
        else HOUSE_BOTS[name]
        for name in names
    ]


def _title(name: str, names: Sequence[str]) -> str:
    """Name a bot after its file or folder, or by its whole path if two names would be equal."""

    def short(name: str) -> str:
        path = Path(os.path.abspath(name))  # noqa: PTH100 (a link keeps its own name)
        return name if name in HOUSE_BOTS else path.name if path.is_dir() else path.stem

    clash = any(other != name and short(other) == short(name) for other in names)
    return clean(name if clash else short(name))
