from playwright.sync_api import expect

from tests.browser.steps import new_tournament, start
from tests.tournaments.club import RECORDS


def test_bots_play_a_round_robin_and_a_revoke_changes_nothing(page, site):
    new_tournament(page, site)
    page.get_by_text("For bots instead").click()
    for bot in ("random", "heavy", "tidy"):
        page.get_by_label(bot).check()
    start(page)
    expect(page.get_by_text("3 of 3 matches played")).to_be_visible()
    expect(page.locator(".standings tbody tr")).to_have_count(3)
    expect(page.locator(".standings td.form .form-guide > *")).to_have_count(6)

    before = site.matches(1)
    page.locator("a.match").first.click()
    page.get_by_text("Or a record").click()
    page.get_by_label("A record file").set_input_files(RECORDS / "refused-revoke.dom")
    page.get_by_label("Reason").fill("The real record")
    page.get_by_role("button", name="Save the result").click()
    expect(page.get_by_role("alert")).to_contain_text("Line 9: Ben (B) passed while holding 6-3")
    assert [match | {"error": None} for match in site.matches(1)] == before


def test_an_organiser_scores_a_knockout_while_a_reader_watches(page, new_page, site):
    new_tournament(page, site)
    page.get_by_label("Format").select_option("single-elimination")
    page.get_by_label("Entrants").fill("<b>=1+1</b>\nBen\nCleo")
    start(page)
    reader = new_page()
    reader.goto(page.url)
    for winner, loser in (("Ben", "Cleo"), ("<b>=1+1</b>", "Ben")):
        page.get_by_label(winner).fill("100")
        page.get_by_label(loser).fill("40")
        page.keyboard.press("Enter")
        expect(page.get_by_text(f"Saved: {winner}")).to_be_visible()
    expect(reader.get_by_role("heading", level=1)).to_contain_text("Finished")
    labels = reader.locator(".standings tbody a")
    expect(labels).to_have_text(["<b>=1+1</b>", "Ben", "Cleo"])
