"""Opening, restarting and stopping a real site."""

import http.cookiejar
import re
import signal
import socket
import stat
import subprocess
import urllib.request
from pathlib import Path
from urllib.parse import unquote, urlencode, urlsplit

import psutil
import pytest

from doublesix import browser
from tests import laptop
from tests.programs import Site, family, wait_for

pytestmark = pytest.mark.slow


class Owner:
    def __init__(self, link):
        self.url = f"http://{urlsplit(link).netloc}"
        cookies = urllib.request.HTTPCookieProcessor(http.cookiejar.CookieJar())
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), cookies)
        path = link.removeprefix(self.url)
        self.first_page = self.send(path, path)

    def get(self, path, data=None):
        with self.opener.open(self.url + path, data) as answer:
            return answer.read().decode()

    def send(self, page, action, **fields):
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.get(page))[1]
        return self.get(action, urlencode(fields | {"csrfmiddlewaretoken": token}).encode())


def a_phone_can_connect(site):
    with socket.socket() as phone:
        return phone.connect_ex((laptop.PHONES, urlsplit(site.url).port)) == 0


def have_ended(processes):
    def has_ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return wait_for(lambda: all(map(has_ended, processes)))


def link_in(address):
    page = Path(unquote(urlsplit(address).path))
    assert stat.S_IMODE(page.stat().st_mode) == 0o600
    return re.search(r'href="([^"]+)"', page.read_text())[1]


@pytest.mark.parametrize("can_exec", [True, False])
def test_phones_are_let_in_by_a_fresh_process_on_the_same_port_and_it_stops(new_site, can_exec):
    site = laptop.set_up(new_site(), can_exec=can_exec).serve()
    owner, port = Owner(site.sign_in_link), urlsplit(site.url).port
    before = family(site.server)[1:]
    assert before
    assert not a_phone_can_connect(site)
    assert "starting again" in owner.send("/owner/", "/owner/phones/", allow="")
    assert site.read_banner().url == f"http://{laptop.PHONES}:{port}"
    have_ended(before)
    assert a_phone_can_connect(site)
    assert f"{site.url}</code>" in owner.get("/owner/")
    after = family(site.server)
    assert "The site has stopped" in owner.send("/owner/", "/owner/stop/")
    assert site.server.wait(30) == 0
    have_ended(after)
    assert site.log == ""


def test_the_choice_is_remembered_keeps_strangers_bots_out_and_yields_to_a_named_host(new_site):
    site = laptop.set_up(new_site())
    (site.database.parent / "preferences.json").write_text('{"phones_may_connect": true}')
    site.serve("--workers", "0", "--host", "127.0.0.1")
    assert not a_phone_can_connect(site)
    site.stop()
    site.serve("--workers", "0")
    assert a_phone_can_connect(site)
    owner = Owner(site.sign_in_link.replace(laptop.PHONES, "127.0.0.1"))
    site.tokens["stranger"] = site.run("user", "stranger").stdout.strip()
    with pytest.raises(AssertionError, match="may not submit bots"):
        site.upload_bot("Mine", "pass", "stranger")
    owner.send("/owner/", "/owner/phones/")
    assert not a_phone_can_connect(site.read_banner())
    site.server.send_signal(signal.SIGINT)
    assert site.server.wait(30) == 0


def test_where_a_parent_runs_the_site_killing_it_leaves_nothing(new_site):
    site = laptop.set_up(new_site(), can_exec=False).serve("--workers", "0")
    _parent, child = family(site.server)
    site.server.kill()
    site.server.wait()
    assert have_ended([child])


def test_with_every_owner_switched_off_it_offers_no_dead_link_but_a_way_in(new_site):
    site = new_site()
    site.skip_migrating()
    screen = laptop.MockBrowser(site)
    site.run("shell", "-c", "User.objects.create_superuser('gone', is_active=False)")
    site.serve("--open", "--workers", "0")
    assert site.sign_in_link is None
    assert "switched off. Make a new one: doublesix createsuperuser" in site.banner
    assert link_in(screen.opened()[0]) == f"{site.url}/"
    assert "gone is switched off" in site.run("user", "gone", "--link", status=1).stderr
    site.run("createsuperuser", "--noinput", "--username=marta", "--email=")
    again = site.run("serve", "--open", "--no-browser").stdout
    assert ">marta</a>" in Owner(re.search(r"http://\S+/sign-in/\S+", again)[0]).first_page


def test_two_openings_at_once_share_one_site_on_a_free_port(new_site):
    with socket.create_server(("127.0.0.1", 0)) as another_program:
        taken = another_program.getsockname()[1]
        site = laptop.set_up(new_site(), usual_port=taken)
        screen = laptop.MockBrowser(site)
        (site.database.parent / "serving.txt").write_text("http://127.0.0.1:1")  # From a crash.
        rename = "from tournaments.accounts.users import ensure_owner; owner = ensure_owner(); "
        rename += "owner.username = 'marta'; owner.set_password('x'); owner.save()"
        site.run("shell", "-c", rename)
        openings = [site.start("serve", "--open", "--workers", "0") for _ in range(2)]
        (second,) = wait_for(lambda: [each for each in openings if each.poll() is not None])
        opened = screen.opened(2)
    assert second.returncode == 0
    assert all(each.startswith("file://") for each in opened)  # The token is in no argument.
    owner = Owner(link_in(opened[-1]))
    assert f"running already, at {owner.url}/" in second.stdout.read()
    assert urlsplit(owner.url).port != taken
    assert ">marta</a>" in owner.first_page
    assert "How will you begin?" in owner.first_page
    assert site.log == ""


def test_only_open_without_no_browser_opens_one(new_site):
    site = laptop.set_up(new_site())
    screen = laptop.MockBrowser(site)
    site.serve("--workers", "0")
    assert site.url in site.run("serve", "--open", "--no-browser").stdout
    assert not list(site.folder.rglob("doublesix-sign-in.html"))
    site.run("serve", "--open")
    assert link_in(screen.opened()[0]).startswith(site.url)


@pytest.mark.parametrize(
    ("name", "environment", "is_opened"),
    [
        ("browser", {}, True),
        ("x-www-browser", {}, True),
        ("browser", {"DISPLAY": ""}, False),
        ("browser", {"SSH_CONNECTION": "::1 1 ::1 22"}, False),
        ("lynx", {}, False),
        ("lynx", {"BROWSER": ""}, False),
        ("www-browser", {}, False),
    ],
)
def test_a_browser_needs_a_screen_and_is_never_one_for_text(
    tmp_path, monkeypatch, settings, name, environment, is_opened
):
    site, started = Site(tmp_path, TERM="xterm"), []
    screen = laptop.MockBrowser(site, name)
    settings.DATA_FOLDER = tmp_path
    for variable, value in (site.env | environment).items():
        monkeypatch.setenv(variable, value)

    class Noted(subprocess.Popen):
        def __init__(self, *args, **options):
            super().__init__(*args, **options)
            started.append(self)

    monkeypatch.setattr(subprocess, "Popen", Noted)
    browser.show("http://127.0.0.1:1/")
    for each in started:
        each.wait(30)
    assert bool(screen.opened() if is_opened else screen.noted.read_text()) == is_opened
