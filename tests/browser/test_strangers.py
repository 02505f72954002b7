"""Two strangers find each other and play a rated match, while a third watches."""

from playwright.sync_api import expect

from tests.browser.steps import PHONE
from tests.browser.test_accessibility import axe_faults
from tests.browser.test_play import PLAYABLE
from tests.programs import wait_for

CHOICES = f"{PLAYABLE}, #choices button"


def sign_up(page, site, name):
    page.goto(f"{site.url}/sign-up/")
    page.get_by_label("Username").fill(name)
    for field in page.get_by_label("Password").all():
        field.fill("a long enough phrase")
    page.get_by_role("button", name="Create the account").click()
    page.wait_for_url(lambda url: "/sign-up/" not in url)
    page.goto(f"{site.url}/play/")


def move(players):
    """Make the next move at whichever table offers one."""
    page = wait_for(lambda: next((each for each in players if each.locator(CHOICES).count()), None))
    page.locator(CHOICES).last.click()
    if page.get_by_text("Which end?").count():
        page.locator("#choices button").first.click()


def test_a_rated_match_from_the_list_of_tables_to_the_dashboard(site, new_page):
    ana, ben, watcher = new_page(**PHONE), new_page(), new_page(**PHONE)
    sign_up(ana, site, "ana")
    sign_up(ben, site, "ben")
    ana.get_by_role("link", name="Open a table for anyone").click()
    ana.get_by_label("A rated match").check()
    ana.locator("button[name=game][value=block]").click()
    expect(ana.get_by_role("heading", name="Waiting for players")).to_be_visible()
    expect(ana.locator("#rack button")).to_have_count(0)
    assert not axe_faults(ana)

    ben.locator("#tables").get_by_role("link", name="ana").click()
    expect(ben.get_by_text("your results will be public")).to_be_visible()
    ben.get_by_role("button", name="Sit down").click()
    expect(ana.locator("#waiting")).to_have_count(0)
    for page in (ana, ben):
        expect(page.locator("#rack button")).to_have_count(7)

    watcher.goto(f"{site.url}/play/")
    assert not axe_faults(watcher)
    watcher.locator("#tables").get_by_role("link", name="ana, ben").click()
    for count in (1, 2, 3):
        move([ana, ben])
        for page in (ana, ben, watcher):
            expect(page.locator("#log li").nth(count)).to_be_attached()  # After the deal's line.
    expect(watcher.locator("#rack button")).to_have_count(0)

    ben.get_by_role("button", name="Resign").click()
    expect(ben.get_by_text("It counts as a loss in your rating.")).to_be_visible()
    ben.get_by_role("button", name="Resign").click()
    expect(ana.locator("#verdict")).to_contain_text("You win")
    expect(watcher.locator("#verdict")).to_contain_text("ana")

    wait_for(lambda: "ben" in ana.request.get(f"{site.url}/play/ratings/").text())
    ana.get_by_role("link", name="Ratings").click()
    for name in ("ana", "ben"):
        expect(ana.get_by_role("main").get_by_role("link", name=name).first).to_be_visible()
    ben.goto(f"{site.url}/me/")
    expect(ben.locator("a[href^='/rooms/']")).to_contain_text("Lost")
