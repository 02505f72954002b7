from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.browser.steps import sign_in
from tests.programs import wait_for

PRINTS = """def play(view):
    print("<img src=x> holding", view["hand"])
    return view["legal"][0]
"""


def test_an_author_steps_through_what_the_bot_printed_and_copies_the_command(page, site):
    site.tokens["organiser"] = site.token("owner")  # The account that the link signs in.
    league = site.api("POST", "/leagues", {"name": "Class", "public": False})["slug"]
    deadline = datetime.fromtimestamp(site.database.stat().st_mtime + 3600, UTC)  # By its clock.
    terms = {"entries_close_at": deadline.isoformat(), "class_contest": True, "bots": ["heavy"]}
    plan = {"name": "Cup", "format": "round-robin", "game": "block", "matches_per_pair": 2} | terms
    plan["description"] = "No opening books.\n\nThe winner gets a cake."
    pk = site.api("POST", f"/leagues/{league}/tournaments", plan)["id"]
    site.submit_entry(pk, "mine", PRINTS)
    [bot] = site.api("GET", f"/bots?league={league}")["items"]
    wait_for(lambda: site.api("GET", f"/bots/{bot['slug']}")["status"] == "active")
    site.api("POST", f"/tournaments/{pk}/rounds?confirm=true")
    site.finished(pk)
    match = site.api("GET", f"/bots/{bot['slug']}/matches")["items"][0]
    note = match["log"]["moves"][0]

    sign_in(page, site.sign_in_link)
    page.goto(f"{site.url}/matches/{match['id']}/replay/#hand={note['hand']}")
    expect(page.locator("#not-asked")).to_be_visible()
    page.locator("#moves button", has_text="<img src=x> holding").first.click()
    panel = page.locator("#own-bot")
    expect(panel.locator(".output")).to_have_text(note["output"])
    panel.get_by_text("The view that it had").click()
    expect(panel.locator(".view")).to_contain_text(f'"random_seed": {note["random_seed"]}')
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    panel.get_by_role("button", name="Copy the command").click()
    expect(panel.get_by_role("button")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == (
        f"doublesix ask bot.py match-{match['id']}.dom --hand {note['hand']} "
        f"--move {note['move']} --random-seed {note['random_seed']}"
    )
    for width in (360, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
