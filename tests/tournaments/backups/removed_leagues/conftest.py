from collections import namedtuple

import pytest

from tournaments.backups.removed_leagues import removal


@pytest.fixture(autouse=True)
def own_data_folder(settings, tmp_path, monkeypatch):
    """An empty folder, on a disk that has room whatever this machine's has."""
    settings.DATA_FOLDER = tmp_path
    usage = namedtuple("usage", "free")(10**12)
    monkeypatch.setattr(removal.shutil, "disk_usage", lambda path: usage)
