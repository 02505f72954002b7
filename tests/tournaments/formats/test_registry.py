"""A format lives in its own file: the rest of the site asks it, and never tests its name."""

import ast
import re
from pathlib import Path

import pytest

from tests.tournaments.club import names
from tests.tournaments.pages import press
from tournaments.events.web.forms import TournamentForm
from tournaments.formats import FORMATS
from tournaments.formats.options import OPTIONS
from tournaments.formats.pairings import Format, Pairing
from tournaments.models import Tournament

ROOT = Path(__file__).parents[3]
LOOKUPS = {"filter", "exclude", "get", "Q", "startswith", "endswith"}


def name_tests(source):
    """Return the lines that compare or look up a format's name. Creating one by name is fine."""
    found = set()
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Compare() | ast.MatchValue():
                parts = [node]
            case ast.Subscript():
                parts = [node.slice]
            case ast.Dict():
                parts = filter(None, node.keys)
            case ast.Call(func=ast.Attribute(attr=name) | ast.Name(id=name)) if name in LOOKUPS:
                parts = node.args + node.keywords
            case _:
                continue
        values = {getattr(each, "value", None) for part in parts for each in ast.walk(part)}
        if values & {*FORMATS, "elimination"}:
            found.add(node.lineno)
    return sorted(found)


@pytest.mark.parametrize(
    "source",
    [
        'cup.format == "swiss"',
        'cup.format in ("swiss", "rotating")',
        'cup.format.endswith("elimination")',
        'cups.exclude(format="ladder")',
        'FORMATS["round-robin"]',
        '{"swiss": 3}',
    ],
)
def test_a_test_of_a_name_is_noticed(source):
    assert name_tests(source) == [1]


def test_no_other_file_tests_a_formats_name():
    quoted = "|".join(FORMATS)
    found = {
        path: name_tests(source)
        for package in ("doublesix", "tournaments")
        for path in (ROOT / package).rglob("*.py")
        if path.parent.name not in ("formats", "migrations")
        and re.search(f"{quoted}|elimination", source := path.read_text(encoding="utf-8"))
    } | {
        path: re.findall(r"\.format\s+(?:==|!=|in|not in)\s", path.read_text(encoding="utf-8"))
        for path in (ROOT / "templates").rglob("*.html")
    }
    assert {path: lines for path, lines in found.items() if lines} == {}


def toy_rounds(event):
    return event.options.rounds or 1


def toy_pair(event):
    """Pair the leader with the last in the standings. The others wait."""
    if event.last_round >= toy_rounds(event):
        return []
    first, *_others, last = event.points()
    return [Pairing(event.last_round + 1, ((first,), (last,)))]


TOY = Format(
    name="toy",
    title="Top against bottom",
    options=("rounds",),
    pair=toy_pair,
    size=lambda entrants, options: options.rounds or 1,
    rounds=toy_rounds,
)


def test_a_new_format_is_offered_played_and_ranked(api, visit, monkeypatch):
    monkeypatch.setitem(FORMATS, TOY.name, TOY)
    browser = visit("owner")
    page = browser.get("/leagues/club/tournaments/new/")
    assert '<option value="toy">Top against bottom' in page.text
    assert 'data-formats="swiss rotating toy"' in page.text
    press(page, "Create", name="Cup", format="toy", game="block", rounds="2", entrants="A\nB\nC")
    pk = Tournament.objects.get().pk
    for sides in ([["A"], ["C"]], [["C"], ["A"]]):
        api.next_round(pk)
        (match,) = api.matches(pk, "ready")
        assert match["sides"] == sides
        api.put(match, scores=[0, 100] if sides[1] == ["C"] else [100, 0])
    assert (api.status(pk), api.table(pk)[0]["name"]) == ("finished", "C")
    assert "Top against bottom" in browser.get(f"/tournaments/{pk}/").text
    assert "does not apply" in api.create(status=422, format="toy", third_place=True)["detail"]


@pytest.mark.parametrize("name", [name for name, option in OPTIONS.items() if option.bounds])
def test_the_form_and_the_api_keep_to_an_options_bounds(api, league, name):
    least, most = OPTIONS[name].bounds
    for value in (least - 1, most + 1):
        assert name in TournamentForm({name: value}, league).errors
        (error,) = api.create(names(4), 422, **{name: value})["detail"]
        assert error["loc"][-1] == name
    for value in (least, most):
        assert name not in TournamentForm({name: value}, league).errors


def test_a_pairing_prints_as_on_a_sheet():
    assert repr(Pairing(3, ((1, 2), ()))) == "round 3: 1 + 2 – ?"
