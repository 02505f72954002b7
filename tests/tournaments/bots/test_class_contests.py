"""A class joins by one link, enters bots that nobody else sees, and is marked."""

import csv
import io
import json
import re
import shlex
import zipfile
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from doublesix.cli import main
from engine.records import read_records
from tests.tournaments.club import CRASHES, FIRST, HEAVIEST, Api
from tests.tournaments.pages import press
from tests.tournaments.worker import work
from tournaments.accounts import throttle, users
from tournaments.bots import ladders
from tournaments.leagues import manage
from tournaments.models import Bot, Entrant, League, Membership, Role

# It passes its check, which is played to 100, and fails in the contest.
FAILS_LATER = 'def play(view):\n    return view["legal"][100 - view["rules"]["target"]]\n'


@pytest.fixture(autouse=True)
def no_ladder_matches(monkeypatch):
    monkeypatch.setattr(ladders, "_schedule", lambda tournament, fit: None)


def plan(**more):
    deadline = (timezone.now() + timedelta(hours=1)).isoformat()
    terms = {"bots": [], "entries_close_at": deadline, "class_contest": True}
    return {"name": "Cup", "format": "round-robin", "game": "block"} | terms | more


@pytest.fixture
def contest(api):
    api.send("PATCH", "/leagues/club", {"public": False})
    return api.create(**plan(rules={"target": 30}, entries_per_account=1, matches_per_pair=2))["id"]


def student(name, league="club"):
    user = users.ensure_user(name)
    Membership.objects.get_or_create(
        league=League.objects.get(slug=league), user=user, role=Role.PLAYER
    )
    client = Api(user)
    client.client.force_login(user)
    return client


def submit(author, pk, source=FIRST, name="mine", status=201, share=True, filename="bot.py"):
    file = SimpleUploadedFile(filename, source.encode() if type(source) is str else source)
    form = {"name": name, "file": file, "share_source": share}
    answer = author.client.post(f"/api/v1/tournaments/{pk}/bots", form)
    assert answer.status_code == status, answer.content
    return answer.json()


def download(api, pk, name):
    answer = api.client.get(f"/api/v1/tournaments/{pk}/{name}")
    assert answer.status_code == 200
    return answer.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def sheet(api, pk):
    return list(csv.DictReader(io.StringIO(download(api, pk, "marks.csv").decode("utf-8-sig"))))


def test_one_link_serves_a_class_until_it_is_revoked(api, league, visit, monkeypatch):
    page = press(visit("organiser").get("/leagues/club/members/"), "Make a link", reusable="on")
    link = re.search(r"/invitations/[\w-]{20,}/", page.text)[0]
    monkeypatch.setattr(throttle, "SIGN_UP", throttle.SIGN_UP._replace(most=0))
    for name in ("ana", "ben"):
        form = {"username": name, "password1": "a long phrase", "password2": "a long phrase"}
        assert Client().post("/sign-up/?next=/invitations/x/", form).status_code == 429
        press(Client().post(f"/sign-up/?next={link}", form, follow=True), "Accept")
    assert league.memberships.filter(role=Role.PLAYER).count() == 2
    (invitation,) = api.get("/leagues/club/invitations")["items"]
    api.client.delete(f"/api/v1/leagues/club/invitations/{invitation['id']}")
    assert visit("outsider").post(link).status_code == 404
    api.send("POST", "/leagues/club/invitations", {"role": "scorer", "reusable": True}, 422)


def test_a_class_contest_is_private_and_stays_so(api):
    assert "private league" in api.create(**plan(), status=422)["detail"]
    api.send("PATCH", "/leagues/club", {"public": False})
    api.create(**plan(entries_close_at=None, bots=["tidy", "heavy"]), status=422)
    api.create(**plan())
    api.send("PATCH", "/leagues/club", {"public": True}, 422)


def test_the_pages_set_it_up_and_take_an_entry(api, visit, contest):
    teacher = visit("organiser")
    typed = {"name": "Term", "game": "block", "format": "round-robin", "class_contest": "on"}
    typed |= {"entries_close_at": f"{timezone.now() + timedelta(days=1):%Y-%m-%dT%H:%M}"}
    page = press(teacher.get("/leagues/club/tournaments/new/"), "Create", **typed)
    pk = page.context["tournament"].pk
    for given, stored in ("2", 2), ("", None):
        press(teacher.get(f"/tournaments/{pk}/settings/"), "Save", entries_per_account=given)
        shown = api.get(f"/tournaments/{pk}")
        assert (shown["class_contest"], shown["entries_per_account"]) == (True, stored)
    for _ in range(2):
        press(teacher.get(f"/tournaments/{pk}/marking/"), "Add", house_bot="tidy")
    ana = student("ana").client
    form = ana.get(f"/tournaments/{pk}/entries/new/")
    assert "organisers will see" in form.text
    bot_page = press(form, "Submit", name="mine")
    assert "Only for Club" in bot_page.text
    work()
    press(ana.get(f"/bots/new/?from={bot_page.context['bot'].slug}"), "Submit")
    work()
    playing = Entrant.objects.filter(tournament=pk, has_withdrawn=False)
    assert [(str(e), e.shares_source) for e in playing] == [("tidy", False), ("mine v2", True)]


def test_a_leagues_bot_is_nowhere_else(api, contest, visit, organiser):
    ana = student("ana")
    slug = submit(ana, contest, name="Zebra")["slug"]
    work()
    for client in visit("nobody"), visit("outsider"):
        for path in "/bots/{}/", "/bots/{}/1/", "/api/v1/bots/{}", "/api/v1/bots/{}/forfeits":
            assert client.get(path.format(slug)).status_code == 404
        for path in "/", "/ladders/block/", "/api/v1/bots", "/api/v1/bots?league=club":
            assert "zebra" not in client.get(path).text.lower()
    assert not Entrant.objects.filter(tournament__league__slug=League.ARENA).exists()
    assert [bot["slug"] for bot in api.get("/bots?league=club")["items"]] == [slug]
    for client in student("ben").client, visit("organiser"):
        assert client.get(f"/bots/{slug}/").status_code == 200
        assert client.get(f"/bots/{slug}/1/source/").status_code == 403

    manage.create_league("Other", organiser, is_public=False)
    api.send("POST", "/leagues/other/tournaments", plan(bots=[slug]), 422)
    other = api.send("POST", "/leagues/other/tournaments", plan())["id"]
    entry = {"bot": slug, "share_source": True}
    student("ana", "other").send("POST", f"/tournaments/{other}/entries", entry, 422)
    assert submit(student("cleo", "other"), other, name="Zebra")["name"] == "Zebra"
    assert submit(student("ben"), contest, name="Zebra")["name"] == "Zebra (ben)"
    assert student("dev").upload(FIRST, name="Zebra")["slug"] == "zebra"
    manage.delete_league(League.objects.get(slug="club"))
    assert not Bot.objects.filter(slug=slug).exists()


def test_a_refused_entry_stores_nothing_and_a_rejected_one_can_be_mended(contest):
    ana = student("ana")
    assert "organisers will see" in submit(ana, contest, share=False, status=422)["detail"]
    submit(ana, contest, CRASHES)
    work()
    assert "you have entered mine" in submit(ana, contest, name="two", status=409)["detail"]
    assert Bot.objects.exclude(owner=None).count() == 1
    assert Entrant.objects.get().has_withdrawn
    submit(ana, contest)
    work()
    assert str(Entrant.objects.get(has_withdrawn=False)) == "mine v2"


@pytest.mark.slow
def test_only_authors_who_were_told_share_their_source(api, contest):
    path = f"/tournaments/{contest}"
    api.send("PATCH", path, {"class_contest": False})
    ana, ben = student("ana"), student("ben")
    ana.upload(FIRST, name="a")
    ben.upload(HEAVIEST, name="b")
    work()
    old_page = ben.client.get(f"{path}/")
    ana.send("POST", f"{path}/entries", {"bot": "a"})
    api.send("PATCH", path, {"class_contest": True})
    told = press(old_page, "Enter b")
    assert "To agree, enter it again" in told.text
    press(told, "Enter b")
    assert "Share the source of a" in ana.client.get(f"{path}/").text
    api.get(f"{path}/entries.zip", 409)
    api.confirming.next_round(contest)
    ben.upload(FIRST, name="b")
    work()
    assert unzipped(download(api, contest, "entries.zip")) == {"ben-b-v1/bot.py": HEAVIEST}


@pytest.mark.slow
def test_marking(api, contest, visit):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in "bot.py", "Bot.py", "aux.txt", "why?.":
            archive.writestr(name, FIRST if name == "bot.py" else "")
    ana, ben = student("ana"), student("@ana")
    submit(ana, contest, packed.getvalue(), "=1+1", filename="bot.zip")
    slug = submit(ben, contest, FAILS_LATER, "../11")["slug"]
    api.send("POST", f"/tournaments/{contest}/house-bots", {"bots": ["tidy"]})
    assert [row["place"] for row in sheet(api, contest)] == [""] * 3
    work()
    api.confirming.next_round(contest)
    work()
    rows = {row["account"]: row for row in sheet(api, contest)}
    assert (rows["ana"]["bot"], rows["ana"]["forfeits"], rows[""]["bot"]) == ("'=1+1", "0", "tidy")
    last = rows["'@ana"]
    assert (last["place"], last["forfeits"], last["played"]) == ("3", "4", "4")
    assert float(last["low"]) < float(last["rating"]) < float(rows["ana"]["rating"])
    assert download(api, contest, "marks.xlsx").startswith(b"PK")
    assert set(unzipped(download(api, contest, "entries.zip"))) == {
        *(f"ana-11-v1/{name}" for name in ("bot.py", "Bot.py-2", "_aux.txt", "why__")),
        f"{last['folder']}/bot.py",
    }
    assert len(list(read_records(download(api, contest, "records.dom").decode()))) == 6
    forfeit = ben.get(f"/bots/{slug}/forfeits")["items"][0]
    assert "IndexError" in forfeit["fault"]
    for client in ben.client, ana.client, visit("organiser"):
        page = client.get(f"/matches/{forfeit['match']}/")
        assert ("IndexError" in page.text) == (client is ben.client)
    assert "=1+1" in visit("organiser").get(f"/tournaments/{contest}/marking/").text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "language"), [("block", "en"), ("mexican-train", "es"), ("fives", "en")]
)
def test_the_starter_kits_command_runs_its_bot(
    api, contest, game, language, tmp_path, monkeypatch, capsys
):
    if game != "block":
        api.send("PATCH", f"/tournaments/{contest}", {"game": game, "rules": {}})
    ana = student("ana")
    path = f"/tournaments/{contest}/starter-kit.zip"
    kit = ana.client.get(path, headers={"Accept-Language": language}).content
    submit(ana, contest, kit, filename="kit.zip")
    files = unzipped(kit)
    (tmp_path / "bot.py").write_text(files["bot.py"], encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    command = shlex.split(re.search(r"doublesix (play.*)", files["README.txt"])[1])
    assert ("target=30" in command) == (game == "block")
    assert main([*command, "--hands=2", "--jobs=1", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["game"], report["bots"][0]["forfeits"]) == (game, 0)
