"""A public site, behind the Caddyfile that compose.yaml uses."""

import http.client
import os
import ssl
import subprocess
from contextlib import closing
from urllib.parse import urlencode

import psutil
import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser.steps import PHONE, sign_in
from tests.browser.test_play import move, open_room
from tests.browser.test_stream import expect_round, next_round
from tests.caddy import Caddy
from tests.programs import Site, empty_database, launch_chromium, program, wait_for
from tests.tournaments.club import names
from tournaments.accounts import throttle

PASSWORD = "six and five make eleven"


@pytest.fixture(scope="module")
def caddy(tmp_path_factory):
    with Caddy(tmp_path_factory.mktemp("caddy")) as running:
        yield running


@pytest.fixture(scope="module")
def site(caddy, tmp_path_factory):
    public = Site(tmp_path_factory.mktemp("site"), DOUBLESIX_URL=caddy.url)
    public.url = caddy.url
    public.database.parent.mkdir()
    public.database.write_bytes(empty_database())
    server = public.start("serve", "--port", caddy.site_port, "--workers", "1")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SSL_CERT_FILE", str(caddy.authority))
        try:
            lines = (line for line in server.stdout if "/sign-in/" in line)
            public.sign_in_link = next(lines).split()[-1]
            yield public
        finally:
            public.stop()
    assert "Traceback" not in public.log


@pytest.fixture(scope="module")
def driver():
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def browser(driver, caddy, tmp_path_factory):
    """A browser that checks certificates as usual, in a home that trusts Caddy's authority."""
    home = tmp_path_factory.mktemp("home")
    store = home / ".pki" / "nssdb"
    store.mkdir(parents=True)
    certutil = [program("certutil", "libnss3-tools"), "-d", f"sql:{store}"]
    subprocess.run([*certutil, "-N", "--empty-password"], check=True)
    subprocess.run([*certutil, "-A", "-n", "Caddy", "-t", "C,,", "-i", caddy.authority], check=True)
    return launch_chromium(driver, env=os.environ | {"HOME": str(home)})


def ask(caddy, path, form=None, source="127.0.0.1", headers=()):
    """Return the status of the answer to a request from that address."""
    trust = ssl.create_default_context(cafile=caddy.authority)
    connection = http.client.HTTPSConnection(
        "localhost", caddy.https_port, context=trust, source_address=(source, 0)
    )
    with closing(connection):
        connection.request("POST" if form else "GET", path, form and urlencode(form), dict(headers))
        return connection.getresponse().status


def test_a_browser_that_lacks_the_authority_refuses_the_site(driver, site):
    with launch_chromium(driver) as other, pytest.raises(Error, match="CERT_AUTHORITY_INVALID"):
        other.new_page().goto(site.url)


def test_plain_http_is_sent_on_and_no_other_port_is_open(caddy):
    with closing(http.client.HTTPConnection("localhost", caddy.http_port)) as connection:
        connection.request("GET", "/play/")
        # Caddy leaves out its own HTTPS port, which is 443 on a real site.
        assert connection.getresponse().getheader("Location") == "https://localhost/play/"
    sockets = psutil.Process(caddy.process.pid).net_connections()
    listening = {each.laddr for each in sockets if not each.raddr}
    assert listening == {("127.0.0.1", caddy.http_port), ("127.0.0.1", caddy.https_port)}


def test_the_owner_signs_in_and_uploads_a_file(page, new_page, site, tmp_path):
    sign_in(page, site.sign_in_link)
    page.goto(f"{site.url}/account/")
    for field in ("new_password1", "new_password2"):
        page.locator(f"[name={field}]").fill(PASSWORD)
    page.locator("[name=new_password2]").press("Enter")
    expect(page.get_by_text("Your password is set.")).to_be_visible()

    page, league = new_page(), site.api("POST", "/leagues", {"name": "Imported"})["slug"]
    answer = page.goto(f"{site.url}/leagues/{league}/import/")
    assert answer.header_value("Strict-Transport-Security") == "max-age=31536000"
    page.get_by_label("Username").fill("owner")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("main").get_by_role("button", name="Sign in").click()
    # Many proxies refuse a body of more than 1 MB.
    rows = [f"Ana,Ben,200-{score},{'x' * 30_000}" for score in range(100)]
    (tmp_path / "night.csv").write_text("\n".join(["Home,Away,Score,Notes", *rows]))
    page.get_by_label("File").set_input_files(tmp_path / "night.csv")
    page.get_by_role("button", name="Preview").click()
    expect(page.locator(".counts")).to_contain_text("100 added")
    page.get_by_role("button", name="Import").click()
    page.get_by_role("link", name="See the table").click()
    expect(page.locator(".standings tbody tr")).to_have_count(2)
    secure = {cookie["name"] for cookie in page.context.cookies() if cookie["secure"]}
    assert secure >= {"sessionid", "csrftoken"}


def test_a_live_page_is_told_of_a_change_at_once(page, site):
    pk = site.start_tournament(format="swiss", entrants=names(4))
    with page.expect_response("**/live/*") as stream:
        page.goto(f"{site.url}/tournaments/{pk}/seats/")
    # Polling would hide a stream that is held back, so listen to one directly as well.
    listen = """url => new Promise(done => {
        window.events = 0;
        new EventSource(url).onmessage = () => done(++window.events);
    })"""
    page.evaluate(listen, stream.value.url)
    next_round(site, pk)
    expect_round([page], 2)
    wait_for(lambda: page.evaluate("window.events > 1"))


def test_two_friends_play_in_a_room(new_page, site):
    links = open_room(site, "block", ["person", "person"], lead="any")
    pages = [new_page(**PHONE) for _ in links]
    for page, link in zip(pages, links, strict=True):
        assert link.startswith(site.url)
        page.clock.install()
        page.goto(link)
    for laid, mover in enumerate(pages, 1):
        move(mover)
        for page in pages:
            expect(page.locator("#table > g")).to_have_count(laid)


@pytest.mark.usefixtures("site")
def test_limits_count_the_visitors_real_address_whatever_they_claim(caddy):
    token = "t" * 32

    def guess(source, claimed):
        form = {"username": "nobody", "password": "wrong", "csrfmiddlewaretoken": token}
        headers = {
            "Content-Type": "application/x-www-form-urlencoded",
            "Cookie": f"csrftoken={token}",
            "Origin": caddy.url,
            "X-Forwarded-For": claimed,
        }
        return ask(caddy, "/sign-in/", form, source, headers)

    assert {guess("127.0.0.2", f"127.0.1.{n}") for n in range(throttle.SIGN_IN.most)} == {200}
    assert guess("127.0.0.2", "127.0.0.3") == 429
    assert guess("127.0.0.3", "127.0.0.2") == 200


def test_a_secret_link_stays_out_of_the_log_while_the_site_is_down(tmp_path):
    with Caddy(tmp_path) as alone:
        assert ask(alone, "/t/sample-secret/") == 502
        wait_for(lambda: "connection refused" in alone.log)
        assert "sample-secret" not in alone.log
