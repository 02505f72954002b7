import pytest

from tests.tournaments.club import FIRST, Api
from tournaments.models import BotVersion, Trial
from tournaments.tasks import work

pytestmark = pytest.mark.usefixtures("short_ladder")


def test_source_and_logs_are_for_the_owner_alone(person, visit):
    Api(person("player")).upload(f'print("<b>my secret\\0")\n{FIRST}')
    work()
    mine, theirs = visit("player"), visit("owner")
    assert "&lt;b&gt;my secret" in mine.get("/bots/mine/").text
    assert "&lt;b&gt;my secret" in mine.get("/bots/mine/1/source/").text
    assert "my secret" in mine.get("/bots/new/?from=mine").text
    page = theirs.get("/bots/mine/")
    assert "my secret" not in page.text
    assert sum(each.won + each.lost for each in page.context["opponents"]) > 0
    for path in ("/bots/mine/1/source/", "/bots/new/?from=mine", "/bots/mine/bench/"):
        assert theirs.get(path).status_code == 403


def test_an_author_compares_versions_and_benches_a_bot(visit):
    author = visit("player")
    for _ in range(2):
        author.post("/bots/new/", {"name": "mine", "game": "block", "source": FIRST})
        work()
    assert "Compare with v1" in author.get("/bots/mine/").text
    author.post("/bots/mine/2/compare/")
    assert Trial.objects.get().against.number == 1
    author.post("/bots/mine/bench/")
    assert BotVersion.objects.get(number=2, bot__slug="mine").status == "benched"
    assert "mine" not in [str(r.player) for r in author.get("/ladders/block/").context["ratings"]]


def test_the_owner_can_close_sign_up(client, db, settings):
    settings.SIGN_UP_IS_OPEN = False
    form = {"username": "new", "password1": "a long phrase", "password2": "a long phrase"}
    assert client.post("/sign-up/", form).status_code == 403
    settings.SIGN_UP_IS_OPEN = True
    assert client.post("/sign-up/?next=//elsewhere.test/", form).url == "/"
