import shutil

import pytest


@pytest.fixture(autouse=True)
def free_bytes(monkeypatch, tmp_path):
    """Sets how much of the disk is free. There is plenty, whatever this machine has."""
    usage = shutil.disk_usage(tmp_path)

    def set_to(free):
        monkeypatch.setattr(shutil, "disk_usage", lambda path: usage._replace(free=free))

    set_to(10**12)
    return set_to
