import pytest

from tests.tournaments.pages import press
from tournaments.web import addresses

ADAPTERS = {"192.168.64.1": "en5", "172.17.0.1": "docker0", "10.0.0.5": "en0"}


@pytest.fixture(autouse=True)
def laptop(monkeypatch):
    monkeypatch.setattr(addresses, "_adapters", lambda: ADAPTERS)
    monkeypatch.setattr(addresses, "_on_the_default_route", lambda: "10.0.0.5")
    monkeypatch.setattr(addresses, "is_in_a_container", lambda: False)
    monkeypatch.setattr(addresses, "_reached", set())


@pytest.fixture
def browser(visit):
    client = visit("organiser")
    client.defaults |= {"HTTP_HOST": "localhost:8000", "SERVER_NAME": "0.0.0.0"}
    return client


@pytest.fixture
def hall(api, browser):
    pk = api.start()
    return lambda page="hall/", **sent: browser.get(f"/tournaments/{pk}/{page}", **sent)


def test_the_default_route_comes_first_unless_it_is_a_virtual_adapter(monkeypatch):
    assert addresses.on_the_network() == ["10.0.0.5", "192.168.64.1", "172.17.0.1"]
    monkeypatch.setattr(addresses, "_on_the_default_route", lambda: "172.17.0.1")
    assert addresses.on_the_network()[-1] == "172.17.0.1"


def test_codes_carry_an_address_that_phones_can_reach(hall, settings):
    assert "Phones cannot reach" in hall("print/cards/", SERVER_NAME="127.0.0.1").text
    assert "http://10.0.0.5:8000/t/" in hall("print/cards/").text
    assert 'notice error">\n' not in hall("print/cards/").text
    settings.SITE_URL = "https://open.example.org"
    assert "https://open.example.org/t/" in hall("print/cards/").text
    assert "Connecting phones" not in hall().text


@pytest.mark.parametrize(
    ("typed", "site", "warning"),
    [
        ("172.17.0.1:8000", "http://172.17.0.1:8000", "does not look like an address on the Wi-Fi"),
        (" http://10.0.0.9:8000/x ", "http://10.0.0.9:8000", "does not have the address"),
        ("localhost:8000", "http://localhost:8000", "Phones cannot reach this address"),
        ("laptop.local:8000", "http://laptop.local:8000", "No phone has opened this address"),
    ],
)
def test_a_chosen_address_is_printed_after_a_warning(hall, typed, site, warning):
    press(hall(), "Use this address", other=typed)
    cards = hall("print/cards/").text
    assert f"{site}/t/" in cards
    assert warning in cards


def test_a_listed_address_replaces_a_typed_one_and_can_be_left_to_the_site_again(hall):
    press(hall(), "Use this address", other="laptop.local:8000")
    press(hall(), "Use this address", listed="http://192.168.64.1:8000")
    assert "http://192.168.64.1:8000/t/" in hall("print/cards/").text
    press(hall(), "Use this address", listed="")
    assert "http://10.0.0.5:8000/t/" in hall("print/cards/").text


def test_a_containers_own_address_is_warned_of_and_its_hosts_is_not(hall, monkeypatch):
    monkeypatch.setattr(addresses, "is_in_a_container", lambda: True)
    assert "runs in a container" in hall("print/cards/").text
    press(hall(), "Use this address", other="192.168.1.20:8000")
    assert hall("print/cards/").context["address_trouble"] is None


def test_only_another_device_at_the_printed_address_counts_as_a_phone(hall, client):
    client.get("/", HTTP_HOST="10.0.0.5:8000", REMOTE_ADDR="10.0.0.5")
    client.get("/", HTTP_HOST="192.168.64.1:8000", REMOTE_ADDR="192.168.64.2")
    assert "No phone has connected" in hall("hall/phones/").text
    client.get("/", HTTP_HOST="10.0.0.5:8000", REMOTE_ADDR="10.0.0.77")
    assert "A phone has connected" in hall("hall/phones/").text
    assert "No phone has opened" not in hall("print/cards/").text
