"""No file outside `engine/games` asks which game, layout or scoring it has before it."""

import ast
import re
from pathlib import Path

import pytest

from engine.games import GAMES

ROOT = Path(__file__).parents[2]
NAMES = "|".join(GAMES)
# "draw" and "partners" have other meanings, so they count only beside a game.
ONLY_A_GAME = re.compile(rf"'(?!draw'|partners')({NAMES})'")
ANY_NAME = re.compile(rf"'({NAMES})'")
A_GAME = re.compile(r"game|variant")
A_PART = re.compile(
    r"variant\.(layout|score_\w+|leader|ends_match|hints)\b(?![(.])|type\(.*layout\)|layout\.__"
)
IN_A_PAGE = re.compile(
    rf"""(game|variant)[\w.]*\s+(==+|!=+|(not\s+)?in)\s+[\[(]?["']({NAMES})\b"""
    rf"""|["']({NAMES})["']\s+(==+|!=+|in)\s+[\w.]*game"""
)


def source_files(*suffixes):
    for folder in "analytics", "doublesix", "engine", "templates", "tournaments":
        for path in (ROOT / folder).rglob("*"):
            is_exempt = path.is_relative_to(ROOT / "engine/games") or "vendor" in path.parts
            if path.suffix in suffixes and not is_exempt:
                yield path


def is_about_one_game(node):
    match node:
        case ast.ImportFrom(module="engine.games"):
            return [alias.name for alias in node.names] != ["GAMES"]
        case ast.ImportFrom(module="engine.layouts"):
            return [alias.name for alias in node.names] != ["TileLayout"]
        case ast.ImportFrom() | ast.Import():
            return "engine.games." in ast.unparse(node)
        case ast.Dict():
            keys = [ast.unparse(key) for key in node.keys if key]
            return any(map(ONLY_A_GAME.fullmatch, keys))
        case ast.Compare() | ast.Match():
            text = ast.unparse(node)
            names_a_game = ANY_NAME.search(text) and A_GAME.search(text)
            return bool(names_a_game or ONLY_A_GAME.search(text) or A_PART.search(text))
    return False


def offences(source):
    return [ast.unparse(node) for node in ast.walk(ast.parse(source)) if is_about_one_game(node)]


@pytest.mark.slow
def test_no_python_file_does():
    found = {path: offences(path.read_text("utf-8")) for path in source_files(".py")}
    assert len(found) > 100
    assert {path: lines for path, lines in found.items() if lines} == {}


def test_no_template_or_script_does():
    pages = list(source_files(".html", ".js", ".txt"))
    assert len(pages) > 20
    assert [path for path in pages if IN_A_PAGE.search(path.read_text("utf-8"))] == []


@pytest.mark.parametrize(
    "source",
    [
        'self.game == "partners"',
        'name in ("block", "draw")',
        '{"bergen": 6}.get(game)',
        'match rules.game:\n  case "draw": pass',
        "rules.variant.score_hand is by_pips",
        "from engine.games.trains import TrainLayout",
        "from engine.games import block",
        "from engine.layouts import LineLayout",
    ],
)
def test_these_would_be_found(source):
    assert offences(source)


def test_these_would_be_found_in_a_page():
    assert IN_A_PAGE.search('{% if match.game == "trains" %}')
    assert IN_A_PAGE.search("if (hand.game !== 'draw') {")
