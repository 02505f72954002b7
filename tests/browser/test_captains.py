from playwright.sync_api import expect

from tests.browser.steps import PHONE
from tests.browser.test_accessibility import axe_faults
from tests.tournaments.teams.pubs import team


def test_a_captain_fills_in_a_card_on_a_phone_and_the_other_agrees(site, new_page):
    pk = site.start_tournament(entrants=[team("Lion"), team("Swan")], card=[1, 1, 2])
    links = {x["team"]: x["url"] for x in site.api("GET", f"/tournaments/{pk}/team-links")["items"]}
    (home,), (away,) = site.matches(pk)[0]["sides"]
    ours, theirs = new_page(**PHONE), new_page(**PHONE)
    for page, name in ((theirs, away), (ours, home)):
        page.goto(links[name])
        page.locator(".team-fixture").first.click()

    first, second, third = (ours.locator(".leg").nth(at) for at in range(3))
    first.locator("select").first.select_option("new")
    ours.keyboard.type("Eva\n")
    first.locator("select").last.select_option(label=f"{away} 1")
    first.get_by_label(f"Won by {home}").tap()
    second.locator("select").first.select_option(label=f"{home} 2")
    second.get_by_label(f"score of {home}").fill("61")
    second.get_by_label(f"score of {away}").fill("40")
    third.get_by_text("Level or conceded").tap()
    third.get_by_label(f"Conceded by {home}").tap()
    ours.reload()
    expect(ours.locator("output")).to_have_text("2–1")
    expect(third.get_by_label(f"Conceded by {home}")).to_be_visible()
    assert not axe_faults(ours)

    ours.get_by_role("button", name="Send the report").tap()
    expect(ours.get_by_role("alert").first).to_have_text(f"Leg 2: A player of {away} is missing.")
    assert ours.evaluate("document.documentElement.scrollWidth") <= 360
    second.locator("select").last.select_option(label=f"{away} 2")
    ours.get_by_role("button", name="Send the report").tap()
    theirs.get_by_role("button", name="Agree").tap()
    expect(ours.get_by_text("This result is final")).to_be_visible()
    expect(ours.get_by_text("Change your report")).to_be_hidden()
    (match,) = site.matches(pk)
    assert (match["scores"], match["legs"][0]["sides"][0]) == ([2, 1], ["Eva"])
