"""The fitted networks of the plain kernel, one for each kind of table."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from engine.bots.search.kernel.search import Array
from engine.match_rules import Rules

_loaded: dict[str, Array] = {}


def kind_of(rules: Rules) -> str:
    if rules.draws:
        return "draw"
    if not rules.teams:
        return "block"
    return "partners" if rules.set == 6 else "cuban"


def path_of(kind: str) -> Path:
    return Path(__file__).with_name("weights") / f"{kind}.npy"


def network_for(rules: Rules) -> Array:
    """Return an array of one network."""
    if (kind := kind_of(rules)) not in _loaded:
        _loaded[kind] = np.load(path_of(kind))
    return _loaded[kind]


@contextmanager
def replaced(kind: str, networks: Array) -> Iterator[Array]:
    """Have the search play with a network that is still being fitted."""
    _loaded[kind] = networks
    try:
        yield networks
    finally:
        del _loaded[kind]
