import html
import re

import pytest

from tests.tournaments.club import names
from tests.tournaments.pages import press
from tests.tournaments.worker import work
from tournaments.models import Player, Tournament

NEW = "/leagues/club/tournaments/new/"
FORM = {"name": "Cup", "format": "round-robin", "game": "partners"}


def test_entrants_are_read_as_people_paste_them(visit):
    pasted = (
        "1. Peña, José + Ana; North; 7\r\n\r\n2) Ben / Cleo\n- Trinidad and Tobago\nDev\tSouth\n"
    )
    press(visit("organiser").post(NEW, FORM | {"entrants": pasted}), "One name")
    entrants = Tournament.objects.get().entrants.all()
    assert list(map(str, entrants)) == [
        "Peña, José + Ana",
        "Ben + Cleo",
        "Trinidad and Tobago",
        "Dev",
    ]
    assert (entrants[0].partner.number, entrants[3].player.club) == ("7", "South")


def test_a_refusal_keeps_what_was_typed(visit):
    page = visit("organiser").post(NEW, FORM | {"entrants": "Ana\nBen", "rules": "spiner=all"})
    assert "did you mean spinner?" in page.text
    assert "Ana\nBen" in page.text


def test_only_organisers_start_and_only_scorers_see_score_fields(api, visit):
    pk = api.create()["id"]
    assert visit("scorer").post(f"/tournaments/{pk}/rounds/").status_code == 403
    visit("organiser").post(f"/tournaments/{pk}/rounds/")
    assert "score_0" in visit("scorer").get(f"/tournaments/{pk}/").text
    assert "score_0" not in visit("player").get(f"/tournaments/{pk}/").text


def test_the_cross_table_reads_along_the_row(api, visit):
    pk = api.start(["Cleo", "Ana", "Ben"])
    api.play_out(pk)
    table = visit("nobody").get(f"/tournaments/{pk}/").context["cross_table"]
    assert [(row.name, [cell.text for cell in cells]) for row, cells in table] == [
        ("Ana", ["", "100–50", "100–50"]),
        ("Ben", ["50–100", "", "100–50"]),
        ("Cleo", ["50–100", "50–100", ""]),
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("count", "plan", "matches"),
    [
        (9, {"format": "rotating", "game": "partners"}, 18),
        (12, {"format": "rotating", "game": "partners", "rounds": 4}, 12),
        (7, {"format": "rotating", "game": "trains", "rounds": 2, "table_size": 3}, 6),
        (5, {"format": "rotating", "rounds": 3, "table_size": 2}, 6),
        (7, {"format": "swiss"}, 9),
        (5, {"format": "round-robin"}, 10),
        (9, {"format": "round-robin", "groups": 3}, 14),
        (5, {"format": "single-elimination", "third_place": True}, 5),
        (5, {"format": "double-elimination"}, 8),
    ],
)
def test_the_count_of_matches_is_right_from_start_to_end(api, client, count, plan, matches):
    pk = api.start(names(count), **plan)
    for played in range(matches):
        assert f"{played} of {matches} matches played" in client.get(f"/tournaments/{pk}/").text
        if not api.matches(pk, "ready"):
            api.next_round(pk)
        match = api.matches(pk, "ready")[0]
        api.put(match, scores=[100 * (side == min(match["sides"])) for side in match["sides"]])
    page = client.get(f"/tournaments/{pk}/")
    assert f"{matches} of {matches} matches played" in page.text
    assert "P1" in page.context["champions"]


def test_the_champion_is_the_pair_that_leads_the_table_after_penalties(api, client):
    pk = api.start([["Ana", "Ben"], ["Cleo", "Dev"]], game="partners")
    assert "Champion" not in client.get(f"/tournaments/{pk}/").text
    api.play_out(pk)
    api.send("POST", f"/tournaments/{pk}/penalties", {"name": "Ben", "points": 3, "reason": "x"})
    page = client.get(f"/tournaments/{pk}/")
    assert "Champion: <strong>Cleo + Dev</strong>" in page.text
    assert [row.name for row in page.context["table"]] == ["Cleo + Dev", "Ana + Ben"]
    assert len(client.get(f"/tournaments/{pk}/?by=player").context["table"]) == 4


def test_a_first_place_can_be_shared(api, client):
    pk = api.start()
    api.put(api.matches(pk)[0], scores=[80, 80])
    assert "first place: <strong>Ana; Ben</strong>" in client.get(f"/tournaments/{pk}/").text


def test_each_group_shows_its_penalties_withdrawals_and_downloads(api, visit):
    client = visit("player")
    pk = api.start(names(6), groups=2)
    api.withdraw(pk, "P4")
    api.send("POST", f"/tournaments/{pk}/penalties", {"name": "P2", "points": 1, "reason": "Late"})
    page = client.get(f"/tournaments/{pk}/").text
    _above, group_a, group_b = page.split("<h2>Group ")
    assert ["Withdrawn: P4" in each for each in (group_a, group_b)] == [True, False]
    assert ["Penalty: P2: -1 (Late)" in each for each in (group_a, group_b)] == [False, True]
    assert f"/tournaments/{pk}/results.csv" in page
    link = html.unescape(re.search(r'href="([^"]*standings.csv[^"]*)"', group_a)[1])
    assert [line.split(",")[1] for line in client.get(link).text.split()[1:]] == ["P1", "P5", "P4"]
    assert client.get(link.replace("group-A", "group-Z")).status_code == 404


def test_namesakes_differ_on_pages_and_not_in_the_api(api, client):
    namesakes = [{"name": "Pedro Gil", "club": club} for club in ("Norte", "Sur")]
    api.create(namesakes, name="Earlier")
    for player in Player.objects.all():
        Player.objects.filter(pk=player.pk).update(tag=player.club)
    pk = api.start(namesakes)
    api.put(api.matches(pk)[0], scores=[80, 80])
    labels = ["Pedro Gil (Norte)", "Pedro Gil (Sur)"]
    for path in ("/leagues/club/", f"/tournaments/{pk}/"):
        page = client.get(path)
        assert [row.name for row in page.context["table"]] == labels
        assert all(label in page.text for label in labels)
    headings = re.findall(r'<abbr title="(Pedro[^"]*)">([^<]*)', page.text)
    assert headings == list(zip(labels, "12", strict=True))
    assert f">2. {labels[1]}</th>" in page.text
    assert [row["name"] for row in api.table(pk)] == ["Pedro Gil"] * 2
    assert "Norte" not in client.get(f"/tournaments/{pk}/standings.csv").text


@pytest.mark.slow
@pytest.mark.parametrize("role", ["nobody", "player", "scorer", "organiser"])
def test_no_link_on_a_leagues_or_a_tournaments_page_is_forbidden(api, visit, role):
    pks = [api.create()["id"], api.start(names(4), groups=2), api.start([], format="ladder")]
    pks.append(api.start(bots=["tidy", "heavy"]))
    work()
    browser = visit(role)
    pages = [
        browser.get(path).text
        for path in ("/leagues/club/", *(f"/tournaments/{pk}/" for pk in pks))
    ]
    for link in set(re.findall(r'<a [^>]*href="(/[^"]*)"', "".join(pages))):
        assert browser.get(html.unescape(link)).status_code == 200, link
