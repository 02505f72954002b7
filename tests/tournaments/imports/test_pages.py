import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.tournaments.worker import work
from tournaments.models import Match, Player, Tournament, Upload

PAIRS = """Date,Home,Away,Score
2026-03-14,Ana / Ben,Cleo / Dev,200-145
2026-03-21,Ana / Cleo,Ben / Dev,200-90
"""


@pytest.fixture
def client(visit):
    return visit("organiser")


def upload(client, text, name="night.csv"):
    file = SimpleUploadedFile(name, text.encode() if isinstance(text, str) else text)
    url = client.post("/leagues/club/import/", {"file": file}).url
    work()
    return url


def press(client, url, **changes):
    """Submit the form as it is shown, but for the changes."""
    context = client.get(url).context
    shown = {field.name: field.value() or "" for field in context["form"]}
    shown["shown"] = context["preview"].fingerprint
    assert client.post(url, shown | changes).status_code == 302
    work()
    return client.get(url)


@pytest.mark.parametrize(("role", "status"), [("nobody", 302), ("scorer", 403), ("owner", 200)])
def test_the_pages_are_for_organisers(client, visit, role, status):
    url = upload(client, "Home,Away,Score\nAna,Ben,2-1")
    assert visit(role).get("/leagues/club/import/").status_code == status
    assert visit(role).get(url).status_code == status
    visit(role).post(f"{url}discard/")
    assert Upload.objects.exists() == (status != 200)


def test_unknown_columns_are_assigned_with_controls(client):
    url = upload(client, "Uno,Otro,X,Y\n<b>Ana / Ben,Cleo / Dev,10,200\n")
    page = client.get(url).text
    assert "headings are not known" in page
    assert "--sides" not in page
    assert "<b>Ana" not in page
    roles = {"column_0": "side1", "column_1": "side2", "column_2": "score2"}
    press(client, url, **roles, column_3="score1", split="/", tournament="Cup")
    assert "See the table" in press(client, url, confirm="").text
    match = Match.objects.detailed().get()
    assert (match.tournament.name, match.result.scores) == ("Cup", [200, 10])
    assert match.side_names == ["<b>Ana + Ben", "Cleo + Dev"]


def test_the_order_of_a_date_is_asked_for(client):
    url = upload(client, "Date,Home,Away,Score\n01/02/2026,Ana,Ben,200-100")
    assert "The month comes first" in client.get(url).text
    press(client, url, reading="1")
    press(client, url, confirm="")
    assert str(Match.objects.detailed().get().result.played_on) == "2026-01-02"


def test_an_encoding_that_is_never_guessed_can_be_typed(client):
    url = upload(client, "Home,Away,Score\nŁukasz,Michał,200-100".encode("cp1250"))
    assert '<option value="Mac-Roman">' in client.get(url).text
    page = press(client, url, encoding="polish").text
    assert ("is not known" in page, 'name="encoding" value="polish"' in page) == (True, True)
    press(client, url, encoding="Windows-1250")
    press(client, url, confirm="")
    assert Match.objects.detailed().get().side_names == ["Łukasz", "Michał"]


def test_a_change_that_was_not_previewed_is_not_imported(client):
    url = upload(client, "Home,Away,Score\nAna,Ben,200-100")
    assert "Into Cup" in press(client, url, confirm="", tournament="Cup").text
    assert not Match.objects.exists()


def standing():
    return [
        (match.tournament.name, match.result.scores)
        for match in Match.objects.filter(status="finished").detailed().order_by("pk")
    ]


@pytest.fixture
def liga(client):
    url = upload(client, PAIRS, "Liga.csv")
    press(client, url, split="/")
    press(client, url, confirm="")


def test_an_edited_copy_updates_the_earlier_tournament(client, liga):
    url = upload(client, PAIRS.replace("200-90", "200-99"), "Liga (1).csv")
    assert "<del>200–90</del> 200–99" in client.get(url).text
    press(client, url, confirm="")
    assert standing() == [("Liga", [200, 145]), ("Liga", [200, 99])]
    assert Player.objects.count() == 4


def test_a_copy_that_is_confirmed_as_it_comes_adds_nothing(client, liga):
    press(client, upload(client, PAIRS, "Liga (1).csv"), confirm="")
    assert standing() == [("Liga", [200, 145]), ("Liga", [200, 90])]
    assert Tournament.objects.count() == 1


@pytest.mark.slow
@pytest.mark.parametrize(("pressed", "count"), [([], 3), (["add"], 4), (["add", "skip"], 3)])
def test_a_logged_match_is_left_out_unless_the_organiser_adds_it(client, api, liga, pressed, count):
    logged = {"sides": [["Ana", "Dev"], ["Ben", "Cleo"]], "scores": [200, 7]}
    path = f"/tournaments/{Tournament.objects.get().pk}/matches"
    api.send("POST", path, logged | {"played_at": "2026-03-28T20:00:00Z"})
    url = upload(client, PAIRS + "2026-03-28,Ana / Dev,Ben / Cleo,200-7\n", "Liga.csv")
    assert "already in “Liga”, so it is left out" in client.get(url).text
    for button in pressed:
        press(client, url, repeats=button)
    assert "See the table" in press(client, url, confirm="").text
    assert len(standing()) == count


def test_the_mark_between_partners_is_shown_again_and_can_be_taken_away(client, liga):
    url = upload(client, PAIRS, "Liga.csv")
    assert client.get(url).context["form"]["split"].value() == "/"
    assert press(client, url, season="2026").context["preview"].counts.unchanged == 2
    assert "Ana / Ben" in press(client, url, split="").context["preview"].new_players


def test_the_preview_of_a_corrected_date_shows_the_score_that_will_stand(client, api, liga):
    api.put({"id": Match.objects.last().pk}, scores=[200, 9], revision=1, reason="Misread")
    page = client.get(upload(client, PAIRS.replace("03-21", "03-22"), "Liga.csv")).text
    assert "Sat 21 Mar 2026 → Sun 22 Mar 2026" in page
    assert ("200–9<" in page, "200–90" in page) == (True, False)


def test_a_conflict_and_an_absent_match_each_have_their_tick(client, api, liga):
    first, second = Match.objects.order_by("pk")
    api.put({"id": first.pk}, scores=[200, 9], revision=1, reason="Misread")
    url = upload(client, PAIRS.replace("145", "150").rsplit("2026", 1)[0], "Liga.csv")
    assert f'name="overwrite_{first.pk}"' in client.get(url).text
    press(client, url, confirm="", **{f"overwrite_{first.pk}": "on", "replace": "on"})
    assert (standing(), api.again({"id": second.pk})["status"]) == ([("Liga", [200, 150])], "void")


def test_a_tab_with_an_older_preview_imports_nothing(client, liga):
    url = upload(client, PAIRS.replace("145", "150"), "Liga.csv")
    assert "Look again" in press(client, url, confirm="", shown="older").text
    assert standing()[0] == ("Liga", [200, 145])


def test_a_namesake_is_chosen_from_a_menu(client, api):
    api.create([{"name": "Ana", "club": club} for club in ("North", "South")])
    url = upload(client, "Home,Away,Score\nAna,Ben,200-100")
    (question,) = client.get(url).context["preview"].questions
    press(client, url, **{question.id: Player.objects.get(club="South").pk})
    press(client, url, confirm="")
    assert Match.objects.get().side_names == ["Ana (South)", "Ben"]


def test_columns_that_were_chosen_are_kept_until_they_are_guessed_again(client):
    text = "Uno,Otro,X,Y\nAna,Ben,10,200\n"
    url = upload(client, text)
    press(client, url, column_0="side1", column_1="side2", column_2="score2", column_3="score1")
    press(client, url, confirm="")
    url = upload(client, text, "copy.csv")
    assert press(client, url, season="2026").context["preview"].counts.unchanged == 1
    assert "headings are not known" in press(client, url, automatic="").text
