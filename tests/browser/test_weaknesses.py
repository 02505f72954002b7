from playwright.sync_api import expect

from tests.programs import wait_for


def test_a_reader_finds_where_a_player_loses_points_and_sees_the_move(page, site, tmp_path):
    record = tmp_path / "night.dom"
    duel = ("random", "tidy", "--game", "partners", "--rule", "target=60")
    site.run("play", *duel, "--matches", 4, "--seed", 1, "--record", record)
    site.run("import", record, "--league", "Club", "--public")
    page.goto(f"{site.url}/players/1/")
    page.get_by_role("button", name="Review the latest matches").click()
    section = page.locator("#weaknesses")
    expect(section).to_contain_text("Matches reviewed: 4.")
    expect(section.get_by_role("status")).to_have_count(0)
    for width in (360, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        # The page's charts take a moment to follow the new width.
        wait_for(lambda: page.evaluate("document.documentElement.scrollWidth <= innerWidth"))
        expect(section.get_by_role("columnheader").last).to_have_text("Easy bot")
        assert section.locator(".scroll").evaluate("box => box.scrollWidth <= box.clientWidth")

    example = section.get_by_role("link").first
    tile = example.inner_text().partition(": ")[2].removeprefix("leading ")[:3]
    example.click()
    expect(page.locator("#moves [aria-current]")).to_contain_text(tile)
