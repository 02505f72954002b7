import re

import pytest
from playwright.sync_api import expect

from engine.arena import play_match
from engine.bots import HOUSE_BOTS
from engine.records import Record, write_record
from engine.rules import make_rules
from tests.tournaments.club import RECORDS

NAMES = ["<img src=x>", "W" * 60, *"CDEFGHIJ"]


@pytest.fixture
def match_page(site, tmp_path):
    def load(text):
        (tmp_path / "night.dom").write_text(text, encoding="utf-8")
        site.run("import", str(tmp_path / "night.dom"), "--league", "Club", "--public")
        return f"{site.url}/matches/1/"

    return load


def test_a_match_is_stepped_through_by_keyboard_and_its_address_keeps_the_place(page, match_page):
    page.goto(match_page((RECORDS / "partners-match.dom").read_text(encoding="utf-8")))
    page.get_by_role("link", name="Replay").click()
    said, laid = page.get_by_role("status"), page.locator("#table .tile:visible")
    expect(said).to_have_text("The tiles are dealt.")
    expect(page.locator(".rack svg")).to_have_count(28)

    page.keyboard.press("ArrowRight")
    expect(said).to_contain_text("leads 6-6.")
    expect(laid).to_have_count(1)
    expect(page.locator("#table .last .pips-6")).to_have_count(2)
    expect(page.locator(".rack svg")).to_have_count(27)
    expect(page.locator("[aria-current=step]")).to_contain_text("leads 6-6.")

    page.keyboard.press("End")
    expect(said).to_contain_text("points to")
    ending = said.text_content()
    page.keyboard.press("ArrowRight")
    expect(page.get_by_label("Hand", exact=True)).to_have_value("2")
    expect(laid).to_have_count(0)
    page.keyboard.press("ArrowLeft")
    expect(said).to_have_text(ending)

    page.get_by_label("Hand", exact=True).select_option("2")
    expect(laid).to_have_count(0)
    page.get_by_role("slider").fill("5")
    expect(page).to_have_url(re.compile("#game=1&hand=2&move=5$"))
    page.reload()
    expect(page.get_by_role("slider")).to_have_value("5")

    page.locator("#moves button").first.click()
    page.keyboard.press("Space")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    expect(laid.nth(1)).to_be_visible()
    page.keyboard.press("Space")
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()

    search = page.get_by_role("searchbox")
    search.press_sequentially("na B")
    search.press("Home")
    search.press("A")
    expect(search).to_have_value("Ana B")
    page.get_by_role("button", name="Review the moves").press("Space")
    expect(page.get_by_role("button", name="Review the moves")).to_have_count(0)


def test_ten_trains_fit_a_phone_and_names_stay_text(new_page, match_page):
    played = play_match(make_rules("trains", 10, {"set": 12}), [HOUSE_BOTS["heavy"]] * 10, 3)
    url = match_page(write_record(Record(NAMES, played.match)))
    page = new_page(viewport={"width": 360, "height": 740})
    page.goto(f"{url}replay/#game=x&hand=999&move=999")
    expect(page.get_by_role("status")).to_contain_text("The game goes to")
    expect(page.locator("#table text:visible")).to_have_count(10)
    expect(page.locator("#seats bdi")).to_have_text(NAMES)
    expect(page.locator("#scores dd")).to_have_text(list(map(str, played.match.scores)))
    for move in range(12):
        page.get_by_role("slider").fill(str(move))
        assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator("main img").count() == 0


def test_games_follow_one_another_and_a_failed_load_can_be_tried_again(page, site):
    pk = site.start_tournament(bots=["heavy", "tidy"], best_of=3)
    site.finished(pk)
    page.goto(f"{site.url}/matches/1/replay/#hand=999&move=999")
    expect(page.get_by_role("status")).to_contain_text("The game goes to")
    page.route("**/?game=2*", lambda route: route.fulfill(body="cut short"), times=1)
    page.get_by_role("button", name="Next move").click()
    expect(page.get_by_role("alert")).to_contain_text("could not be loaded")
    page.get_by_role("button", name="Next move").click()
    expect(page.get_by_label("Game", exact=True)).to_have_value("2")
    expect(page.get_by_role("alert")).to_be_hidden()
    page.get_by_label("Game", exact=True).select_option("1")
    expect(page).to_have_url(re.compile("#game=1&hand=1&move=0$"))
