import tomllib
from pathlib import Path

import pytest

from doublesix.cli import main

ROOT = Path(__file__).parents[2]


def test_the_version_is_the_projects_and_the_changelogs_first(capsys):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"doublesix {version}\n"
    assert (ROOT / "CHANGELOG.md").read_text().split("\n## ")[1].startswith(version)
