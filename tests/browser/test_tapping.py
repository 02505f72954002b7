from pathlib import Path

from playwright.sync_api import expect

from engine.records import read_records
from tests.browser.steps import PHONE, sign_in


def tap(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


def test_an_onlooker_records_a_match_alone_and_a_scorer_one_for_the_league(new_page, site):
    page = new_page(**PHONE)
    question = page.locator("#ask > h2")
    page.goto(f"{site.url}/record/")
    page.get_by_label("Game", exact=True).select_option("block")
    page.get_by_label("Players", exact=True).fill("Ana\nBen")
    page.get_by_text("Target and house rules").click()
    page.locator("[name=target]").fill("5")
    page.locator("[name=rule-hand-size]").fill("3")
    tap(page, "Start recording", "A Ana")
    # A tap on a button that is about to be replaced is dropped, so each waits for its turn.
    for player, tile in (("Ana", "6-6"), ("Ben", "6-3"), ("Ana", "6-1")):
        expect(question).to_contain_text(f"{player} to")
        tap(page, tile)
    expect(question).to_contain_text("Ben to play")
    expect(page.get_by_role("button", name="5-4")).to_have_count(0)
    tap(page, "3-1")
    expect(page.get_by_role("dialog")).to_contain_text("Where does 3-1 go?")
    tap(page, "The left end, on the 3")
    expect(question).to_contain_text("Ana to play")
    tap(page, "Undo")
    expect(question).to_contain_text("Ben to play")
    page.get_by_role("button", name="Passes").dblclick()
    expect(question).to_contain_text("Ana to play")

    page.evaluate("""() => {
      const { key } = document.getElementById("tapping").dataset;
      localStorage["taps:alone:fewer-options"] = localStorage[key];
      delete localStorage[key];
    }""")
    page.reload()
    expect(page.locator("#table .tile")).to_have_count(3)
    tap(page, "1-0")
    expect(question).to_have_text("Tap 2 tiles that Ben still holds")
    tap(page, "5-5", "3-2")
    expect(page.get_by_role("alert")).to_contain_text("Move 4: Ben passed while holding 3-2")
    tap(page, "Take away 3-2", "4-2")
    expect(question).to_have_text("Ana is out. The game goes to Ana.")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    [record] = read_records(Path(download.value.path()).read_text())
    assert record.match.scores == [16, 0]
    tap(page, "Review hand 1")
    expect(page.locator("#review h2")).to_have_text("The costliest moves", timeout=90_000)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    tap(page, "Record another with these players", "B Ben")
    expect(question).to_contain_text("Ben to")
    page.get_by_role("link", name="Another match").click()
    expect(page.locator("#kept a")).to_have_text(["Block: Ana, Ben"] * 2)
    expect(page.locator("#kept li").first).to_contain_text("· 0–0 ·")
    expect(page.locator("#kept li").last).not_to_contain_text("· 0–0 ·")
    page.locator("#kept a").last.click()
    expect(question).to_have_text("Ana is out. The game goes to Ana.")

    pk = site.start_tournament(entrants=["Ana", "Ben"], rules={"target": 5, "hand-size": 3})
    desk = new_page(viewport={"width": 1200, "height": 800})
    sign_in(desk, site.sign_in_link)
    desk.goto(f"{site.url}/matches/{site.matches(pk)[0]['id']}/")
    desk.get_by_role("link", name="Or record it by tapping").click()
    expect(desk.locator("#ask > h2")).to_have_text("Who leads?")
    desk.keyboard.type("a666361311up0155")
    expect(desk.locator("#ask > h2")).to_contain_text("Tap 1 tile")
    desk.keyboard.type("4-2")
    tap(desk, "Save the result")
    expect(desk.locator(".scoreboard b")).to_have_text(["16", "0"])
    expect(desk.get_by_role("link", name="Replay")).to_be_visible()
