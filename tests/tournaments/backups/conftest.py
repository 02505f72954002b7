"""Fixtures for a site with a data folder of its own, and its owner."""

import pytest
from django.test import Client

from tournaments.accounts import users
from tournaments.backups import child, folder


@pytest.fixture(autouse=True)
def data_folder(settings, tmp_path, monkeypatch):
    settings.DATA_FOLDER = tmp_path / "data"
    settings.DATA_FOLDER.mkdir()
    monkeypatch.setattr(child, "make", folder.make)  # No other process sees a test's database.
    return settings.DATA_FOLDER


@pytest.fixture
def drive(tmp_path):
    (tmp_path / "My Drive").mkdir()
    return tmp_path / "My Drive"


@pytest.fixture
def owner(db):
    client = Client()
    client.force_login(users.ensure_owner())
    return client
