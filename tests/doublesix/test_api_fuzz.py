import subprocess
import sys
from pathlib import Path

import pytest

from tests.tournaments.club import names

pytestmark = [pytest.mark.thorough, pytest.mark.longest]


# Random values go to PostgreSQL alone, which refuses more of them than SQLite does.
@pytest.mark.parametrize(
    ("database", "phases"), [("sqlite", "coverage"), ("postgresql", "coverage,fuzzing")]
)
def test_schemathesis_gets_no_server_error(postgres, new_site, tmp_path, database, phases):
    url = postgres.new_database() if database == "postgresql" else ""
    site = new_site(DATABASE_URL=url).serve("--workers", "0")
    site.start_tournament(format="swiss", entrants=names(5))
    # Most made-up paths name nothing, so these send every body to something real.
    config = tmp_path / "schemathesis.toml"
    config.write_text('[parameters]\n"path.slug" = "club"\n"path.id" = 1\n')
    command = [
        *(Path(sys.executable).with_name("schemathesis"), "--config-file", config, "run"),
        *(f"{site.url}/api/v1/openapi.json", "--header", f"Authorization: Bearer {site.token()}"),
        *("--checks", "not_a_server_error", "--phases", phases),
        *("--max-examples", "15", "--seed", "66", "--suppress-health-check", "all"),
    ]
    env = site.env | {"NO_PROXY": "127.0.0.1"}
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-8000:] + site.log[-8000:]
    assert site.api("GET", "/leagues")["count"] > 1
