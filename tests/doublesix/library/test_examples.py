"""Runs the examples of the README and of the library's page, from a wheel, outside the checkout."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path

import pytest
from xlsxwriter import Workbook

ROOT = Path(__file__).parents[3]
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("examples")]


def blocks(page):
    return re.findall(r"^```(\w*)\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.M | re.S)


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    (packages,) = folder.glob("lib/*/site-packages")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder],
        cwd=ROOT,
        check=True,
    )
    shutil.unpack_archive(next(folder.glob("*.whl")), packages, "zip")
    assert (packages / "doublesix/py.typed").exists()
    # The dependencies are this environment's. Its link to the checkout is not followed.
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return folder / "bin/python"


@pytest.fixture
def folder(tmp_path):
    """Holds the files that the examples expect a reader to have."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    shutil.copy(ROOT / "tests/release/sample.dom", tmp_path / "night.dom")
    (tmp_path / "mine.py").write_text(blocks("docs/bots.md")[0][1])
    with Workbook(tmp_path / "results.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Home", "Away", "Score"])
        sheet.write_row(1, 0, ["Ana", "Ben", "100-62"])
    return tmp_path


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_every_example_runs(page, python, folder):
    def run(*words, cwd=folder):
        environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
        done = subprocess.run(words, cwd=cwd, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, (words, done.stderr)
        assert "forfeited" not in done.stdout
        return done.stdout

    found = blocks(page)
    assert {language for language, _ in found} == {"python", "sh"}
    assert run(python, "-c", "\n".join(code for language, code in found if language == "python"))
    for line in "".join(code for language, code in found if language == "sh").splitlines():
        match shlex.split(line, comments=True):
            case ["doublesix", "play", *words]:
                run(python, "-m", "doublesix", "play", *words, "--matches", "2", "--jobs", "1")
            case ["doublesix", *words]:
                run(python, "-m", "doublesix", *words)
            case ["python", *words]:
                run(python, *words, "--hands", "200")
            case ["make", target]:  # These start the site or these tests.
                run("make", "--dry-run", target, cwd=ROOT)
            case ["pip", "install", wanted]:
                project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
                assert wanted.strip(".[]") in project["optional-dependencies"]
            case _:
                pytest.fail(f"this test cannot run {line!r}")
