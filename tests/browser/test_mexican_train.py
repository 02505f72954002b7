from playwright.sync_api import expect

RECORD = """Game: mexican-train
Player A: Ana
Player B: Ben
Set: 9
Hand-size: 4
Hand 1
A holds: 9-5 5-5 3-2 0-0
B holds: 9-1 5-4 4-3 9-8
A: 9-5@A
B: 9-1@B
A: 5-5, draw 7-6, pass
B: 5-4
A: draw 7-7, pass
B: 4-3
A: 3-2
B: 9-8
"""


def test_a_replay_shows_the_engine_a_mark_and_an_uncovered_double(page, site, tmp_path):
    (tmp_path / "night.dom").write_text(RECORD, encoding="utf-8")
    site.run("import", str(tmp_path / "night.dom"), "--league", "Club", "--public")
    page.goto(f"{site.url}/matches/1/replay/#move=5")
    expect(page.get_by_role("status")).to_contain_text("Train A is marked.")
    expect(page.locator(".hub .pips-9:visible")).to_have_count(2)
    expect(page.locator(".badge.marked")).to_have_text("A")
    expect(page.locator(".uncovered .pips-5")).to_have_count(2)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".uncovered")).to_have_count(0)
