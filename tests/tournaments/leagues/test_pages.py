import pytest

from tournaments.models import League, Match
from tournaments.samples.club import ensure_demo


@pytest.mark.parametrize(("role", "status"), [("nobody", 404), ("outsider", 404), ("player", 200)])
def test_a_private_league_is_for_its_members(api, visit, role, status):
    pk = api.start()
    League.objects.update(is_public=False)
    client = visit(role)
    for path in ("/leagues/club/", f"/tournaments/{pk}/", Match.objects.get().get_absolute_url()):
        assert client.get(path).status_code == status
    assert (">Club<" in client.get("/").text) == (status == 200)


def test_names_stay_text_and_nothing_inline_may_run(api, visit):
    api.play_out(api.start(["<b>=1+1</b>", "</script>"]))
    page = visit("nobody").get("/leagues/club/")
    assert "&lt;b&gt;=1+1&lt;/b&gt;" in page.text
    assert "<b>=" not in page.text
    assert "default-src 'self'" in page["Content-Security-Policy"]
    assert "unsafe" not in page["Content-Security-Policy"]


def test_a_page_that_has_seen_the_league_gets_nothing_until_it_changes(api, visit):
    pk = api.start()
    seen = {"Seen-Revision": str(League.objects.get().revision)}
    assert visit("nobody").get("/leagues/club/", headers=seen).status_code == 204
    api.play_out(pk)
    assert "Ana" in visit("nobody").get("/leagues/club/", headers=seen).text


def test_only_the_owner_removes_a_league(api, visit):
    api.play_out(api.start())
    assert visit("nobody").post("/leagues/club/remove/").url.startswith("/sign-in/")
    assert visit("organiser").post("/leagues/club/remove/").status_code == 403
    visit("owner").get("/leagues/club/remove/")
    assert League.objects.exists()
    visit("owner").post("/leagues/club/remove/")
    assert not League.objects.exists()


@pytest.mark.slow
def test_the_sample_is_marked_made_once_and_removable(organiser, client):
    sample = ensure_demo(organiser)
    assert ensure_demo(organiser) == sample
    client.force_login(organiser)
    for path in ("/leagues/sample-domino-club/", "/leagues/sample-pub-league/"):
        assert "This is sample data" in client.get(path).text
        client.post(f"{path}remove/")
    assert not League.objects.filter(is_sample=True).exists()
    assert not Match.objects.exists()


def test_removing_a_league_says_that_its_bots_go_too(league, organiser, client):
    client.force_login(organiser)
    assert "bots" not in client.get("/leagues/club/remove/").context["consequence"]
    league.bots.create(name="entry", slug="entry", game="block", owner=organiser)
    assert "So does the 1 bot that was entered" in client.get("/leagues/club/remove/").text
