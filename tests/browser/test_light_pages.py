"""What a phone downloads, and what it does when the site is busy."""

from playwright.sync_api import expect

from tests.browser.steps import scroll_to_chart
from tests.tournaments.club import names

PHONE = {"viewport": {"width": 360, "height": 640}}


def plotly_fetched_by(page):
    fetched = []
    page.on("request", lambda sent: "plotly" in sent.url and fetched.append(sent.url))
    return fetched


def test_plotly_comes_only_when_a_chart_is_in_view(site, new_page):
    pk = site.start_tournament(entrants=names(4))
    match = site.matches(pk)[0]["id"]
    site.api("PUT", f"/matches/{match}/result", {"hands": [[60, 0], [0, 20], [45, 0]]})
    phone = new_page(viewport={"width": 360, "height": 160})
    fetched = plotly_fetched_by(phone)
    phone.goto(f"{site.url}/matches/{match}/")
    expect(phone.locator("#score-plot")).to_have_css("height", "360px")
    expect(phone.locator("[data-figure]")).not_to_be_in_viewport()
    phone.wait_for_load_state("networkidle")
    assert not fetched
    scroll_to_chart(phone)
    expect(phone.locator("#score-plot .main-svg").first).to_be_visible()
    assert len(fetched) == 2


def test_a_live_page_that_is_told_to_wait_says_so_and_recovers(site, new_page):
    pk = site.start_tournament(entrants=names(4))
    phone, url = new_page(**PHONE), f"{site.url}/tournaments/{pk}/"
    phone.goto(url)
    phone.route(url, lambda route: route.fulfill(status=503, headers={"Retry-After": "3"}), times=1)
    expect(phone.get_by_text("Reconnecting…")).to_be_visible()
    site.api("PUT", f"/matches/{site.matches(pk)[0]['id']}/result", {"scores": [137, 5]})
    expect(phone.locator(".match.finished")).to_contain_text("137")
    expect(phone.get_by_text("Reconnecting…")).to_be_hidden()
    phone.errors.clear()
