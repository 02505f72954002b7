"""Opening a link that holds a secret in this machine's browser, if it has a screen."""

import os
import re
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.utils.html import format_html

_TEXT_BROWSER = re.compile(r"\b(lynx|w3m|e?links2?|www-browser)\b(?<!-www-browser)")
_PAGE = (
    '<!doctype html><meta charset="utf-8"><meta http-equiv="refresh" content="0; url={0}">'
    '<title>Doublesix</title><a href="{0}">Doublesix</a>'
)


def has_a_screen() -> bool:
    if os.environ.get("SSH_CONNECTION"):
        return False
    is_named = bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
    return is_named or sys.platform in ("win32", "darwin")


def show(link: str) -> None:
    """Start the browser and return at once. Nothing happens if there is none."""
    if not has_a_screen():
        return
    chosen = os.environ.get("BROWSER", "").split(os.pathsep)
    browsers = os.pathsep.join(each for each in chosen if not _TEXT_BROWSER.search(each))
    # Without TERM, Python offers no text browser. In its own session, Ctrl-C spares the browser.
    environment = os.environ | {"TERM": "", "BROWSER": browsers}
    with suppress(OSError):
        # The link goes through a pipe, since other users can read a command's arguments.
        opener = subprocess.Popen(
            [sys.executable, "-I", "-c", "import webbrowser; webbrowser.open_new_tab(input())"],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=environment,
            start_new_session=True,
        )
        assert opener.stdin
        with opener.stdin:
            # Windows hides arguments from other users, and macOS's own browser is given none.
            is_hidden = sys.platform == "win32" or (sys.platform == "darwin" and not browsers)
            opener.stdin.write((link if is_hidden else _private_page(link)).encode())


def tidy() -> None:
    with suppress(OSError):
        _page_path().unlink()


def _private_page(link: str) -> str:
    """Write a page that leads to the link and that only this user can read. Return its address."""
    path = _page_path()
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=path.parent, delete=False) as file:
        file.write(format_html(_PAGE, link))
    return Path(file.name).replace(path).as_uri()


def _page_path() -> Path:
    # Ubuntu's browsers are snaps, which cannot read a hidden folder such as ~/.local.
    folder = Path.home() if Path("/snap/bin").is_dir() else settings.DATA_FOLDER
    return folder / "doublesix-sign-in.html"
