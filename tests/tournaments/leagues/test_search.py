import pytest

from tests.tournaments.club import names
from tournaments.leagues import manage
from tournaments.models import League, Player, Team


def hits(client, text, kind="players"):
    found = client.get("/search/", {"q": text}).context["found"]
    return [str(each) for each in getattr(found, kind).best]


@pytest.mark.parametrize("typed", ["pena", "PEÑA", "pen\u0303a", " peña  jose ", "osé"])
def test_accents_case_and_the_order_of_words_do_not_matter(api, client, typed):
    api.create(["José Peña", "Ben"])
    assert hits(client, typed) == ["José Peña"]


def test_the_closest_names_come_first(api, client):
    api.create(["Adriana", "Anabel", "Zoe Ana", "Ana", "Ben"])
    assert hits(client, "ana") == ["Ana", "Anabel", "Zoe Ana", "Adriana"]


def test_leagues_teams_players_and_bots_are_apart_and_lead_to_their_pages(api, client, organiser):
    manage.create_league("Tidy Town", organiser)
    api.start(["Tidy Arms", "Swan"], card=[1])
    api.create(["Tidy Tom", "Ben"], name="Singles")
    api.create(bots=["tidy", "heavy"], name="Bots")
    found = client.get("/search/?q=tidy").context["found"]
    assert [list(map(str, each.best)) for each in found] == [
        ["Tidy Town"],
        ["Tidy Arms"],
        ["Tidy Tom"],
        ["tidy"],
    ]
    for each in found:
        assert str(each.best[0]) in client.get(each.best[0].get_absolute_url(), follow=True).text


def test_a_private_league_is_searched_only_by_its_members(api, visit):
    api.create(["Clubber", "Ben"])
    api.send("PATCH", "/leagues/club", {"public": False})
    for role, total in (("nobody", 0), ("outsider", 0), ("player", 2)):
        assert visit(role).get("/search/?q=club").context["found"].total == total


def test_a_hidden_league_is_never_found(api, client, admin_client):
    api.create()
    League.objects.update(slug=f"{League.HIDDEN}1", is_public=False)
    assert hits(client, "ana") == hits(admin_client, "ana") == []


def test_an_old_spelling_finds_a_player_only_for_organisers(api, visit):
    api.create()
    Player.objects.get(name="Ana").spellings.create(key="anita")
    assert hits(visit("organiser"), "anita") == ["Ana"]
    assert hits(visit("scorer"), "anita") == hits(visit("nobody"), "anita") == []


def test_a_teams_past_name_finds_it(api, client):
    api.start(["Lion", "Swan"], card=[1])
    Team.objects.filter(player__name="Lion").update(name="Old Crown")
    assert hits(client, "crown", "teams") == ["Lion"]


def test_namesakes_are_told_apart_and_numbers_are_not_searched(api, visit):
    api.create([{"name": "Ana", "club": club} for club in ("North", "South")])
    Player.objects.filter(club="North").update(number="4711")
    assert hits(visit("nobody"), "ana") == ["Ana (North)", "Ana (South)"]
    assert hits(visit("owner"), "4711") == []


def test_a_long_list_is_cut_and_says_so(api, client):
    api.create([f"Ana {name}" for name in names(23)], format="swiss")
    assert len(hits(client, "ana")) == 20
    assert "closest 20 of 23" in client.get("/search/?q=ana").text


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("a", "at least 2 characters"),
        ("a" * 81, "at most 80 characters"),
        ("a\0b", "Null characters"),
        ("\u0301\u0301", "Nothing here is called"),
        ("<b>%_", "Nothing here is called “&lt;b&gt;%_”"),
    ],
)
def test_what_finds_nothing_is_explained(api, client, typed, said):
    api.create()
    assert said in client.get("/search/", {"q": typed}).text


@pytest.mark.parametrize("typed", ["Ana (North)", "ana north"])
def test_a_namesake_is_found_as_pages_show_her(api, client, typed):
    api.create([{"name": "Ana", "club": "North"}, {"name": "Ana", "club": "South"}])
    assert hits(client, typed) == ["Ana (North)"]
