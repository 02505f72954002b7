"""The settings are compared as a whole, so these tests do not know their names in the code."""

import os
import runpy
from pathlib import Path
from unittest import mock

import pytest
from platformdirs import user_data_path

import doublesix.settings

HTTPS = {"DOUBLESIX_URL": "https://dominoes.example.org"}
EMAIL = HTTPS | {"EMAIL_URL": "smtp+tls://user:password@mail.example.org:587"}

# The variable, its default, its other values, and the settings that it needs beside it.
VARIABLES = [
    ("DATABASE_URL", "", ["postgres://user:password@db.example.org/name"], {}),
    ("REDIS_URL", "", ["redis://redis.example.org:6379/0"], {}),
    ("EMAIL_URL", "", [EMAIL["EMAIL_URL"]], HTTPS),
    ("DOUBLESIX_URL", "", ["http://dominoes.example.org", HTTPS["DOUBLESIX_URL"]], {}),
    ("DOUBLESIX_PROXIES", "0", ["1"], {}),
    ("DOUBLESIX_PROXIES", "1", ["0", "2"], HTTPS),
    ("DOUBLESIX_SECRET_KEY", "", ["sample"], {}),
    ("DOUBLESIX_EMAIL_FROM", "doublesix@dominoes.example.org", ["club@example.org"], EMAIL),
    ("DOUBLESIX_SIGN_UP", "open", ["closed"], {}),
    ("DOUBLESIX_LEAGUES", "organisers", ["anyone", "owner"], {}),
    ("DOUBLESIX_LOG", "warning", ["info"], {}),
    ("DOUBLESIX_BOTS", "anyone", ["organisers", "owner"], {}),
    ("DOUBLESIX_UNCONFINED_BOTS", "no", ["yes"], {}),
    ("DOUBLESIX_ROOMS", "on", ["off"], {}),
    ("DOUBLESIX_QUOTA_ROOMS", "2000", ["1"], {}),
    ("DOUBLESIX_QUOTA_UPLOADS", "50", ["1"], {}),
    ("DOUBLESIX_QUOTA_BOTS", "20", ["1"], {}),
    ("DOUBLESIX_QUOTA_QUEUED", "20", ["1"], {}),
    ("DOUBLESIX_QUOTA_MB", "500", ["1"], {}),
    ("DOUBLESIX_BOT_CPU_SECONDS", "10", ["0.5"], {}),
    ("DOUBLESIX_BOT_START_SECONDS", "5", ["0.5"], {}),
    ("DOUBLESIX_BOT_ANSWER_SECONDS", "10", ["0.5"], {}),
    ("DOUBLESIX_BOT_MEMORY_MB", "512", ["256"], {}),
    ("DOUBLESIX_BOT_UPLOAD_MB", "50", ["1", "10"], {}),
]


@pytest.fixture
def load(tmp_path):
    """Reads the settings with only the given variables set, and a home of the test's own."""

    def run(variables):
        with mock.patch.dict(os.environ, {"HOME": str(tmp_path)} | variables, clear=True):
            names = runpy.run_path(doublesix.settings.__file__)
        return {name: value for name, value in names.items() if name.isupper()}

    return run


@pytest.mark.parametrize(("name", "default", "others", "beside"), VARIABLES)
def test_a_variable_keeps_its_default_and_its_values(load, name, default, others, beside):
    unset = load(beside)
    assert load(beside | {name: default}) == unset
    for value in others:
        assert load(beside | {name: value}) != unset


def test_the_database_and_the_secret_key_stay_where_they_were(load, tmp_path):
    with mock.patch.dict(os.environ, {"HOME": str(tmp_path)}, clear=True):
        usual = user_data_path("doublesix", appauthor=False)
    chosen = tmp_path / "chosen"
    for variables, folder in (({}, usual), ({"DOUBLESIX_DATA": str(chosen)}, chosen)):
        settings = load(variables)
        assert Path(settings["DATABASES"]["default"]["NAME"]) == folder / "doublesix.sqlite3"
        assert settings["SECRET_KEY"] == (folder / "secret-key").read_text()


def test_compose_publishes_where_it_did():
    compose = Path(__file__).parents[2] / "compose.yaml"
    assert "${DOUBLESIX_PUBLISH:-127.0.0.1:8000}" in compose.read_text()
