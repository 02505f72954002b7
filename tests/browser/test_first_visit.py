"""A secretary's first evening, with no command after the first."""

from playwright.sync_api import expect

from tests import laptop
from tests.browser.steps import PHONE, allow_network_errors, start


def test_from_opening_to_a_night_on_a_phone_and_on_to_stopping(new_site, new_page):
    site = laptop.set_up(new_site())
    screen = laptop.MockBrowser(site)
    site.serve("--open", "--workers", "0")
    page = new_page(**PHONE)
    page.goto(screen.opened()[0], wait_until="commit")
    for way in ("A club night", "A team league", "A spreadsheet", "New league"):
        expect(page.get_by_role("link", name=way)).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="A club night").click()
    page.get_by_label("Name").fill("Oak")
    page.get_by_role("button", name="Create the league").click()
    expect(page.get_by_role("heading", name="New tournament")).to_be_visible()
    page.get_by_label("Name").fill("Tuesday")
    page.get_by_label("Game", exact=True).select_option("block")
    page.locator("[name=entrants]").fill("Ana\nBen\nCleo\nDev")
    start(page)

    page.get_by_role("link", name="Your site").click()
    page.get_by_role("button", name="Let phones connect").click()
    expect(page.get_by_role("heading", name="The site is starting again")).to_be_visible()
    expect(page.get_by_role("img", name="The address as a QR code")).to_be_visible()
    address = page.locator("#phones code").inner_text()
    assert address == site.url.replace("127.0.0.1", laptop.PHONES)
    phone = new_page(**PHONE)
    phone.goto(f"{address}/leagues/oak/")
    expect(phone.get_by_role("heading", name="Oak")).to_be_visible()
    phone.close()

    page.get_by_role("button", name="Stop the site").click()
    expect(page.get_by_text("Still being played: Tuesday.")).to_be_visible()
    page.get_by_role("button", name="Stop the site").click()
    expect(page.get_by_role("heading", name="The site has stopped")).to_be_visible()
    assert site.server.wait(30) == 0
    assert len(screen.opened()) == 1  # The restart opened no second tab.
    assert site.log == ""
    allow_network_errors(page)
