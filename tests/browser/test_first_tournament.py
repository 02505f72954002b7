from playwright.sync_api import expect

from tests.browser.steps import new_tournament, sign_in, start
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


def test_a_form_keeps_its_choices_after_a_refusal_and_after_the_back_button(new_page, site):
    page = new_page(timezone_id="Europe/Madrid")
    sign_in(page, site.sign_in_link)
    page.get_by_role("link", name="New league").click()
    zone = page.get_by_label("Time zone")
    expect(zone).to_have_value("Europe/Madrid")
    zone.select_option("UTC")
    page.get_by_label("Name").fill(" ")
    page.get_by_role("button", name="Create the league").click()
    expect(page.locator(".errorlist")).to_be_visible()
    page.wait_for_load_state()
    expect(zone).to_have_value("UTC")

    page.get_by_label("Name").fill("Club")
    page.get_by_role("button", name="Create the league").click()
    page.get_by_role("link", name="New tournament").click()
    page.get_by_label("Format").select_option("single-elimination")
    third_place = page.locator("[name=third_place]")
    expect(third_place).to_be_enabled()
    page.goto(site.url)
    page.go_back()
    expect(page.get_by_label("Format")).to_have_value("single-elimination")
    expect(third_place).to_be_enabled()
