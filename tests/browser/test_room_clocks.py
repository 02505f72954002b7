"""Clocks and resigning, at the table."""

from playwright.sync_api import expect

from tests.browser.steps import PHONE, allow_network_errors
from tests.browser.test_accessibility import axe_faults


def test_a_bot_stands_in_and_a_tournaments_match_is_resigned(new_site, new_page):
    site, page, rival = new_site().serve(), new_page(**PHONE), new_page()
    body = {"game": "block", "seats": ["person", "tidy"], "clock": {"seconds": 3}}
    page.goto(site.api("POST", "/rooms", body)["seats"][0]["url"])
    expect(page.locator("#clock")).to_contain_text("Your time")
    expect(page.get_by_text("A bot is playing for you.")).to_be_visible(timeout=30_000)
    with page.expect_response("**/stand-in") as answer:
        page.get_by_role("button", name="I'm back").tap()
    assert answer.value.json()["stand_ins"] == []

    plan = {"name": "Spring Cup", "format": "single-elimination", "best_of": 3}
    (match,) = site.matches(site.start_tournament(entrants=["Ana", "Ben"], game="block", **plan))
    clock = {"seconds": 600, "reserve": 120}
    ana, ben = site.api("POST", f"/matches/{match['id']}/room", {"clock": clock})["seats"]
    page.goto(ana["url"])
    expect(page.locator("#standing")).to_contain_text("Spring Cup · Game 1 of 3")
    expect(page.get_by_text("The clock starts when everybody has come.")).to_be_visible()
    rival.goto(ben["url"])
    expect(page.locator("#clock")).to_contain_text("Reserve 2:00")
    assert not axe_faults(page)

    page.get_by_role("button", name="Resign").tap()
    expect(page.get_by_text("You give up the whole best of 3")).to_be_visible()
    page.get_by_role("button", name="Resign").tap()
    expect(rival.locator("#verdict")).to_contain_text("resigned. You win!")
    expect(rival.get_by_text("The result has been entered")).to_be_visible(timeout=60_000)
    expect(rival.get_by_role("button", name="Resign")).to_be_hidden()
    expect(page.locator("#verdict")).to_contain_text("You resigned.")
    expect(page.get_by_text("The result has been entered")).to_be_visible(timeout=60_000)


def test_both_open_tables_learn_at_once_that_their_room_is_void(new_site, new_page):
    site, pages = new_site().serve(), [new_page(**PHONE), new_page(**PHONE)]
    (match,) = site.matches(site.start_tournament(entrants=["Ana", "Ben"], game="block"))
    seats = site.api("POST", f"/matches/{match['id']}/room")["seats"]
    for page, seat in zip(pages, seats, strict=True):
        page.goto(seat["url"])
        expect(page.locator("#rack button")).to_have_count(7)
    site.api("PUT", f"/matches/{match['id']}/result", {"scores": [100, 20]})
    for page in pages:
        expect(page.locator("#verdict")).to_have_text("This game no longer counts.")
        expect(page.get_by_role("button", name="Resign")).to_be_hidden()


def test_a_site_that_stops_answering_is_reported_in_place_of_the_clock(new_site, new_page):
    site, page = new_site().serve(), new_page(**PHONE)
    body = {"game": "block", "seats": ["person", "tidy"], "clock": {"seconds": 600}}
    page.goto(site.api("POST", "/rooms", body)["seats"][0]["url"])
    expect(page.locator("#clock")).to_contain_text("Your time")
    unanswered = []
    page.route("**/news/*", lambda route: unanswered.append(route))
    expect(page.get_by_text("No connection")).to_be_visible(timeout=20_000)
    expect(page.locator("#clock")).to_be_hidden()
    page.unroute_all()
    expect(page.locator("#clock")).to_be_visible(timeout=30_000)
    allow_network_errors(page)


def test_a_table_keeps_its_stream_when_a_part_of_its_page_is_renewed(new_site, new_page):
    site, pages = new_site().serve("--workers", "0"), [new_page(**PHONE), new_page(**PHONE)]
    (match,) = site.matches(site.start_tournament(entrants=["Ana", "Ben"], game="block"))
    seats = site.api("POST", f"/matches/{match['id']}/room")["seats"]
    for page, seat in zip(pages, seats, strict=True):
        page.goto(seat["url"])
        expect(page.locator("#rack button")).to_have_count(7)
    first = next(page for page in pages if page.locator(".your-turn").count())
    (second,) = (page for page in pages if page is not first)
    second.evaluate("""() => new Promise((resolve) => {
        document.addEventListener("htmx:afterSettle", () => resolve());
        document.body.dispatchEvent(new Event("room:ended"));
    })""")
    with second.expect_request("**/live/*"):  # Only a page that follows it connects again.
        second.evaluate("() => dispatchEvent(new Event('online'))")
    first.locator("#rack button[aria-disabled=false]").first.tap()
    expect(second.locator("#table > g")).to_have_count(1)
