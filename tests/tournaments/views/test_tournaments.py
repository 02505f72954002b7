from tournaments.models import Tournament

NEW = "/leagues/club/tournaments/new/"
FORM = {"name": "Cup", "format": "round-robin", "game": "partners"}


def test_entrants_are_read_as_people_paste_them(visit):
    pasted = (
        "1. Peña, José + Ana; North; 7\r\n\r\n2) Ben / Cleo\n- Trinidad and Tobago\nDev\tSouth\n"
    )
    visit("organiser").post(NEW, FORM | {"entrants": pasted})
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
