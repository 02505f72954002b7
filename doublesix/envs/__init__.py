"""Every game as a PettingZoo environment, for training agents.

The environment needs the extra `rl`, so it is imported when it is first used. `encode` and `decode`
need only NumPy, and work inside a bot.
"""

from typing import TYPE_CHECKING

from doublesix.envs.encoding import decode, encode

if TYPE_CHECKING:
    from doublesix.envs.aec import DominoesEnv

    env = DominoesEnv

__all__ = ["DominoesEnv", "decode", "encode", "env"]


def _load(name: str) -> object:
    if name not in ("DominoesEnv", "env"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    try:
        from doublesix.envs.aec import DominoesEnv
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in ("gymnasium", "pettingzoo"):
            raise
        message = "doublesix.envs.env needs PettingZoo and Gymnasium: pip install 'doublesix[rl]'"
        raise ModuleNotFoundError(message, name=error.name) from None
    return DominoesEnv


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:  # A type checker that saw this would accept any misspelt name.
    __getattr__ = _load
