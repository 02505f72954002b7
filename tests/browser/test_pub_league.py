import re

from playwright.sync_api import expect

from tests.browser.steps import PHONE, sign_in

TEAMS = """Lion A; The Lion; Ana
Swan A; The Swan; Ben
Bull; The Bull; Cleo

Lion B; The Lion; Dev
Swan B; The Swan; Eva
Plough; The Plough; Flo
Anchor; The Anchor; Gus"""
SQUADS = {"Lion A": "Ana", "Swan A": "Ben", "Bull": "Cleo"}


def click(page, name):
    page.get_by_role("button", name=name, exact=True).or_(
        page.get_by_role("link", name=name, exact=True)
    ).first.click()


def test_two_divisions_that_share_pubs_play_a_season_and_start_the_next(site, new_page):
    page = new_page()
    sign_in(page, site.sign_in_link)
    league = site.api("POST", "/leagues", {"name": "Pubs"})["slug"]
    page.goto(f"{site.url}/leagues/{league}/tournaments/new/")
    page.get_by_role("link", name="set up a team league").click()
    page.get_by_label("Season").fill("Winter")
    page.get_by_label("Teams", exact=True).fill(TEAMS)
    page.get_by_label("Our own card").check()
    page.get_by_label("Legs", exact=True).fill("1")
    page.get_by_label("The first round's date").fill("2025-09-04")
    page.get_by_label("Dates with no play").fill("18/09/2025")
    click(page, "Check the list")
    click(page, "Create the divisions")
    click(page, "Start the season")
    expect(page.locator(".tag", has_text="Under way")).to_have_count(2)
    season = page.url
    top, second = (
        each["id"] for each in site.api("GET", f"/leagues/{league}/tournaments")["items"]
    )
    fixtures = site.matches(top) + site.matches(second)
    assert len({(each["date"], each["venue"]) for each in fixtures}) == len(fixtures) == 18
    assert "2025-09-18" not in {each["date"] for each in fixtures}

    postponed, walkover, disputed = fixtures[:3]
    page.goto(f"{site.url}/matches/{postponed['id']}/")
    click(page, "Rearrange")
    page.get_by_label("Date").fill("2026-02-05")
    click(page, "Rearrange")
    expect(page.get_by_text("2026").first).to_be_visible()

    page.goto(f"{site.url}/matches/{walkover['id']}/")
    page.get_by_label("Walkover").check()
    page.locator("[data-way=walkover] input").first.check()
    click(page, "Save the result")
    expect(page.get_by_text("Saved:")).to_be_visible()

    page.goto(f"{site.url}/tournaments/{top}/")
    click(page, "Match reports")
    expect(page.get_by_role("heading", name="Overdue reports (5)")).to_be_visible()
    (home,), (away,) = disputed["sides"]
    ours, theirs = new_page(**PHONE), new_page(**PHONE)
    for phone, name in ((theirs, away), (ours, home)):
        phone.goto(page.locator(".team-links li", has_text=name).locator(".secret").inner_text())
        phone.locator(f"a[href*='/{disputed['id']}/']").first.tap()
    expect(ours.locator(".leg select")).to_have_count(2)
    for select, name in zip(ours.locator(".leg select").all(), (home, away), strict=True):
        select.select_option(label=SQUADS[name])
    ours.get_by_label(f"Won by {home}").tap()
    click(ours, "Send the report")
    theirs.get_by_text("Something is wrong").tap()
    theirs.get_by_label("What is wrong?").fill("We won that leg")
    click(theirs, "Dispute the report")
    expect(theirs.get_by_text("This fixture is disputed")).to_be_visible()
    page.reload()
    expect(page.get_by_text("We won that leg")).to_be_visible()
    click(page, "Make this report final")
    expect(page.get_by_role("heading", name="Disputes")).to_be_hidden()

    page.goto(f"{site.url}/tournaments/{second}/organise/")
    page.get_by_label("Who is leaving").select_option(label="Anchor")
    page.get_by_label(re.compile("Strike out")).check()
    click(page, "Withdraw")
    click(page, "Strike the results out")
    expect(page.get_by_text("Done.")).to_be_visible()

    page.goto(season)
    click(page, "New cup")
    click(page, "Create the cup")
    click(page, "Start")
    expect(page.get_by_text("Under way")).to_be_visible()
    cup = int(page.url.split("/")[-2])
    strongest_first = ["Lion A", "Swan A", "Bull", "Plough", "Lion B", "Swan B"]
    for pk in (top, second, cup):
        while due := [each for each in site.matches(pk) if each["status"] == "ready"]:
            for match in due:
                home, away = (strongest_first.index(name) for (name,) in match["sides"])
                scores = [1, 0] if home < away else [0, 1]
                site.api("PUT", f"/matches/{match['id']}/result", {"scores": scores})
    expect(page.locator("#champion")).to_contain_text("Lion A")

    page.goto(season)
    expect(page.locator("table.standings")).to_have_count(2)
    last = page.locator("table.standings").first.locator("tbody a").last.inner_text()
    click(page, "Next season")
    page.get_by_label("Name").fill("Spring")
    page.locator("[name=swap]").fill("1")
    click(page, "Make the next season")
    click(page, "Start the season")
    expect(page.locator(".tag", has_text="Under way")).to_have_count(2)
    upper, lower = page.locator("table.standings").all()
    expect(upper).to_contain_text("Plough")
    expect(lower.locator("tbody a")).to_have_text(sorted([last, "Lion B", "Swan B"]))
