"""Any value of a setting works, or is refused under the setting's name."""

import os
import runpy
from pathlib import Path
from unittest import mock

import pytest
import yaml
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port, validate_host
from hypothesis import given
from hypothesis import strategies as st
from kombu.utils.url import url_to_parts

import doublesix.settings
from tests.programs import Redis, free_port
from tests.release.test_settings import EMAIL, VARIABLES


def load(**variables):
    folder = {"DOUBLESIX_DATA": os.environ["DOUBLESIX_DATA"]}
    with mock.patch.dict(os.environ, folder | EMAIL | variables, clear=True):
        return runpy.run_path(doublesix.settings.__file__)


@pytest.mark.parametrize("key", ["$abc", "$HOME", " a\\$b "])
def test_a_secret_key_is_used_exactly(key):
    assert load(DOUBLESIX_SECRET_KEY=key)["SECRET_KEY"] == key


@pytest.mark.parametrize(
    ("typed", "as_a_browser_sends_it"),
    [
        ("https://club.example.org/ \r", "https://club.example.org"),
        (" HTTPS://Club.Example.org.:443", "https://club.example.org"),
        ("https://dominó.example", "https://xn--domin-4ta.example"),
        ("http://straße.example:8000", "http://xn--strae-oqa.example:8000"),
        ("http://[2001:db8::1]:8000", "http://[2001:db8::1]:8000"),
    ],
)
def test_the_sites_address_is_one_that_django_accepts(typed, as_a_browser_sends_it):
    settings = load(DOUBLESIX_URL=typed)
    assert settings["CSRF_TRUSTED_ORIGINS"] == [settings["SITE_URL"]] == [as_a_browser_sends_it]
    host, _ = split_domain_port(as_a_browser_sends_it.partition("//")[2])
    assert validate_host(host, settings["ALLOWED_HOSTS"])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("a%2Fb", "a/b")]
    + [(each, each) for each in ("a/b", "12/b+c=", "a#b?c", "a@b/c", "[a]:b;c", "$a b", "100%")],
)
def test_a_password_may_hold_any_sign(typed, meant):
    settings = load(
        DATABASE_URL=f"postgres://ana:{typed}@db/club?application_name=a@b",
        REDIS_URL=f"redis://:{typed}@broker:6380/1",
        EMAIL_URL=f"smtp+tls://ana@example.org:{typed}@mail:587",
    )
    database = settings["DATABASES"]["default"]
    assert [database[key] for key in ("PASSWORD", "HOST", "NAME")] == [meant, "db", "club"]
    assert url_to_parts(settings["CELERY_BROKER_URL"])[1:6] == ("broker", 6380, None, meant, "1")
    email = [settings[f"EMAIL_HOST{key}"] for key in ("_USER", "_PASSWORD", "")]
    assert email == ["ana@example.org", meant, "mail"]


def test_an_at_sign_in_an_option_is_not_taken_for_a_password():
    database = load(DATABASE_URL="postgres://db:5432/club?user=ana@db")["DATABASES"]["default"]
    assert (database["HOST"], database["OPTIONS"]["user"]) == ("db", "ana@db")


@pytest.mark.parametrize(
    ("url", "security"),
    [
        ("smtps://mail:465", ["SSL"]),
        ("smtp+tls://mail:465", ["SSL"]),
        ("smtp+ssl://mail:2465", ["SSL"]),
        ("smtps://mail:587", ["TLS"]),
        ("smtp://mail:25", []),
    ],
)
def test_port_465_is_encrypted_from_the_start(url, security):
    settings = load(EMAIL_URL=url)
    assert [kind for kind in ("SSL", "TLS") if settings.get(f"EMAIL_USE_{kind}")] == security


WRONG = {
    "DOUBLESIX_URL": "club.org http://club.org/a http://club.org:x http://a_b.org http://[::1 "
    "http://a:b@club.org http://club.org?a http://* $URL",
    "DATABASE_URL": "mysql://db/club postgres://a:secret@db:x/club postgres://db sqlite:// "
    "sqlite:///a?b=c postgres://db/club?conn_max_age=long",
    "REDIS_URL": "broker redis://broker/first redis://:secret@broker:99999 redis://a..b "
    "redis://broker?ssl_ca_certs=a",
    "EMAIL_URL": "mail imap://mail smtp:// smtp://mail:x smtp://a:secretñ@mail filemail://",
    "DOUBLESIX_EMAIL_FROM": "Club",
    "DOUBLESIX_SECRET_KEY": "secret\udcff",
    "DOUBLESIX_PROXIES": f"-1 1.5 ² {'9' * 5000}",
    "DOUBLESIX_SIGN_UP": "$open",
    "DOUBLESIX_DATA": f"{__file__} $HOME/club ~nobody-at-all/club",
}


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_value_is_refused_by_name_and_no_secret_is_shown(name):
    for value in WRONG[name].split():
        with pytest.raises(ImproperlyConfigured, match=f"^{name} must") as refusal:
            load(**{name: value})
        assert "secret" not in str(refusal.value)


@pytest.mark.filterwarnings("ignore:SQLite URL")
@given(st.sampled_from(VARIABLES), st.data())
def test_no_slip_of_the_hand_gives_a_traceback(variable, data):
    name, _, values, _ = variable
    value = data.draw(st.sampled_from(values))
    at = data.draw(st.integers(0, len(value)))
    slip = data.draw(st.text(" \n$/:@#?[]%=,.ñ℀²0a", max_size=4))
    try:
        load(**{name: value[:at] + slip + value[at + data.draw(st.integers(0, 3)) :]})
    except ImproperlyConfigured as refusal:
        assert name in str(refusal)  # noqa: PT017


def test_redis_accepts_a_password_with_signs(new_site):
    redis = Redis("--requirepass", "a/b;c#d@e")
    redis.start()
    try:
        site = new_site(REDIS_URL=f"redis://:a/b;c#d@e@127.0.0.1:{redis.port}/0 ")
        assert "Broker: ok" in site.run("doctor").stdout
    finally:
        redis.stop()


@pytest.mark.parametrize("rest", ["club", "club?colour=red", "c" * 64])
def test_a_database_that_cannot_be_used_is_named(new_site, rest):
    site = new_site(DATABASE_URL=f"postgres://127.0.0.1:{free_port()}/{rest}")
    assert "DATABASE_URL" in site.run("serve", "--port", "0", status=1).stderr


def test_compose_gives_no_name_to_an_image_that_it_builds():
    compose = yaml.safe_load((Path(__file__).parents[2] / "compose.yaml").read_text())
    built = [service for service in compose["services"].values() if "build" in service]
    assert [service.get("image") for service in built] == [None, None]


def test_in_compose_the_service_that_migrates_keeps_its_backups():
    checkout = Path(__file__).parents[2]
    services = yaml.safe_load((checkout / "compose.yaml").read_text())["services"]
    assert services["worker"]["depends_on"] == {"web": {"condition": "service_healthy"}}
    assert services["web"]["volumes"] == ["web:/data"]
    assert "DOUBLESIX_DATA=/data\n" in (checkout / "Dockerfile").read_text()
