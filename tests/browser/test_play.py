"""A visitor plays on a phone."""

import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.browser.steps import PHONE, allow_network_errors
from tests.browser.test_accessibility import axe_faults
from tests.programs import wait_for

PLAYABLE = "#rack [aria-disabled=false]"
NEXT = f"{PLAYABLE}, #choices button, #next-hand:visible, #verdict:visible"


def open_room(site, game, seats, **rules):
    return links_to(
        site, site.api("POST", "/rooms", {"game": game, "seats": seats, "rules": rules})
    )


def links_to(site, room):
    """Return each person's link, and make the room deal the same tiles in every run."""
    with closing(sqlite3.connect(site.database, timeout=30)) as database, database:
        database.execute("update tournaments_room set seed = '7', moves = '', step = 0")
    return [seat["url"] for seat in room["seats"] if seat["url"]]


def wait_for_turn(page):
    """Hurry the page's clock until there is something to tap."""
    wait_for(lambda: page.locator(NEXT).count() or page.clock.run_for(1000))


def move(page):
    wait_for_turn(page)
    page.locator(f"{PLAYABLE}, #choices button, #next-hand:visible").last.tap()
    if page.get_by_text("Which end?").count():
        page.locator("#table .ghost").last.tap()


def test_a_match_to_its_end_then_the_review_and_a_rematch(new_site, new_page):
    site, page = new_site().serve(), new_page(**PHONE)
    page.clock.install()
    page.goto(f"{site.url}/play/")
    assert not axe_faults(page)
    page.get_by_role("button", name="Mexican Train").tap()
    expect(page.locator("#rack button")).to_have_count(15)
    assert page.locator("#rack button").first.bounding_box()["width"] >= 39
    assert not page.evaluate("document.documentElement.scrollWidth > innerWidth")

    [link] = open_room(site, "draw", ["person", "tidy"], target=40, **{"voluntary-draw": "no"})
    page.goto(link)
    wait_for_turn(page)
    assert not axe_faults(page)
    while not page.locator("#verdict").is_visible():
        move(page)
        wait_for_turn(page)
    assert not axe_faults(page)
    assert max(map(int, page.locator(".score b").all_text_contents())) >= 40

    page.get_by_role("button", name="Review my moves").tap()
    expect(page.get_by_role("heading", name="The costliest moves")).to_be_visible()
    page.get_by_role("link", name="Back to the table").tap()
    page.get_by_role("button", name="Rematch").tap()
    expect(page.locator("#rack button")).to_have_count(7)
    assert page.url != link


def test_two_tabs_a_double_tap_a_lost_answer_and_a_reload_make_one_move(new_site, new_page):
    site = new_site().serve()
    links = open_room(site, "block", ["person", "person"], lead="any")
    page, other_tab, friend = (new_page(**PHONE) for _ in range(3))
    for each, link in ((page, links[0]), (other_tab, links[0]), (friend, links[1])):
        each.clock.install()
        each.goto(link)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/moves", lose_the_answer, times=1)
    wait_for_turn(page)
    page.locator(PLAYABLE).first.dblclick(force=True)
    for each in (page, other_tab, friend):
        expect(each.locator("#table > g")).to_have_count(1)
    expect(page.get_by_text("Nothing is lost")).to_be_hidden()
    page.reload()
    for each in (page, other_tab):
        expect(each.locator("#rack button")).to_have_count(6)

    wait_for_turn(friend)
    friend.locator(NEXT).first.press("Enter")
    if friend.get_by_text("Which end?").count():
        friend.keyboard.press("Enter")
    expect(page.locator("#log li")).to_have_count(3)
    allow_network_errors(page)


def test_a_best_of_three_leads_on_to_its_next_game(new_site, new_page):
    site, page = new_site().serve(), new_page(**PHONE)
    rules = {"target": 1, "hand-size": 1, "lead": "any"}
    pk = site.start_tournament(entrants=["Ana", "Ben"], best_of=3, rules=rules)
    link, _other = links_to(site, site.api("POST", f"/matches/{site.matches(pk)[0]['id']}/room"))
    page.goto(link)
    page.locator(PLAYABLE).tap()
    page.get_by_role("link", name="Next game").tap()
    expect(page.locator("#rack button")).to_have_count(1)
    assert page.url != link
