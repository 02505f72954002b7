import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tournaments import tasks
from tournaments.models import Match, Upload


@pytest.fixture
def client(visit):
    return visit("organiser")


def upload(client, text):
    file = SimpleUploadedFile("night.csv", text.encode())
    url = client.post("/leagues/club/import/", {"file": file}).url
    tasks.work()
    return url


def press(client, url, **changes):
    """Submit the form as it is shown, but for the changes."""
    shown = {field.name: field.value() or "" for field in client.get(url).context["form"]}
    assert client.post(url, shown | changes).status_code == 302
    tasks.work()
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
    assert "sides were not found" in page
    assert "--sides" not in page
    assert "<b>Ana" not in page
    roles = {"column_0": "side-1", "column_1": "side-2", "column_2": "score-2"}
    press(client, url, **roles, column_3="score-1", split="/", tournament="Cup")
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


def test_a_change_that_was_not_previewed_is_not_imported(client):
    url = upload(client, "Home,Away,Score\nAna,Ben,200-100")
    assert "Into Cup" in press(client, url, confirm="", tournament="Cup").text
    assert not Match.objects.exists()
