"""Pages are told of changes by one stream, however many tabs are open."""

from playwright.sync_api import expect

from tests.browser.steps import allow_network_errors
from tests.programs import kill_with_children
from tests.tournaments.club import names


def next_round(site, pk):
    for match in site.matches(pk):
        if match["status"] == "ready":
            site.api("PUT", f"/matches/{match['id']}/result", {"scores": [100, 1]})
    site.api("POST", f"/tournaments/{pk}/rounds")


def expect_round(tabs, number):
    for tab in tabs:
        expect(tab.locator("#live")).to_contain_text(f"Round {number}")


def test_eight_tabs_keep_up_when_the_one_that_listens_closes_and_through_a_restart(page, site):
    pk = site.start_tournament(format="swiss", entrants=names(16))
    tabs = [page, *(page.context.new_page() for _ in range(7))]
    for number, tab in enumerate(tabs):
        tab.goto(f"{site.url}/tournaments/{pk}/{'seats' if number % 2 else 'wall'}/?tab={number}")
    next_round(site, pk)
    expect_round(tabs, 2)
    tabs.pop(0).close()
    next_round(site, pk)
    expect_round(tabs, 3)

    kill_with_children(site.server)
    expect(tabs[-1].get_by_text("Reconnecting")).to_be_visible()
    site.serve("--port", site.url.rpartition(":")[2])
    expect(tabs[-1].get_by_text("Reconnecting")).to_be_hidden()
    next_round(site, pk)
    expect_round(tabs, 4)


def test_an_open_page_asks_for_nothing_until_it_has_changed(page, site):
    pk = site.start_tournament(format="swiss", entrants=names(4))
    page.clock.install()
    with page.expect_response("**/live/*"):
        page.goto(f"{site.url}/tournaments/{pk}/seats/")
    asked = []
    page.on("request", lambda request: request.url.endswith("/seats/") and asked.append(request))
    page.clock.run_for(5000)
    next_round(site, pk)
    expect_round([page], 2)
    assert [request.response().status for request in asked] == [200]


def test_a_page_keeps_up_where_no_stream_gets_through(page, site):
    pk = site.start_tournament(format="swiss", entrants=names(4))
    page.route("**/live/*", lambda route: route.abort())
    page.goto(f"{site.url}/tournaments/{pk}/seats/")
    next_round(site, pk)
    expect_round([page], 2)
    page.close()
    allow_network_errors(page)


def test_a_page_follows_a_change_of_language_in_another_tab(page, site):
    pk = site.start_tournament(format="swiss", entrants=names(4))
    page.goto(f"{site.url}/tournaments/{pk}/seats/")
    page.context.add_cookies([{"name": "django_language", "value": "es", "url": site.url}])
    next_round(site, pk)
    expect(page.locator("h1")).to_have_text("¿Dónde me siento?")
    expect(page.locator("#live")).to_contain_text("Ronda 2")
