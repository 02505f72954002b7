"""Slips of the hand in a hall, news that must reach a phone, and pages that must fit."""

import re
import sys
import unicodedata

import pytest
from playwright.sync_api import expect

from analytics.names import plain
from tests.browser.steps import PHONE, allow_network_errors
from tests.tournaments.club import names

# Safari 15.4 has no `AbortSignal.timeout`, and leaves a form's button out of its data.
OLDEST_SAFARI = """
  delete AbortSignal.timeout;
  window.FormData = class extends FormData { constructor(form) { super(form); } };
"""


@pytest.fixture
def site(shared_site):
    return shared_site


@pytest.fixture
def desk(new_page, owner):
    page = new_page(storage_state=owner)
    page.context.add_init_script(OLDEST_SAFARI)
    yield page
    allow_network_errors(page)


@pytest.fixture
def pk(site, desk):
    pk = site.start_tournament(format="swiss", entrants=names(6))
    desk.goto(f"{site.url}/tournaments/{pk}/desk/")
    return pk


@pytest.fixture
def cards_of(site, desk):
    def read(pk):
        page = desk.request.get(f"{site.url}/tournaments/{pk}/print/cards/").text()
        return re.findall(r'href="(http[^"]*/t/[^"]*)"', page)

    return read


def scores(site, pk):
    return [match["scores"] for match in site.matches(pk)]


def store(site, match, *points):
    site.api("PUT", f"/matches/{match['id']}/result", {"scores": points})


def next_round(site, pk, *points):
    for match in site.matches(pk):
        store(site, match, *points)
    site.api("POST", f"/tournaments/{pk}/rounds")


def add(phone, *points):
    for box, number in zip(phone.locator(".pads input").all(), points, strict=True):
        box.fill(str(number))
    phone.locator("#sheet form button").click()


def send(phone):
    phone.get_by_role("button", name="Send the result").click()
    expect(phone.get_by_text("Sent to the desk")).to_be_visible()


def test_a_name_is_found_however_it_is_typed(page, site):
    typed = {
        "Sean O’Brien": ["Sean O’Brien", "o'brien", "obrien sean", "O´Brien"],
        "Ana Weiß": ["Ana Weiß", "WEISS"],
        "Łukasz Núñez-Gil": ["lukasz", "nunez gil"],
        "Οδυσσέας": ["Οδυσ", "ΟΔΥΣΣΕΑΣ"],
    }
    pk = site.start_tournament(format="swiss", entrants=list(typed))
    page.goto(f"{site.url}/tournaments/{pk}/seats/")
    for name, searches in typed.items():
        for search in searches:
            page.get_by_label("Your name").fill(search)
            expect(page.locator(".place:visible div b")).to_have_text([name])


def test_the_search_finds_every_spelling_that_the_server_takes_for_the_same(page, site):
    letters = map(chr, range(sys.maxunicode + 1))
    spelt = [f"a{each}a" for each in letters if unicodedata.category(each)[0] != "C"]
    pairs = [(name, plain(name)) for name in [*spelt, "a\u200da"] if name != plain(name)]
    assert len(pairs) > 10_000
    page.goto(f"{site.url}/tournaments/{site.start_tournament(entrants=names(2))}/seats/")
    disagreements = """async (pairs) => {
      const { src } = document.querySelector("script[src$='hall.js']");
      const { fold } = await import(new URL("names.js", src));
      return pairs.filter(([name, key]) => fold(name) !== fold(key));
    }"""
    assert page.evaluate(disagreements, [list(pair) for pair in pairs]) == []


def test_a_room_and_the_tapping_page_connect_on_the_oldest_safari(new_page, site):
    phone = new_page(**PHONE)
    phone.add_init_script(OLDEST_SAFARI)
    room = site.api("POST", "/rooms", {"game": "block", "seats": ["person", "tidy"]})
    phone.goto(room["seats"][0]["url"])
    expect(phone.locator("#rack button").first).to_be_visible()
    phone.goto(f"{site.url}/record/")
    phone.get_by_label("Game", exact=True).select_option("block")
    phone.get_by_label("Players", exact=True).fill("Ana\nBen")
    phone.get_by_role("button", name="Start recording").click()
    expect(phone.get_by_role("button", name="A Ana")).to_be_visible()


def test_no_key_of_the_form_answers_a_question_or_drops_it(desk, site, pk):
    desk.keyboard.type("1\n2040\n55\n")
    expect(desk.get_by_text("stray digit")).to_be_visible()
    for key in ("Enter", "Enter", "Enter", "Escape", "Escape"):
        desk.keyboard.press(key)
    desk.keyboard.type("2\n100\n5\n2\n5\n100\n")
    expect(desk.get_by_text("give a reason")).to_be_visible()
    desk.keyboard.type("\n3\n100\n7\n")
    expect(desk.get_by_text("Stored at table 3")).to_be_visible()
    assert scores(site, pk) == [None, [100, 5], [100, 7]]
    desk.keyboard.press("ArrowDown")
    desk.keyboard.press("Enter")
    expect(desk.get_by_text("Stored at table 1")).to_be_visible()
    assert scores(site, pk) == [[2040, 55], [100, 5], [100, 7]]


def test_an_update_leaves_the_focus_where_it_was_and_never_moves_it_to_a_neighbour(desk, site, pk):
    first, second, third = site.matches(pk)
    clock = desk.get_by_role("button", name="Start the clock")
    clock.focus()
    store(site, first, 100, 1)
    expect(desk.get_by_text("Tables still out (2)")).to_be_visible()
    expect(clock).to_be_focused()
    link = desk.locator(f"a[href='/matches/{second['id']}/']")
    link.focus()
    store(site, second, 100, 2)
    expect(desk.get_by_text("Tables still out (1)")).to_be_visible()
    expect(link).to_be_focused()
    clock.focus()
    store(site, third, 100, 3)
    expect(desk.get_by_role("button", name="Pair the next round")).to_be_visible()
    expect(desk.locator("#live")).to_be_focused()


def test_entries_outlast_their_tab_in_order_and_one_that_was_dropped_stays_so(desk, site, pk):
    desk.keyboard.type("3\n2040\n5\n")
    expect(desk.get_by_text("stray digit")).to_be_visible()
    desk.keyboard.press("ArrowDown")
    desk.keyboard.press("Escape")
    desk.route("**/desk/scores/", lambda route: route.abort())
    desk.keyboard.type("1\n100\n40\n1\n40\n100\n2\n101\n55\n")
    expect(desk.locator("[data-state=retrying]")).to_be_visible()
    desk.close()
    tab = desk.context.new_page()
    tab.goto(f"{site.url}/tournaments/{pk}/desk/")
    expect(tab.get_by_text("Stored at table 2")).to_be_visible()
    assert scores(site, pk) == [[100, 40], [101, 55], None]
    expect(tab.locator("[data-state=asked] > b")).to_have_text(["Round 1 · #1 · 40–100"])


def test_the_desk_goes_back_to_correct_the_last_round(desk, site, pk):
    next_round(site, pk, 100, 1)
    desk.get_by_role("link", name="Correct a result of round 1").click()
    expect(desk.get_by_text("Later rounds stay as they were paired")).to_be_visible()
    desk.keyboard.type("2\n1\n100\n")
    desk.get_by_label("give a reason").fill("Sides swapped")
    desk.keyboard.press("Enter")
    expect(desk.get_by_text("Stored at table 2 of round 1")).to_be_visible()
    assert scores(site, pk) == [[100, 1], [1, 100], [100, 1], None, None, None]
    desk.get_by_role("link", name="Back to round 2").click()
    expect(desk.locator("#entry h2")).to_have_text("Round 2")


def test_a_phone_hears_at_its_next_table_that_the_desk_stored_the_opposite(
    new_page, site, pk, cards_of
):
    cards, agreed, overruled = cards_of(pk), new_page(**PHONE), new_page(**PHONE)
    for phone, card, points in ((agreed, cards[0], (0, 105)), (overruled, cards[1], (105, 0))):
        phone.goto(card)
        add(phone, *points)
        send(phone)
        phone.goto("about:blank")
    next_round(site, pk, 0, 105)
    overruled.goto(cards[2])
    news = overruled.locator("#earlier p")
    expect(news).to_contain_text("Round 1, table 2, 105–0: The desk has already confirmed 0–105")
    news.get_by_role("button", name="OK").click()
    expect(news).to_have_count(0)
    agreed.goto(cards[2])
    agreed.wait_for_function(
        "() => Object.values(localStorage).join().includes('isSettled\":true')"
    )
    expect(agreed.locator("#earlier p")).to_have_count(0)

    correction = {"scores": [105, 0], "revision": 1, "reason": "A slip"}
    site.api("PUT", f"/matches/{site.matches(pk)[0]['id']}/result", correction)
    agreed.reload()
    expect(agreed.locator("#earlier")).to_contain_text("already confirmed 105–0")


def test_a_phone_hears_that_its_pairing_was_undone(new_page, site, pk, cards_of):
    phone = new_page(**PHONE)
    phone.goto(cards_of(pk)[0])
    add(phone, 105, 0)
    send(phone)
    site.api("DELETE", f"/tournaments/{pk}/rounds/last?roll_back=true")
    site.api("POST", f"/tournaments/{pk}/rounds")
    expect(phone.locator("#earlier")).to_contain_text("105–0: The seats at this table have changed")
    expect(phone.locator("[data-total]")).to_have_text(["0", "0"])
    assert site.matches(pk)[0]["status"] == "ready"


@pytest.mark.parametrize(("wins", "won"), [("highest", ["2", "1"]), ("lowest", ["1", "2"])])
def test_a_phone_counts_the_games_of_a_best_of_three(new_page, site, cards_of, wins, won):
    pk = site.start_tournament(entrants=names(2), game="other", rules={"wins": wins}, best_of=3)
    phone = new_page(**PHONE)
    phone.goto(cards_of(pk)[0])
    add(phone, 100, 90)
    add(phone, 10, 100)
    expect(phone.locator("[data-total]")).to_have_text(["1", "1"])
    expect(phone.locator("[data-send].primary")).to_have_count(0)
    add(phone, 100, 95)
    expect(phone.locator("[data-total]")).to_have_text(won)
    expect(phone.locator("[data-send].primary")).to_have_count(1)
    send(phone)
    expect(phone.get_by_text(f"The desk has {'–'.join(won)} (")).to_be_visible()


def test_five_players_hands_stand_under_their_names(new_page, site, cards_of):
    plan = {"format": "rotating", "game": "mexican-train", "table_size": 5}
    pk = site.start_tournament(entrants=[f"Maximiliano {name}" for name in names(5)], **plan)
    phone = new_page(**PHONE)
    phone.goto(cards_of(pk)[0])
    add(phone, 0, 11, 22, 33, 144)
    seated = [name for (name,) in site.matches(pk)[0]["sides"]]
    expect(phone.locator("#sheet th")).to_have_text(["Hand", *seated])
    expect(phone.locator("#sheet td")).to_have_text(["1.", "0", "11", "22", "33", "144"])
    assert phone.evaluate("document.documentElement.scrollWidth") == 360


BROKEN_WORDS = """() => [...document.querySelectorAll("th, th span, .pads span")]
  .flatMap((cell) => [...cell.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE))
  .flatMap((node) => [...node.data.matchAll(/\\p{L}+/gu)].filter((word) => {
    const range = new Range();
    range.setStart(node, word.index);
    range.setEnd(node, word.index + word[0].length);
    return range.getClientRects().length > 1;
  }).map(String))"""


def test_no_sheet_of_five_breaks_a_name_on_a_phone(new_page, owner, site, cards_of):
    plan = {"format": "rotating", "game": "mexican-train", "table_size": 5}
    pk = site.start_tournament(entrants=[f"Maximiliano {name}" for name in names(5)], **plan)
    phone = new_page(storage_state=owner, **PHONE)
    (match,) = site.matches(pk)

    def broken_at(url):
        phone.goto(url)
        if "/t/" in url:
            add(phone, 0, 11, 22, 33, 144)
        expect(phone.locator("th:visible", has_text="Maximiliano").first).to_be_visible()
        assert phone.evaluate("document.documentElement.scrollWidth") == 360
        return phone.evaluate(BROKEN_WORDS)

    broken = [broken_at(cards_of(pk)[0]), broken_at(f"{site.url}/tournaments/{pk}/print/sheets/")]
    site.api("PUT", f"/matches/{match['id']}/result", {"hands": [[0, 11, 22, 33, 144]]})
    assert [*broken, broken_at(f"{site.url}/matches/{match['id']}/")] == [[], [], []]


def test_a_small_projector_shows_all_the_tables_that_are_out(new_page, site):
    pk = site.start_tournament(format="swiss", entrants=names(40))
    wall = new_page(viewport={"width": 1280, "height": 720})
    wall.goto(f"{site.url}/tournaments/{pk}/wall/")
    out = wall.locator(".wall footer span")
    expect(out).to_contain_text(", ".join(map(str, range(1, 21))))
    box, seats = out.bounding_box(), wall.locator("[data-slide]").bounding_box()
    assert seats["y"] + seats["height"] <= box["y"] <= 720 - box["height"]
    assert box["x"] + box["width"] <= 1280


@pytest.mark.parametrize("name", ["P", "MARÍA DEL CARMEN RODRÍGUEZ Y "])
def test_every_printed_page_of_a_seating_list_has_its_title(page, site, name):
    pk = site.start_tournament(format="swiss", entrants=[f"{name}{n}" for n in range(100)])
    page.goto(f"{site.url}/tournaments/{pk}/print/seating/")
    titles = page.locator(".paper h2").all_text_contents()
    assert "Cup · Round 1 · By name page 2 of" in titles[1]
    assert page.locator(".by-name li").count() == 2 * page.locator(".by-table li").count() == 100
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == len(titles)


def test_a_sanction_outlasts_a_reload_and_its_late_copy_does_not_bring_it_back(site, desk):
    pk = site.start_tournament(format="swiss", entrants=names(6), rules={"target": 100})
    desk.goto(f"{site.url}/tournaments/{pk}/desk/")
    expect(desk.get_by_label("Table number")).to_be_focused()
    desk.keyboard.type("1\n100\n50s2 40")
    desk.reload()
    expect(desk.get_by_label("Seat and sanction")).to_have_value("2 40")
    with desk.expect_request("**/desk/scores/") as sent:
        desk.get_by_label("Seat and sanction").press("Enter")
    expect(desk.locator("#stored")).to_contain_text("40 points off")
    desk.goto(f"{site.url}/matches/{site.matches(pk)[0]['id']}/")
    desk.get_by_role("button", name="Lift").click()
    expect(desk.get_by_text("The sanction is lifted.")).to_be_visible()
    assert "already stored" in desk.request.fetch(sent.value).text()
    assert site.api("GET", f"/tournaments/{pk}/sanctions")["count"] == 0
