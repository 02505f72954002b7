from pathlib import Path

from playwright.sync_api import expect

from tests.browser.steps import sign_in

FILE = Path(__file__).parents[1] / "analytics" / "results" / "four-players.csv"


def test_a_file_in_doubt_is_settled_previewed_and_imported(page, site):
    sign_in(page, site.sign_in_link)
    site.api("POST", "/leagues", {"name": "Club"})
    page.goto(f"{site.url}/leagues/club/import/")
    page.get_by_label("File").set_input_files(FILE)
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="against").last.click()
    expect(page.locator(".counts")).to_contain_text("1 added")
    page.get_by_label("Tournament").fill("Friday")
    page.get_by_label("Tournament").press("Enter")
    expect(page.get_by_text("Into Friday")).to_be_visible()
    assert site.api("GET", "/leagues/club/standings")["count"] == 0
    page.get_by_role("button", name="Import").click()
    page.get_by_role("link", name="See the table").click()
    expect(page.locator(".standings tbody tr")).to_have_count(4)
