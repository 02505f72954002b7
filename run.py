#!/usr/bin/python3
"""Install Doublesix into .venv if need be, run the site, and open it in a browser.

Arguments go to `doublesix serve`, such as --no-browser. This needs nothing but Python, on Windows,
macOS or Linux. The first line avoids `env`, which can lead Windows to its Store's stand-in.
"""

import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent
VENV = CHECKOUT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
INSTALLED = VENV / ".run"  # It names the folder that was installed, unless make wrote it.
RECIPE = [CHECKOUT / "pyproject.toml", CHECKOUT / "constraints.txt"]
CTRL_C = 130


def is_installed() -> bool:
    if not (PYTHON.exists() and INSTALLED.exists()):
        return False
    is_current = all(INSTALLED.stat().st_mtime >= each.stat().st_mtime for each in RECIPE)
    return is_current and INSTALLED.read_bytes() in (b"", bytes(CHECKOUT))


def install() -> None:
    if is_installed():
        return
    # SQLite has the standard library's only lock that works on every system.
    with closing(sqlite3.connect(CHECKOUT / ".install.lock", timeout=1)) as lock:
        if not take(lock):
            print("Another window is installing Doublesix. Waiting for it.", flush=True)
            while not take(lock):
                pass
        if not is_installed():
            install_alone()


def take(lock: sqlite3.Connection) -> bool:
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
    return lock.in_transaction


def install_alone() -> None:
    print("Installing Doublesix. This takes a few minutes, once. Leave this window open.")
    print("\nStep 1 of 3: making a place for it, in .venv", flush=True)
    if not PYTHON.with_stem("pip").exists() or not PYTHON.exists():
        subprocess.run([sys.executable, "-m", "venv", "--clear", str(VENV)], check=True)
    print("\nStep 2 of 3: downloading and installing what it needs", flush=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check"]
    subprocess.run([*pip, "-c", "constraints.txt", "-e", "."], cwd=CHECKOUT, check=True)
    # Windows' Python before 3.13 can misread an accent in the path that pip wrote here.
    for link in VENV.glob("Lib/site-packages/*doublesix.pth"):
        link.write_text("../../..\n")
    INSTALLED.write_bytes(bytes(CHECKOUT))
    print("\nStep 3 of 3: setting up the site", flush=True)


def window_may_close() -> bool:
    """Say whether the window may have been made for this program, as by a double click."""
    if not (sys.stdin and sys.stdin.isatty()):
        return False
    return sys.platform == "win32" or os.getsid(0) == os.getpid()


def serve() -> int:
    print("Starting Doublesix. Leave this window open while you use the site.", flush=True)
    # -P keeps the current folder's modules from standing in for ours.
    command = [str(PYTHON), "-P", "-m", "doublesix", "serve", "--demo", "--open", *sys.argv[1:]]
    if sys.platform != "win32" and not window_may_close():
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # The site gets the same Ctrl-C, and then ends.
    return subprocess.call(command)


def refuse(reason: str) -> int:
    print(f"\n{reason}", file=sys.stderr)
    return 1


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        return refuse("Doublesix needs Python 3.11 or later. Run this file with a newer one.")
    if not all(each.exists() for each in RECIPE):
        return refuse(
            "run.py needs the rest of its folder. If that is a zip, extract it all first."
        )
    try:
        install()
        return serve()
    except subprocess.CalledProcessError:
        return refuse(
            "Doublesix could not be installed: see above. The first run needs the internet."
        )
    except (OSError, sqlite3.Error) as error:
        return refuse(f"Doublesix could not use its folder, {CHECKOUT}: {error}")
    except KeyboardInterrupt:
        return CTRL_C


if __name__ == "__main__":
    status = main()
    if status not in (0, CTRL_C) and window_may_close():
        signal.signal(signal.SIGINT, signal.default_int_handler)
        with suppress(EOFError, KeyboardInterrupt):
            input("Press Enter to close this window.")
    sys.exit(status)
