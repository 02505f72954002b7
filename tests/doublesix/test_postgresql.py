import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = [pytest.mark.thorough, pytest.mark.longest]

TESTS = Path(__file__).parents[1] / "tournaments"
PARTS = 4  # So that several processes share the work.


@pytest.mark.parametrize("part", range(PARTS))
def test_the_service_tests_pass_on_postgresql_too(postgres, part):
    files = sorted(each for each in TESTS.rglob("test_*.py") if each.parent.name != "formats")
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    options = ["-q", "--tb=short", "-p", "no:cacheprovider", "-m", "not slow or postgresql"]
    done = subprocess.run(
        [sys.executable, "-m", "pytest", *options, *files[part::PARTS]],
        env=env | {"TEST_DATABASE_URL": postgres.new_database()},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout[-20_000:]
    assert "database was postgresql" in done.stdout
