import pytest

from tests.tournaments.club import CRASHES, FIRST, Api
from tests.tournaments.worker import work
from tests.zips import zipped
from tournaments.bots import checks, ladders
from tournaments.leagues.lock import lock_league
from tournaments.models import BotVersion, Bundle, Trial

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
    assert '<option value="1">v1</option>' in author.get("/bots/mine/").text
    author.post("/bots/mine/2/compare/")
    assert Trial.objects.get().against.number == 1
    author.post("/bots/mine/bench/")
    assert BotVersion.objects.get(number=2, bot__slug="mine").status == "benched"
    assert "mine" not in [str(r.player) for r in author.get("/ladders/block/").context["ratings"]]


def upload(author, *sources):
    for source in sources:
        author.post("/bots/new/", {"name": "mine", "game": "block", "source": source})
        work()


def statuses():
    versions = BotVersion.objects.filter(bot__slug="mine").order_by("number")
    return [version.status for version in versions]


def test_a_ladder_lists_each_house_bot_once_however_many_games_have_ladders(db, client):
    for game in ("block", "draw"):
        ladders.open_ladder(game)
    work()
    listed = [str(rating.player) for rating in client.get("/ladders/draw/").context["ratings"]]
    assert sorted(listed) == ["heavy", "random", "tidy"]


def test_the_ladder_links_to_the_version_that_it_lists(visit):
    upload(visit("player"), FIRST, CRASHES)
    assert (
        '<a href="/bots/mine/1/?game=block">mine</a>' in visit("nobody").get("/ladders/block/").text
    )


def test_a_replaced_version_is_not_active_when_the_next_is_benched(visit, person, settings):
    upload(visit("player"), FIRST, FIRST)
    with lock_league(ladders.arena().pk):
        for _ in range(checks.FORFEITS_TO_BENCH):
            checks.note_ladder_match(BotVersion.objects.get(number=2), "It crashed.")
    assert statuses() == ["replaced", "benched"]
    assert "Active" not in visit("player").get("/bots/mine/1/").text
    settings.QUOTA_BOTS = 1
    Api(person("player")).upload(FIRST, name="another")


def test_a_version_that_passes_its_check_after_a_newer_one_is_replaced(api):
    for _ in range(2):
        api.upload(FIRST)
    for version in BotVersion.objects.order_by("-number"):
        checks.check(version.pk)()
    assert statuses() == ["replaced", "active"]


@pytest.mark.slow
def test_an_author_compares_with_another_version_when_one_crashes(visit):
    author = visit("player")
    upload(author, FIRST, FIRST, FIRST)
    Bundle.objects.filter(version__number=2).update(data=zipped({"bot.py": CRASHES}))

    def compare(number):
        author.post("/bots/mine/3/compare/", {"against": number})
        work()
        page = author.get("/bots/mine/3/").context
        verdicts = {trial.against.number: trial.verdict for trial in page["trials"]}
        return verdicts, [version.number for version in page["rivals"]]

    assert compare(2) == ({2: "stopped"}, [2, 1])
    assert compare(1) == ({2: "stopped", 1: "level"}, [2])
    answered = Trial.objects.get(verdict="level")
    for number in (1, 3, "x", 10**30):
        assert compare(number) == ({2: "stopped", 1: "level"}, [2])
    assert Trial.objects.get(verdict="level") == answered
    Bundle.objects.filter(version__number=2).update(data=zipped({"bot.py": FIRST}))
    assert compare(2) == ({2: "level", 1: "level"}, [])


def test_the_owner_can_close_sign_up(client, db, settings):
    settings.SIGN_UP_IS_OPEN = False
    form = {"username": "new", "password1": "a long phrase", "password2": "a long phrase"}
    assert client.post("/sign-up/", form).status_code == 403
    settings.SIGN_UP_IS_OPEN = True
    assert client.post("/sign-up/?next=//elsewhere.test/", form).url == "/me/"
