from collections import Counter

from playwright.sync_api import expect

from tests.browser.steps import new_tournament, start

PLAYERS = [f"Player {letter}" for letter in "ABCDEFGHIJKLMN"]


def score_the_round(page):
    for left in (3, 2, 1):
        expect(page.locator("form.match")).to_have_count(left)
        page.locator("[name=score_0]").first.fill("200")
        page.locator("[name=score_1]").first.fill(str(40 * left))
        page.keyboard.press("Enter")
    expect(page.locator("form.match")).to_have_count(0)


def test_fourteen_rotate_for_four_rounds_with_a_correction_and_a_withdrawal(page, site):
    new_tournament(page, site)
    page.get_by_label("Format").select_option("rotating")
    page.get_by_label("Game", exact=True).select_option("partners")
    page.get_by_label("Entrants").fill("\n".join(PLAYERS))
    page.get_by_label("Rounds").fill("4")
    start(page)
    score_the_round(page)

    page.locator("a.match").first.click()
    page.locator("[name=score_0]").fill("120")
    page.locator("[name=score_1]").fill("200")
    page.get_by_label("Reason").fill("Read the wrong way round")
    page.get_by_role("button", name="Save the result").click()
    page.get_by_role("button", name="Pair the next round").click()
    score_the_round(page)

    page.get_by_role("link", name="Organise", exact=True).click()
    page.get_by_label("Who is leaving").select_option(label="Player C")
    page.get_by_role("button", name="Withdraw").click()
    for _round in (3, 4):
        page.get_by_role("button", name="Pair the next round").click()
        score_the_round(page)
    expect(page.get_by_role("heading", level=1)).to_contain_text("Finished")
    expect(page.get_by_text("Withdrawn: Player C")).to_be_visible()
    expect(page.locator(".standings tbody tr")).to_have_count(14)

    matches = site.matches(1)
    assert (matches[0]["scores"], matches[0]["revision"]) == ([120, 200], 2)
    assert "Player C" not in str([match for match in matches if match["round"] > 2])
    sides = Counter(frozenset(side) for match in matches for side in match["sides"])
    assert max(sides.values()) == 1  # No partner twice, and no second rest.
    table = site.api("GET", "/tournaments/1/standings")["items"]
    assert sorted(row["played"] for row in table) == [2] + [4] * 13
