"""Saying "This is me", and the organiser's answer."""

import pytest
from django.test import Client

from tests.tournaments.club import Api
from tests.tournaments.pages import press
from tests.tournaments.teams.pubs import team
from tournaments.accounts import throttle
from tournaments.leagues import manage, members
from tournaments.leagues.roster import PlayerRef
from tournaments.models import Claim, Invitation, League, Role


@pytest.fixture
def player(api, league):
    api.create(["Ana", "Ben", "Cleo"])
    return league.players.get(name="Ana")


def claim(caller, player, status=None):
    return caller.send("POST", f"/players/{player.pk}/claims", status=status)


def roles(user):
    return list(user.memberships.values_list("role", flat=True))


@pytest.mark.parametrize("path", ["/me/", "/leagues/club/members/"])
@pytest.mark.parametrize("answer", ["Yes", "No"])
def test_an_organiser_answers_with_one_tap(player, ana, browser_of_ana, visit, path, answer):
    url = player.get_absolute_url()
    assert f'href="/sign-in/?next={url}">This is me' in Client().get(url).text
    assert "You have asked to be Ana in Club" in press(browser_of_ana.get(url), "This is me").text
    assert "This is me" not in browser_of_ana.get(url).text
    assert "ana-account" not in visit("scorer").get("/me/").text
    page = visit("organiser").get(path)
    assert "Yes makes them a member" in page.text
    assert press(page, answer).request["PATH_INFO"] == path
    assert not Claim.objects.exists()
    expected = ([player], [Role.PLAYER]) if answer == "Yes" else ([], [])
    assert (list(ana.players.all()), roles(ana)) == expected
    assert ("This is me" in Client().get(url).text) == (answer == "No")


def test_accepting_keeps_a_higher_role_and_ends_the_rival_claims(api, player, person, as_ana):
    scorer = person("scorer")
    first, rival = claim(Api(scorer), player), claim(as_ana, player)
    assert api.get("/leagues/club/claims")["items"] == [first, rival]
    assert api.client.put(f"/api/v1/leagues/club/claims/{first['id']}").status_code == 204
    assert (scorer.players.get(), roles(scorer)) == (player, [Role.SCORER])
    assert (
        "already been"
        in api.send("PUT", f"/leagues/club/claims/{rival['id']}", status=404)["detail"]
    )
    assert "another account" in claim(as_ana, player, 409)["detail"]


def test_a_claim_is_answered_only_in_its_league_and_withdrawn_only_by_its_maker(
    api, player, as_ana, another_league
):
    pk = claim(as_ana, player)["id"]
    another_league("Other")
    api.send("PUT", f"/leagues/other/claims/{pk}", status=404)
    as_ana.send("PUT", f"/leagues/club/claims/{pk}", status=403)
    api.client.delete(f"/api/v1/me/claims/{pk}")
    assert Claim.objects.exists()
    as_ana.client.delete(f"/api/v1/me/claims/{pk}")
    assert not Claim.objects.exists()
    api.client.delete(f"/api/v1/leagues/club/claims/{claim(as_ana, player)['id']}")
    assert (Claim.objects.exists(), as_ana.get("/me")["players"]) == (False, [])


def test_an_account_has_one_player_in_a_league(league, organiser, player, ana, as_ana, link):
    ben = league.players.get(name="Ben")
    claim(as_ana, player)
    assert "already asked to be Ana" in claim(as_ana, ben, 409)["detail"]
    Claim.objects.all().delete()
    link(league)
    assert "already Ana" in claim(as_ana, ben, 409)["detail"]
    members.invite(league, Role.PLAYER, organiser, PlayerRef(id=ben.pk))
    members.accept(Invitation.objects.get(), ana)
    assert ana.players.get() == ben


def test_only_a_real_person_can_be_claimed(api, league, player, as_ana, browser_of_ana):
    api.create([team("Lion"), team("Swan")], card=[1])
    api.create(bots=["tidy", "heavy"])
    for name in ("Lion", "tidy"):
        assert "not a person" in claim(as_ana, league.players.get(name=name), 409)["detail"]
    League.objects.update(is_sample=True)
    assert "sample" in claim(as_ana, player, 409)["detail"]
    assert "This is me" not in browser_of_ana.get(player.get_absolute_url()).text


def test_claims_are_rate_limited(player, ana, as_ana):
    for _attempt in range(throttle.CLAIM.most):
        throttle.spend(throttle.CLAIM, ana.pk)
    claim(as_ana, player, 429)


def test_only_the_person_unlinks_and_stays_a_member(api, league, player, ana, link, browser_of_ana):
    link(league)
    api.client.delete(f"/api/v1/me/players/{player.pk}")
    assert ana.players.exists()
    press(browser_of_ana.get("/me/"), "This is not me")
    assert (ana.players.exists(), roles(ana)) == (False, [Role.PLAYER])


def test_a_claim_goes_with_its_member_its_player_or_its_league(
    api, league, player, person, another_league, as_ana
):
    claim(Api(person("player")), player)
    members.set_role(league, person("player"), None)
    stray = league.players.create(name="Stray", key="stray")
    claim(as_ana, stray)
    api.client.delete(f"/api/v1/leagues/club/players/{stray.pk}")
    other = another_league("Other")
    claim(as_ana, other.players.get())
    manage.delete_league(other)
    assert not Claim.objects.exists()


def test_a_merge_moves_a_claim_unless_the_player_has_an_account(
    api, league, player, as_ana, link, person
):
    claim(as_ana, league.players.create(name="Anna", key="anna"))
    api.send("POST", "/leagues/club/merges", {"keep": "Ana", "drop": "Anna"})
    assert Claim.objects.get().player == player
    league.players.create(name="Anita", key="anita")
    link(league, "Anita", person("player"))
    api.send("POST", "/leagues/club/merges", {"keep": "Ana", "drop": "Anita"})
    assert (person("player").players.get(), Claim.objects.exists()) == (player, False)


def test_a_merge_of_two_accounts_players_asks_whose_it_is(api, league, player, ana, link, person):
    league.players.create(name="Anna", key="anna")
    link(league, "Ana", person("player"))
    link(league, "Anna")
    body = {"keep": "Ana", "drop": "Anna"}
    (question,) = api.send("POST", "/leagues/club/merges", body, 409)["questions"]
    assert list(question["choices"].values()) == ["the-player", "ana-account"]
    api.send("POST", "/leagues/club/merges", body | {"answers": {question["id"]: str(ana.pk)}})
    assert (ana.players.get(), person("player").players.exists()) == (player, False)
