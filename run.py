"""Install Doublesix into .venv if need be, and run the site with a sample league.

Arguments go to `doublesix serve`. This needs nothing but Python, on Windows, macOS or Linux.
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent
VENV = CHECKOUT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
INSTALLED = VENV / ".run"


def install() -> None:
    changed = max(
        (CHECKOUT / name).stat().st_mtime for name in ("pyproject.toml", "constraints.txt")
    )
    if PYTHON.exists() and INSTALLED.exists() and INSTALLED.stat().st_mtime >= changed:
        return
    print("Installing Doublesix into .venv; this takes a few minutes, once.", flush=True)
    if not PYTHON.with_stem("pip").exists() or not PYTHON.exists():
        subprocess.run([sys.executable, "-m", "venv", "--clear", str(VENV)], check=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "-c", "constraints.txt", "-e", "."], cwd=CHECKOUT, check=True)
    # Windows' Python before 3.13 can misread an accent in the path that pip wrote here.
    for link in VENV.glob("Lib/site-packages/*doublesix.pth"):
        link.write_text("../../..\n")
    INSTALLED.touch()


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Doublesix needs Python 3.11 or later. Run this file with a newer one.")
    try:
        install()
    except subprocess.CalledProcessError:
        sys.exit("Doublesix could not be installed: see above. The first run needs the internet.")
    except KeyboardInterrupt:
        return 130
    serve = [str(PYTHON), "-m", "doublesix", "serve", "--demo", *sys.argv[1:]]
    if sys.platform != "win32":
        os.execv(PYTHON, serve)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The site gets the same Ctrl-C, and then ends.
    return subprocess.call(serve)


if __name__ == "__main__":
    sys.exit(main())
