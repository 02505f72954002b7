"""Downloading an account's data, and deleting the account."""

import json
from base64 import b64decode

import pytest
from django.apps import apps
from django.contrib.auth import get_user
from django.test import Client

from engine.arena import bundles
from tests.tournaments.club import FIRST, Api, refit
from tests.tournaments.pages import press
from tests.tournaments.worker import work
from tournaments.accounts import throttle, users
from tournaments.bots import checks, erasing, ladders, runs, trials
from tournaments.hall.table_codes import table_codes
from tournaments.models import (
    Bot,
    BotLog,
    BotVersion,
    Bundle,
    Job,
    Match,
    Result,
    Role,
    RoomSeat,
    TableCode,
    Token,
    Tournament,
    Trial,
    User,
)

PASSWORD = "a long enough phrase"


def delete(caller, **body):
    path = "/api/v1/me/deletion?confirm=true"
    return caller.client.post(path, body, content_type="application/json")


def test_the_download_has_ones_own_details_and_no_secret(api, league, link, ana, as_ana, client):
    pk = api.start([{"name": "Ana", "number": "own-7"}, {"name": "Ben", "number": "other-8"}])
    api.play_out(pk)
    player, match = link(league), Match.objects.get()
    league.players.filter(name="Ana").update(sex="f", born=1980)
    for name in ("Ana", "Ben"):
        penalty = {"name": name, "points": 1, "reason": f"{name} was late"}
        api.send("POST", f"/tournaments/{pk}/penalties", penalty)
        match.sanctions.create(
            player=league.players.get(name=name),
            card_given="yellow",
            card="yellow",
            reason=f"{name} signalled",
        )
    as_ana.upload(FIRST)
    as_ana.send("POST", "/rooms", {"game": "block", "seats": ["person", "person"]})
    client.force_login(ana)
    file = client.get("/account/data.json")
    assert file["Content-Disposition"].startswith("attachment")
    data = json.loads(file.content)
    assert data == as_ana.get("/me/data")

    assert data["account"]["username"] == "ana-account"
    assert data["memberships"] == [{"league": "club", "role": "player"}]
    (own,) = data["players"]
    assert (own["id"], own["number"], own["sex"], own["born"]) == (player.pk, "own-7", "f", 1980)
    assert [(each["match"], each["score"]) for each in own["matches"]] == [(match.pk, 100)]
    reasons = [each["reason"] for each in own["sanctions"] + own["penalties"]]
    assert reasons == ["Ana signalled", "Ana was late"]
    source = b64decode(data["bots"][0]["versions"][0]["source_zip_base64"])
    assert bundles.files(source) == {"bot.py": FIRST.encode()}
    assert [each["game"] for each in data["rooms"]] == ["block"]
    secrets = [*RoomSeat.objects.values_list("token", flat=True), ana.tokens.get().digest]
    for hidden in (*secrets, ana.password, "other-8", "Ben was", "Ben signalled"):
        assert hidden not in file.text


def test_deleting_unlinks_and_leaves_the_results_whole(api, league, link, ana, as_ana, client):
    pk = api.start(["Ana", "Ben", "Cleo"])
    player = link(league)
    ana.memberships.update(role=Role.SCORER)
    as_ana.play_out(pk)
    as_ana.send("POST", "/rooms", {"game": "block", "seats": ["person", "person"]})
    ana.set_password(PASSWORD)
    ana.save()
    refit()

    def published():
        paths = ("standings", "ratings", "players")
        exported = Client().get("/leagues/club/results.csv")
        assert exported.status_code == 200
        return (
            [api.get(f"/leagues/club/{p}")["items"] for p in paths],
            api.matches(pk),
            exported.getvalue(),
        )

    before = published()
    client.force_login(ana)
    page = press(client.get("/account/delete/"), "Delete my account", password="a guess")
    assert "That is not your password" in page.text
    page = press(page, "Delete my account", password=PASSWORD)
    assert "Your account has been deleted" in page.text
    assert not get_user(client).is_authenticated
    assert not User.objects.filter(pk=ana.pk).exists()
    as_ana.get("/me", 401)
    refit()
    assert published() == before
    player.refresh_from_db()
    assert player.user is None
    assert set(RoomSeat.objects.values_list("name", flat=True)) == {""}


def test_a_token_does_not_stand_for_the_password(ana, as_ana):
    ana.set_password(PASSWORD)
    ana.save()
    assert delete(as_ana).status_code == 422
    for _attempt in range(throttle.DELETION.most - 1):
        throttle.spend(throttle.DELETION, ana.pk)
    assert delete(as_ana, password=PASSWORD).status_code == 429
    throttle.forgive(throttle.DELETION, ana.pk)
    assert delete(as_ana, password=PASSWORD).status_code == 204
    assert not Token.objects.exists()


def test_a_leagues_only_owner_is_told_which_leagues(
    api, league, organiser, another_league, person, client
):
    another_league("Other")
    assert "only owner of: Club, Other." in delete(api).json()["detail"]
    person("owner")
    client.force_login(organiser)
    assert "only owner of: Other." in client.get("/account/delete/").text
    assert "only owner of: Other." in client.post("/account/delete/").text
    assert organiser.memberships.count() == 2


def test_the_sites_last_owner_stays(db):
    first, second = users.ensure_owner(), User.objects.create_superuser("second")
    assert delete(Api(first)).status_code == 204
    assert "site's only owner" in delete(Api(second)).json()["detail"]


@pytest.mark.parametrize("is_site_owner", [False, True])
def test_the_links_that_it_saw_are_renewed(api, person, client, is_site_owner):
    (code,) = table_codes(Tournament.objects.get(pk=api.start()))
    users.ensure_owner()
    client.force_login(
        User.objects.create_superuser("second") if is_site_owner else person("organiser")
    )
    assert "has been deleted" in press(client.get("/account/delete/"), "Delete my account").text
    assert TableCode.objects.get().code != code.code


@pytest.mark.slow
@pytest.mark.postgresql
def test_its_bots_stop_and_lose_their_source_and_keep_their_matches(
    api, as_ana, client, monkeypatch
):
    monkeypatch.setattr(ladders, "_schedule", lambda tournament, fit: None)
    as_ana.upload(FIRST)
    work()
    played = api.start(bots=["mine", "tidy"], rules={"target": 10})
    work()
    before = api.table(played), Result.objects.get().record
    running = api.start(bots=["mine", "heavy"])
    as_ana.upload(FIRST + "# The second version.\n")
    assert delete(as_ana).status_code == 204
    work()

    assert (api.table(played), Result.objects.get(match__tournament=played).record) == before
    assert Result.objects.get(match__tournament=running).is_walkover
    bot = Bot.objects.get(slug="mine")
    assert list(bot.versions.order_by("number").values_list("status")) == [
        ("benched",),
        ("rejected",),
    ]
    for data in Bundle.objects.values_list("data", flat=True):
        assert bundles.files(bytes(data)) == {"bot.py": erasing.ERASED}
    assert (bot.owner.is_active, bot.owner.has_usable_password()) == (False, False)
    page = client.get("/bots/mine/")
    assert page.status_code == 200
    assert ("House bot" in page.text, "ana-account" in page.text) == (False, False)
    api.create(bots=["mine", "tidy"], status=422)


@pytest.mark.slow
@pytest.mark.postgresql
def test_its_bots_names_lose_its_own_wherever_they_were_copied(api, as_ana, client, monkeypatch):
    monkeypatch.setattr(ladders, "_schedule", lambda tournament, fit: None)
    api.upload(FIRST)
    added = as_ana.upload(FIRST)
    typed = as_ana.upload(FIRST, name="Ana-Account_2")
    assert added["name"] == "mine (ana-account)"
    work()
    slugs = ["mine", added["slug"], typed["slug"]]
    pk = api.start(bots=slugs, rules={"target": 30})
    work()
    api.confirming.send(
        "POST", f"/tournaments/{pk}/withdrawals", {"name": added["name"], "strike_out": True}
    )
    refit()
    assert delete(as_ana).status_code == 204
    refit()

    for model in apps.get_app_config("tournaments").get_models():
        assert "ana-account" not in str(list(model.objects.values_list())).lower(), model
    nobody = Bot.objects.exclude(owner=None).latest("pk").owner.username
    assert {row["name"] for row in api.table(pk)} == {"mine", f"{nobody}_2"}
    assert Result.objects.filter(record__contains=f": mine ({nobody})\n").exists()
    for bot in Bot.objects.filter(owner__username=nobody):
        assert client.get(bot.get_absolute_url()).status_code == 200
    rivals = BotLog.objects.filter(version__bot__slug="mine", match__tournament=pk)
    assert rivals
    for log in rivals:
        assert runs.notes_in(log, log.match.results.exclude(record="").get().record)


@pytest.mark.slow
def test_a_check_that_was_running_keeps_nothing_that_its_bot_printed(as_ana):
    as_ana.upload("print('my secret')\n" + FIRST)
    store = checks.check(BotVersion.objects.get().pk)
    assert delete(as_ana).status_code == 204
    store()
    assert not BotLog.objects.exists()


@pytest.mark.slow
@pytest.mark.parametrize("was_forfeited", [False, True])
def test_a_comparison_that_was_running_stays_stopped(as_ana, monkeypatch, was_forfeited):
    monkeypatch.setattr(trials, "_SECONDS_AT_A_TIME", 0)
    as_ana.upload(FIRST)
    as_ana.upload(FIRST + "# The second version.\n")
    old, new = BotVersion.objects.order_by("number")
    trial = Trial.objects.create(version=new, against=old, seed="1")
    store = trials.play_more_deals(trial.pk)
    assert delete(as_ana).status_code == 204
    if was_forfeited:
        trials.stop(trial.pk, "A traceback, with lines of the source")
    else:
        store()
    assert list(Trial.objects.values_list("verdict", "fault")) == [("stopped", "")]
    assert not Job.objects.filter(kind=Job.Kind.TRIAL).exists()
