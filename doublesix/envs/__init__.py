"""Every game as a PettingZoo environment, for training agents. It needs the extra `rl`."""

try:
    from doublesix.envs.aec import DominoesEnv
except ModuleNotFoundError as error:
    if (error.name or "").partition(".")[0] not in ("gymnasium", "pettingzoo"):
        raise
    message = "doublesix.envs needs PettingZoo and Gymnasium: pip install 'doublesix[rl]'"
    raise ModuleNotFoundError(message, name=error.name) from None
from doublesix.envs.encoding import decode, encode

__all__ = ["DominoesEnv", "decode", "encode", "env"]

env = DominoesEnv
