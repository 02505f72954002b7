"""A secretary publishes a league, and members read it from a disk and from a club's website."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.browser.steps import sign_in
from tests.tournaments.teams.pubs import legs, team


@pytest.fixture
def web_host(tmp_path):
    """The address of a static server, which shows the test's folder."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def enter(site, fixture):
    card = legs(fixture, [1], {"Lion": [61], "Swan": [40]})
    site.api("PUT", f"/matches/{fixture['id']}/result", {"legs": card})


def read(page, root):
    """Walk the files on a phone. They may ask for nothing but each other."""
    asked, failed = [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("requestfailed", lambda request: failed.append((request.url, request.failure)))
    page.on("response", lambda answer: answer.status >= 400 and failed.append(answer.url))

    def follow(name):
        page.wait_for_load_state()
        page.get_by_role("link", name=name, exact=True).first.click()
        expect(page.locator("#made")).to_have_text(stamp)
        page.wait_for_load_state()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.goto(f"{root}/index.html")
    stamp = page.locator("#made").inner_text()
    assert stamp.startswith("Published ")
    follow("Honours")
    follow("Dashboards")
    page.locator("[data-figure]").first.scroll_into_view_if_needed()
    expect(page.locator(".plot .main-svg").first).to_be_visible()
    for name in ("Pubs", "Matches and table", "Lion"):
        follow(name)
    expect(page.get_by_role("link", name="Download a copy")).to_be_visible()
    # Following a link cuts short whatever the last page was still loading.
    assert [each for each in failed if "net::ERR_ABORTED" not in each] == []
    assert all(url.startswith((root, "data:")) for url in asked), asked


def test_a_league_is_published_as_a_zip_and_kept_up_in_a_folder(
    new_site, page, new_page, tmp_path, web_host
):
    site, kept = new_site().serve("--workers", "0"), tmp_path / "our league"
    plan = {"card": [1], "matches_per_pair": 2, "starts": "2026-01-05"}
    pk = site.start_tournament(name="Pubs", entrants=[team("Lion"), team("Swan")], **plan)
    first, second = site.matches(pk)
    enter(site, first)
    sign_in(page, site.sign_in_link)
    page.goto(f"{site.url}/leagues/club/")
    page.get_by_role("link", name="Publish").click()
    page.get_by_role("button", name="Make a zip").click()
    with page.expect_download(timeout=120_000) as download:
        page.get_by_role("link", name="Download the zip").click(timeout=120_000)
    with ZipFile(download.value.path()) as archive:
        archive.extractall(tmp_path / "unpacked")
    page.get_by_label("Folder").fill(str(kept))
    page.get_by_role("button", name="Keep it up to date").click()
    expect(page.get_by_text("It is up to date.")).to_be_visible()
    page.close()
    enter(site, second)
    site.stop()
    assert "Traceback" not in site.log
    assert "2 of 2 matches played" in (kept / f"tournaments/{pk}/index.html").read_text("utf-8")

    phone = {"viewport": {"width": 360, "height": 740}}
    read(on_disk := new_page(**phone), (tmp_path / "unpacked").as_uri())
    expect(on_disk.get_by_text("Subscribe")).to_be_hidden()
    read(at_home := new_page(**phone), f"{web_host}/our%20league")
    calendar = at_home.url.replace("http:", "webcal:").replace("index.html", "calendar.ics")
    expect(at_home.get_by_role("link", name="Subscribe")).to_have_attribute("href", calendar)
