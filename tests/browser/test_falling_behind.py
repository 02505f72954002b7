"""Pages left open while things change elsewhere, and typists quicker than the network."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import PHONE, allow_network_errors
from tests.tournaments.club import names

pytestmark = pytest.mark.thorough


@pytest.fixture
def site(shared_site):
    return shared_site


@pytest.fixture
def desk(new_page, owner):
    page = new_page(storage_state=owner)
    yield page
    allow_network_errors(page)


@pytest.fixture
def pk(site):
    return site.start_tournament(format="swiss", entrants=names(6))


@pytest.fixture
def phone(new_page, desk, site, pk):
    desk.goto(f"{site.url}/tournaments/{pk}/print/cards/")
    page = new_page(**PHONE)
    page.goto(desk.locator(".table-codes a").first.text_content())
    desk.goto(f"{site.url}/tournaments/{pk}/desk/")
    return page


def add(phone, *points):
    for box, number in zip(phone.locator(".pads input").all(), points, strict=True):
        box.fill(str(number))
    phone.get_by_role("button", name="Add the hand").click()


def send(phone):
    phone.get_by_role("button", name="Send the result").click()


def finish_the_round(site, pk):
    for match in site.matches(pk):
        site.api("PUT", f"/matches/{match['id']}/result", {"scores": [100, 1]})
    site.api("POST", f"/tournaments/{pk}/rounds")


def test_a_sheet_is_one_across_tabs_and_codes(phone, desk, site, pk):
    add(phone, 20, 0)
    tab = phone.context.new_page()
    tab.goto(phone.url)
    add(tab, 40, 0)
    add(tab, 0, 35)
    expect(phone.locator("[data-total]")).to_have_text(["60", "35"])
    desk.goto(f"{site.url}/tournaments/{pk}/hall/")
    desk.get_by_role("button", name="Revoke and reprint").click()
    add(phone, 85, 0)
    send(phone)
    expect(phone.get_by_text("Ask the desk for the new code")).to_be_visible()
    phone.goto(desk.locator(".table-codes a").text_content())
    expect(phone.get_by_text("The desk has 145–35")).to_be_visible()


def test_a_sheet_says_whether_what_it_shows_was_sent(phone):
    phone.locator(".pads input").first.fill("105")
    phone.get_by_role("button", name="Add the hand").dblclick()
    phone.context.set_offline(True)
    send(phone)
    expect(phone.get_by_text("No connection")).to_be_visible()
    phone.get_by_role("button", name="Add the hand").click()
    phone.context.set_offline(False)
    expect(phone.get_by_text("Sent to the desk")).to_be_visible()
    expect(phone.locator("#sheet tbody tr")).to_have_count(1)
    phone.get_by_role("button", name="Undo").click()
    add(phone, 0, 105)
    phone.reload()
    expect(phone.get_by_text("This sheet has not been sent")).to_be_visible()
    expect(phone.get_by_text("The desk has 105–0")).to_be_visible()


def test_the_next_round_gets_its_own_sheet_while_the_last_is_still_due(phone, site, pk):
    phone.route("**/sheet/", lambda route: route.abort())
    add(phone, 105, 0)
    send(phone)
    finish_the_round(site, pk)
    expect(phone.locator(".heading")).to_contain_text("Round 2")
    expect(phone.locator("[data-total]")).to_have_text(["0", "0"])
    add(phone, 0, 30)
    phone.unroute("**/sheet/")
    refusal = "Round 1, table 1, 105–0: The desk has already confirmed 100–1"
    expect(phone.get_by_text(refusal)).to_be_visible()
    phone.reload()
    expect(phone.locator("[data-total]")).to_have_text(["0", "30"])


def test_the_desk_keeps_what_is_typed_during_a_save_and_through_a_reload(desk, site, pk):
    desk.goto(f"{site.url}/tournaments/{pk}/desk/")
    desk.route("**/desk/scores/", lambda route: None)
    desk.keyboard.type("2\n105\n40\n3\n101\n55\n1\n100\n")
    desk.unroute_all(behavior="ignoreErrors")
    desk.reload()
    expect(desk.get_by_text("Tables still out (1)")).to_be_visible()
    desk.locator("#id_score_1").fill("7")
    desk.keyboard.press("Enter")
    expect(desk.get_by_text("Stored at table 1")).to_be_visible()
    assert [match["scores"] for match in site.matches(pk)] == [[100, 7], [105, 40], [101, 55]]
    desk.keyboard.type("3\n55\n101\n")
    expect(desk.get_by_text("To correct it, give a reason")).to_be_visible()
    desk.keyboard.press("ArrowDown")
    desk.keyboard.type("Sides swapped\n")
    expect(desk.get_by_text("Stored at table 3")).to_be_visible()
    assert site.matches(pk)[2]["scores"] == [55, 101]


def test_the_desk_follows_a_pairing_with_a_number_and_the_minutes_left_typed(desk, site, pk):
    desk.goto(f"{site.url}/tournaments/{pk}/desk/")
    desk.keyboard.type("2")
    desk.get_by_label("Minutes").fill("30")
    finish_the_round(site, pk)
    expect(desk.locator("#entry h2")).to_have_text("Round 2")
    expect(desk.get_by_label("Minutes")).to_have_value("30")
    expect(desk.get_by_label("Minutes")).to_be_focused()
    desk.get_by_label("Table number").focus()
    desk.keyboard.type("\n100\n1\n")
    expect(desk.get_by_text("Stored at table 2 of round 2")).to_be_visible()


def test_saving_one_tables_score_keeps_the_others(desk, site, pk):
    desk.goto(f"{site.url}/tournaments/{pk}/")
    boxes = desk.locator("form.match input[type=number]")
    for index, score in enumerate(["100", "1", "102", "3"]):
        boxes.nth(index).fill(score)
    desk.get_by_role("button", name="Save").first.click()
    expect(desk.get_by_text("Saved:")).to_be_visible()
    assert [box.input_value() for box in boxes.all()] == ["102", "3", "", ""]


def test_check_in_shows_newcomers_takes_a_double_tap_and_says_when_a_tap_fails(desk, site):
    league = site.api("POST", "/leagues", {"name": "Club"})["slug"]
    plan = {"name": "Cup", "format": "swiss", "game": "block", "entrants": ["Ana", "Ben"]}
    pk = site.api("POST", f"/leagues/{league}/tournaments", plan)["id"]
    desk.goto(f"{site.url}/tournaments/{pk}/hall/")
    box = desk.get_by_role("button", name="Check in").first.bounding_box()
    for _tap in range(2):
        desk.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(desk.get_by_text("1 of 2 here")).to_be_visible()
    site.api("POST", f"/tournaments/{pk}/entrants", {"entrants": ["Cleo"]})
    expect(desk.get_by_text("1 of 3 here")).to_be_visible()
    desk.route("**/check-in/*/", lambda route: route.abort())
    desk.get_by_role("button", name="Check in").first.click()
    expect(desk.get_by_text("may not be saved")).to_be_visible()


def test_a_page_says_when_its_session_ends_or_its_league_turns_private(desk, new_page, site, pk):
    reader = new_page()
    reader.goto(f"{site.url}/tournaments/{pk}/seats/")
    desk.goto(f"{site.url}/tournaments/{pk}/desk/")
    desk.context.clear_cookies(name="sessionid")
    site.api(
        "PATCH", f"/leagues/{site.api('GET', f'/tournaments/{pk}')['league']}", {"public": False}
    )
    for page, words in ((desk, "You have been signed out"), (reader, "you may no longer see it")):
        expect(page.get_by_text(words)).to_be_visible()
        link = page.get_by_role("link", name="Sign in and come back")
        expect(link).to_have_attribute("href", f"/sign-in/?next={page.url.removeprefix(site.url)}")
    expect(desk.get_by_text("Tables still out (3)")).to_be_visible()


def test_a_lone_scorer_learns_of_being_signed_out_at_the_next_score(desk, site, pk):
    desk.goto(f"{site.url}/tournaments/{pk}/desk/")
    desk.context.clear_cookies(name="sessionid")
    desk.keyboard.type("1\n100\n5\n")
    expect(desk.get_by_text("You have been signed out")).to_be_visible()


def test_the_wall_shows_long_names_whole(page, site):
    long = [f"María del Carmen Rodríguez de la Fuente {end}" for end in ("y Ruiz", "Sanz", "Gil")]
    pk = site.start_tournament(format="swiss", entrants=[*long, "Ana"])
    page.goto(f"{site.url}/tournaments/{pk}/wall/")
    expect(page.locator(".three span")).to_have_count(4)
    fits = "s => s.scrollWidth <= s.clientWidth && s.scrollHeight <= s.parentElement.clientHeight"
    assert [name.evaluate(fits) for name in page.locator(".three span").all()] == [True] * 4
