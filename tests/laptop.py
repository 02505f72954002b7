"""A secretary's laptop: a site whose network is another loopback address, and a mock browser."""

import os
import sys
from pathlib import Path

from tests.programs import wait_for

PHONES = "127.0.0.2"
_LAUNCHER = """
import sys
from doublesix import cli, site
site.set_up()
from doublesix.server import listening, restarts
from tournaments.web import addresses
addresses._adapters = lambda: {{{phones!r}: "en0"}}
addresses._on_the_default_route = lambda: {phones!r}
restarts.CAN_EXEC = {can_exec}
listening.USUAL_PORT = {usual_port}
sys.exit(cli.main())
"""


def set_up(site, *, can_exec=True, usual_port=0):
    """Without `can_exec`, the site restarts as it does on Windows."""
    launcher = _LAUNCHER.format(phones=PHONES, can_exec=can_exec, usual_port=usual_port)
    site.launcher = ("-c", launcher)
    site.skip_migrating()
    return site


class MockBrowser:
    """Notes what it is asked to open. It is all that the site can find on its path."""

    def __init__(self, site, name="browser"):
        folder = site.folder / "bin"
        folder.mkdir()
        self.noted = folder / "noted"
        self.noted.touch()
        self.program = folder / name
        self.program.write_text(f"#!/bin/sh\necho \"$1\" >> '{self.noted}'\n")
        self.program.chmod(0o755)
        path = os.pathsep.join([str(folder), str(Path(sys.executable).parent)])
        site.env |= {"PATH": path, "BROWSER": name, "DISPLAY": ":mock", "SSH_CONNECTION": ""}
        site.env["HOME"] = str(site.folder)

    def opened(self, count=1):
        wait_for(lambda: len(self.noted.read_text().split()) >= count)
        return self.noted.read_text().split()
