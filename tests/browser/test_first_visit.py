"""A secretary's first evening, with no command after the first."""

from itertools import combinations
from zipfile import ZipFile

from playwright.sync_api import expect

from tests import laptop
from tests.browser.steps import PHONE, allow_network_errors, start

PLAYERS = ["Ana", "Ben", "Cleo", "Dev"]


def start_a_night(page):
    page.get_by_role("link", name="A club night").click()
    page.get_by_label("Name").fill("Oak")
    page.get_by_role("button", name="Create the league").click()
    expect(page.get_by_role("heading", name="New tournament")).to_be_visible()
    page.get_by_label("Name").fill("Tuesday")
    page.get_by_label("Game", exact=True).select_option("block")
    page.locator("[name=entrants]").fill("\n".join(PLAYERS))
    start(page)


def test_from_opening_to_a_night_on_a_phone_and_on_to_stopping(new_site, new_page):
    site = laptop.set_up(new_site())
    screen = laptop.MockBrowser(site)
    site.serve("--open", "--workers", "0")
    page = new_page(**PHONE)
    page.goto(screen.opened()[0], wait_until="commit")
    for way in ("A club night", "A team league", "A spreadsheet", "New league"):
        expect(page.get_by_role("link", name=way)).to_be_in_viewport(ratio=1)
    start_a_night(page)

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


def test_from_an_empty_folder_to_a_night_that_is_removed_brought_back_and_published(
    new_site, new_page, tmp_path
):
    site = new_site()
    screen = laptop.MockBrowser(site)
    site.serve("--demo", "--open", is_migrated=False)
    page = new_page(**PHONE)
    page.goto(screen.opened()[0], wait_until="commit")
    start_a_night(page)
    night, table = page.url, page.locator(".standings tbody a")
    for pair in combinations(PLAYERS, 2):
        form = page.locator("form").filter(has=page.get_by_label(pair[0]))
        form = form.filter(has=page.get_by_label(pair[1]))
        form.get_by_label(pair[0]).fill("100")
        form.get_by_label(pair[1]).fill("40")
        page.keyboard.press("Enter")
        expect(form).to_have_count(0)
    expect(page.get_by_role("heading", level=1)).to_contain_text("Finished")
    expect(table).to_have_text(PLAYERS)

    page.goto(f"{site.url}/leagues/oak/settings/")
    page.get_by_role("link", name="Remove the league").click()
    page.get_by_role("button", name="Yes, do it").click()
    page.get_by_role("link", name="Your site").first.click()
    assert page.request.get(night).status == 404
    page.get_by_role("link", name="See the removed leagues").click()
    page.get_by_role("button", name="Bring it back").click()
    expect(page.get_by_text("Oak is back.")).to_be_visible()

    page.get_by_role("link", name="Publish").click()
    page.get_by_role("button", name="Make a zip").click()
    with page.expect_download(timeout=120_000) as download:
        page.get_by_role("link", name="Download the zip").click(timeout=120_000)
    with ZipFile(download.value.path()) as archive:
        archive.extractall(tmp_path / "at home")
    page.goto((tmp_path / "at home" / "index.html").as_uri())
    site.stop()
    page.get_by_role("link", name="Tuesday").first.click()
    expect(page.get_by_text("6 of 6 matches played")).to_be_visible()
    expect(table).to_have_text(PLAYERS)
    assert site.log == ""
