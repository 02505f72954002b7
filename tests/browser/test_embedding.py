"""A club's own site, on another origin, frames a table and reads the API."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.browser.steps import allow_network_errors


@pytest.fixture
def club_site(tmp_path):
    """Publishes some HTML on another port, and returns its address."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()

        def publish(html):
            name = f"{len(list(tmp_path.iterdir()))}.html"
            head = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">'
            (tmp_path / name).write_text(head + html, encoding="utf-8")
            return f"http://127.0.0.1:{server.server_port}/{name}"

        yield publish
        server.shutdown()


def expect_refused(page, address):
    with page.expect_console_message(lambda line: "frame-ancestors" in line.text):
        page.goto(address)
    expect(page.frame_locator("iframe").locator("main, table")).to_have_count(0)
    page.errors[:] = [error for error in page.errors if "frame-ancestors" not in error]


def test_another_site_frames_a_public_table_and_nothing_else(new_page, shared_site, club_site):
    site = shared_site
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    pk = site.start_tournament(entrants=["Ana", "Zunzún"])
    page.goto(f"{site.url}/tournaments/{pk}/")
    page.locator("#table .share summary").click()
    page.locator("#table-copy-code").click()
    expect(page.locator("#table-copy-code")).to_have_text("Copied")
    framing = club_site(page.evaluate("navigator.clipboard.readText()"))

    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(framing)
    frame = page.frame_locator("iframe")
    leader = frame.locator("tbody tr").first
    expect(leader).to_contain_text("Ana")
    (match,) = site.matches(pk)
    scores = [100 if side == ["Zunzún"] else 5 for side in match["sides"]]
    site.api("PUT", f"/matches/{match['id']}/result", {"scores": scores})
    expect(leader).to_contain_text("Zunzún")
    fits = "root => root.scrollWidth <= innerWidth && root.scrollHeight <= innerHeight"
    assert frame.locator("html").evaluate(fits)

    read = "address => fetch(address).then(answer => answer.json())"
    table = page.evaluate(read, f"{site.url}/api/v1/tournaments/{pk}/standings")
    assert table["items"][0]["name"] == "Zunzún"

    other = new_page()
    expect_refused(other, club_site(f'<iframe src="{site.url}/tournaments/{pk}/"></iframe>'))

    site.api("PATCH", "/leagues/club", {"public": False})
    expect(frame.locator("#live")).to_be_empty()
    expect_refused(other, framing)
    for each in (page, other):
        each.close()
        allow_network_errors(each)
