import os
import subprocess
import sys
from pathlib import Path

TESTS = Path(__file__).parents[1] / "tournaments"


def test_the_service_tests_pass_on_postgresql_too(postgres):
    folders = [each for each in TESTS.iterdir() if each.is_dir() and each.name != "formats"]
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    options = ["-q", "--tb=short", "-p", "no:cacheprovider", "-m", "not slow or postgresql"]
    done = subprocess.run(
        [sys.executable, "-m", "pytest", *options, *folders],
        env=env | {"TEST_DATABASE_URL": postgres.new_database()},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout[-20_000:]
    assert "database was postgresql" in done.stdout
