"""A player reviews a match, and tries a mistake again."""

import re

from playwright.sync_api import expect

from tests.browser.steps import PHONE
from tests.browser.test_accessibility import axe_faults
from tests.browser.test_play import links_to
from tests.rooms import Guest


def test_the_review_opens_on_the_costliest_move_which_can_be_tried_again(new_site, new_page):
    site, page = new_site().serve(), new_page(**PHONE)
    guest = Guest(site.url, "fives", ["person", "tidy"], {"target": 60})
    links_to(site, {"seats": []})
    state = guest.my_turn()
    while state["status"] == "playing":
        state = guest.move(state)
    page.goto(f"{site.url}/rooms/{guest.headers['Authorization'].split()[1]}/")
    page.get_by_role("button", name="Review my moves").tap()
    costliest = page.locator("#costliest a").first
    expect(costliest).to_be_visible()
    expect(page).to_have_url(re.compile(f"/replay/{costliest.get_attribute('href')}$"))
    expect(page.locator("#caption")).to_contain_text("better")

    page.get_by_role("link", name="Try it again").tap()
    expect(page.locator("#own-tiles svg").first).to_be_visible()
    expect(page.locator("#table .ghost")).to_have_count(0)
    assert not axe_faults(page)
    page.locator("#question button").first.tap()
    expect(page.locator("#answer")).to_contain_text("the same as your move in the match")
    expect(page.locator("#table .ghost")).to_be_in_viewport()
    expect(page.locator("#answer h2")).to_be_in_viewport()
    assert not axe_faults(page)
    assert not page.evaluate("document.documentElement.scrollWidth > innerWidth")

    better = page.locator("#answer b").last.inner_text()
    page.go_back()
    page.get_by_role("button", name=better).tap()
    expect(page.locator("#answer")).to_contain_text("Right")
    page.get_by_role("link", name="See what happened").tap()
    expect(page.locator("#caption")).to_contain_text("Mistake")
