"""Whether bots can be confined on this machine, found out by trying."""

import json
import os
import socket
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.arena import runtime
from engine.arena.limits import MB, Limits
from engine.arena.program import ProgramBot, ProgramPlayer
from engine.arena.seats import BotFault


@dataclass(frozen=True)
class Guards:
    why_not: str
    """One line that says why bots cannot be confined, or empty if they can."""
    checks: list[tuple[str, bool]]

    @property
    def hold(self) -> bool:
        return not self.why_not


@cache
def probe() -> Guards:
    try:
        if sys.platform != "linux":
            raise OSError("confinement needs Linux")
        checks = trespass(confined=True)
    except (OSError, BotFault) as error:
        cause = getattr(error, "strerror", None) or str(error).partition("\n")[0]
        why_not = f"a trial bot {cause}" if isinstance(error, BotFault) else cause
        return Guards(why_not, [("a confined bot starts", False)])
    failed = ", ".join(name for name, held in checks if not held)
    return Guards(failed and f"these checks failed: {failed}", checks)


def trespass(*, confined: bool) -> list[tuple[str, bool]]:
    """Have a bot try each guard, against a file, a listener and a process that are our own."""
    limits = Limits()
    with (
        TemporaryDirectory(prefix="doublesix-probe-") as scratch,
        socket.create_server(("127.0.0.1", 0)) as listener,
    ):
        folder, file = Path(scratch, "bot"), Path(scratch, "outside")
        folder.mkdir()
        file.write_text("not for bots")
        (folder / "bot.py").write_bytes((runtime.ARENA / "trespasser.py").read_bytes())
        targets = {
            "file": str(file),
            "port": listener.getsockname()[1],
            "pid": os.getpid(),
            "variables": list(runtime.environment()),
            "memory": 2 * limits.memory_mb * MB,
            "numpy": str(runtime.numpy_folder()),
        }
        player = ProgramPlayer(ProgramBot("probe", folder, limits, confined), random_seed=0)
        try:
            return list(json.loads(player.ask(json.dumps(targets))).items())
        finally:
            player.close()
