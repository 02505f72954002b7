import json
import subprocess
import sys
from pathlib import Path

import pytest

from doublesix.cli import main

RECORDS = Path(__file__).parents[1] / "engine" / "records"
MATCH, REVOKE = str(RECORDS / "block-net.dom"), str(RECORDS / "refused-revoke.dom")


def test_json_has_a_line_for_each_match_refused_or_not(capsys):
    assert main(["replay", REVOKE, MATCH, "--json"]) == 1
    refused, replayed = map(json.loads, capsys.readouterr().out.splitlines())
    assert (refused["line"], set(refused)) == (9, {"error", "line"})
    assert replayed == {
        "game": "block",
        "players": ["Ana", "Ben"],
        "hands": [{"end": "blocked", "points": [5, 0]}],
        "scores": [5, 0],
        "winner": None,
    }


def test_errors_name_the_file_and_line_and_the_rest_go_on(capsys, tmp_path):
    missing = tmp_path / "missing.dom"
    assert main(["replay", REVOKE, str(missing), str(RECORDS / "partners-match.dom")]) == 1
    out, err = capsys.readouterr()
    assert err.splitlines() == [
        f"{REVOKE}:9: Ben (B) passed while holding 6-3, which fits the left end",
        f"{missing}: No such file or directory",
    ]
    assert "Score: 0-100, won by Ben + Dev" in out


@pytest.mark.parametrize("command", ["replay", "review"])
def test_an_encoding_may_be_given(command, capsys, tmp_path):
    file = tmp_path / "mac.dom"
    file.write_text("Game: block\nPlayer A: Peña\nPlayer B: Ben\n", "mac-roman")
    assert main([command, str(file), "--encoding", "mac-roman"]) == 0
    assert "Peña v Ben" in capsys.readouterr().out
    with pytest.raises(SystemExit):
        main([command, str(file), "--encoding", "runes"])
    assert "'runes' is not an encoding" in capsys.readouterr().err


def test_replay_and_play_load_nothing_heavy():
    script = (
        "import sys; from doublesix.cli import main;"
        f"assert main(['replay', {MATCH!r}]) == main(['play', 'tidy', 'heavy', '--hands=1']) == 0;"
        "assert not {'django', 'numpy', 'rich'} & set(sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
