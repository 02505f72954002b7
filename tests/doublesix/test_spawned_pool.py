"""The worker as macOS and Windows run it: with processes that are spawned and not forked."""

from contextlib import suppress

import psutil
import pytest

from tests.programs import wait_for

pytestmark = pytest.mark.thorough

# Python runs this in each of the site's processes. Windows also lacks Celery's event loop.
PRETEND = """
import sys
if "doublesix.worker" in sys.orig_argv:
    from doublesix.celery import app
    app.IS_WINDOWS = {}
    from django.conf import settings
    settings.CELERY_WORKER_POOL_START_METHOD = "spawn"
"""


@pytest.mark.parametrize("is_windows", [False, True], ids=["macOS", "Windows"])
def test_work_goes_on_after_the_idle_processes_are_killed(new_site, tmp_path, is_windows):
    (tmp_path / "sitecustomize.py").write_text(PRETEND.format(is_windows))
    site = new_site()
    site.env["PYTHONPATH"] = f"{tmp_path}:{site.env.get('PYTHONPATH', '')}"
    site.serve().have_a_record_refereed()
    assert site.log == ""
    family = psutil.Process(site.server.pid).children(recursive=True)
    pool = [each for each in family if "--billiard-fork" in each.cmdline()]
    assert len(pool) == 5
    for process in pool:
        with suppress(psutil.NoSuchProcess):  # The worker has noticed, and ended it.
            process.kill()
    wait_for(lambda: "exited with" in site.log)
    plan = {"name": "Bots", "format": "round-robin", "game": "block", "bots": ["tidy", "heavy"]}
    pk = site.api("POST", "/leagues/club/tournaments", plan)["id"]
    site.api("POST", f"/tournaments/{pk}/rounds")
    site.finished(pk)
