"""Installs Doublesix as `run.py` does, then runs `steps.py` there in a console of its own."""

import runpy
import subprocess
import sys

launcher = runpy.run_path("run.py")
launcher["install"]()
steps = [launcher["PYTHON"], "tests/windows/steps.py", sys.executable, *sys.argv[1:]]
streams = {"stdin": subprocess.DEVNULL, "stdout": sys.stdout, "stderr": sys.stderr}
sys.exit(subprocess.call(steps, creationflags=subprocess.CREATE_NO_WINDOW, **streams))
