"""A person's public leagues are shown together only if they wish it, and private ones never."""

import pytest
from django.test import Client

from tests.tournaments.pages import press
from tournaments.leagues import claims, manage, members, players, together


@pytest.fixture
def own(another_league, link):
    return {
        name: link(another_league(name, is_public=name != "Cellar"))
        for name in ("Harbour", "Plaza", "Cellar")
    }


@pytest.fixture
def shown(own, as_ana):
    assert as_ana.send("PATCH", "/me", {"shows_leagues_together": True})["shows_leagues_together"]
    return own


def test_it_is_off_until_it_is_chosen(own, browser_of_ana):
    def page():
        return Client().get(own["Harbour"].get_absolute_url()).text

    assert "Plaza" not in page()
    press(browser_of_ana.get("/me/"), "Show my leagues together")
    assert f'<a href="{own["Plaza"].get_absolute_url()}">Plaza</a>' in page()
    assert "ana-account" not in page()
    press(browser_of_ana.get("/me/"), "Keep my leagues apart")
    assert "Plaza" not in page()


def test_a_private_league_is_shown_in_neither_direction_to_anybody(shown, ana, organiser, client):
    for reader in (ana, organiser):
        client.force_login(reader)
        assert "Cellar" not in client.get(shown["Harbour"].get_absolute_url()).text
        page = client.get(shown["Cellar"].get_absolute_url())
        assert (page.status_code, "Harbour" in page.text) == (200, False)


CHANGES = {
    "private": lambda api, ana, plaza: api.send("PATCH", "/leagues/plaza", {"public": False}),
    "renamed": lambda api, ana, plaza: api.send("PATCH", "/leagues/plaza", {"name": "Square"}),
    "removed": lambda api, ana, plaza: manage.delete_league(plaza.league),
    "unlinked": lambda api, ana, plaza: claims.unlink(ana, plaza.pk),
    "expelled": lambda api, ana, plaza: members.set_role(plaza.league, ana, None),
    "deleted": lambda api, ana, plaza: players.delete_player(plaza),
    "off": lambda api, ana, plaza: together.choose(ana, is_shown=False),
}


def updated_after(change, player):
    """What an open page of that player is sent after the change. It is empty if nothing is new."""
    player.league.refresh_from_db()
    seen = {"Seen-Revision": str(player.league.version)}
    assert Client().get(player.get_absolute_url(), headers=seen).status_code == 204
    change()
    return Client().get(player.get_absolute_url(), headers=seen).text


@pytest.mark.parametrize("change", CHANGES)
def test_a_page_that_was_kept_drops_a_league_at_once(shown, api, ana, change):
    text = updated_after(lambda: CHANGES[change](api, ana, shown["Plaza"]), shown["Harbour"])
    assert ("Harbour" in text, "Plaza" in text) == (True, False)


def test_a_page_that_was_kept_gains_a_league_at_once(shown, another_league, link):
    assert "Market" in updated_after(lambda: link(another_league("Market")), shown["Harbour"])
