from datetime import timedelta

import pytest
from django.db.models.functions import Now

from tests.tournaments.club import RECORDS, Api
from tests.tournaments.imports.doors import confirm, send, settled
from tests.tournaments.worker import expire, work
from tournaments import limits
from tournaments.models import Job, Match, Player, Tournament, Upload

HEAD = "home,away,home score,away score\n"
NIGHT = HEAD + "Peña,Ben,100,50\nBen,Cleo,100,90\n"
FOUR = "Player 1,Player 2,Player 3,Player 4,Score 1,Score 2\nAna,Ben,Cleo,Dev,200,100\n"


def imported(api, text):
    path = send(api, text)
    work()
    confirm(api, path)


def test_only_a_worker_reads_the_file_and_only_a_confirmation_stores_it(api):
    path = send(api, NIGHT, season="2026", game="block")
    assert (api.get(path)["status"], api.get(path)["preview"]) == ("reading", None)
    api.send("POST", f"{path}/confirmation", {}, 409)
    preview = settled(api, path)["preview"]
    assert preview["counts"] == {"added": 2, "changed": 0, "removed": 0, "unchanged": 0}
    assert preview["added"][0]["sides"] == ["Peña", "Ben"]
    assert not Player.objects.exists()
    api.send("POST", f"{path}/confirmation", {})
    assert confirm(api, path)["status"] == "done"
    stored = Tournament.objects.get()
    assert (stored.name, str(stored.season), stored.game) == ("night", "2026", "block")
    assert stored.matches.count() == 2
    assert not Upload.objects.get().data


def test_the_next_upload_previews_what_is_added_changed_and_removed(api):
    imported(api, NIGHT)
    path = send(api, HEAD + "PEÑA,Ben,100,60\nCléo,Dev,100,0\n", replace=True)
    preview = settled(api, path)["preview"]
    assert [preview[key][0]["scores"] for key in ("added", "changed", "removed")] == [
        [100, 0],
        [100, 60],
        [100, 90],
    ]
    assert preview["changed"][0]["before"] == [100, 50]
    assert any("“Cléo” is new, and looks like “Cleo”" in each for each in preview["warnings"])


@pytest.mark.parametrize("name", ["night.csv", "night.dom"])
def test_a_wrong_guess_of_the_encoding_can_be_corrected(api, name):
    text = NIGHT if name == "night.csv" else (RECORDS / "block-match.dom").read_text()
    path = send(api, text.replace("Ben", "Michał Żółć").replace("ñ", "n").encode("cp1250"), name)
    preview = settled(api, path)["preview"]
    assert "Michał Żółć" not in preview["new_players"]
    api.send("PATCH", path, {"encoding": "polish"})
    assert "encoding" in settled(api, path)["preview"]["error"]
    api.send("PATCH", path, {"encoding": "windows-1250"})
    assert "Michał Żółć" in settled(api, path)["preview"]["new_players"]


def test_a_doubt_is_settled_by_one_of_its_readings(api):
    path = send(api, FOUR)
    refused = settled(api, path)
    assert refused["status"] == "refused"
    assert "--" not in refused["preview"]["error"]
    api.send("POST", f"{path}/confirmation", {}, 409)
    api.send("PATCH", path, refused["preview"]["readings"][1])
    assert settled(api, path)["preview"]["added"][0]["sides"] == ["Ana + Cleo", "Ben + Dev"]


def test_a_preview_that_no_longer_holds_is_shown_again_and_not_stored(api):
    first, second = send(api, NIGHT + "Dev,Eva,100,0\n"), send(api, NIGHT)
    work()
    confirm(api, first)
    again = confirm(api, second)
    assert (again["status"], again["preview"]["absent_count"]) == ("ready", 1)
    assert not Match.objects.filter(status="void").exists()
    assert confirm(api, second)["status"] == "done"


def test_earlier_matches_go_only_if_the_confirmation_says_so(api):
    imported(api, NIGHT)
    path = send(api, HEAD + "Dev,Eva,100,0\n")
    preview = settled(api, path)["preview"]
    assert (preview["needs_replace"], preview["absent_count"], preview["removed"]) == (True, 2, [])
    assert confirm(api, path, replace=True)["preview"]["counts"]["removed"] == 2


def test_records_are_refereed(api):
    good, bad = (
        send(api, (RECORDS / name).read_text(), name)
        for name in ("block-match.dom", "refused-revoke.dom")
    )
    assert "Line 9" in settled(api, bad)["preview"]["error"]
    assert confirm(api, good)["status"] == "done"
    assert Match.objects.get().game == "block"


@pytest.mark.parametrize(
    ("text", "choices", "cause"),
    [
        ("", {}, "empty"),
        (NIGHT + "Ana,Ben,100,\n", {}, "Row 4"),
        (NIGHT + f"{'A' * 101},Ben,100,0\n", {}, "Row 4: “AAA"),
        (NIGHT, {"game": "chess"}, "not a game"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(api, text, choices, cause):
    assert cause in settled(api, send(api, text, **choices))["preview"]["error"]


def test_only_organisers_import(api, person):
    path = send(api, NIGHT)
    scorer = Api(person("scorer"))
    send(scorer, NIGHT, status=403)
    send(Api(), NIGHT, status=401)
    for method in ("GET", "PATCH", "DELETE"):
        scorer.send(method, path, {}, 403)
    scorer.send("POST", f"{path}/confirmation", {}, 403)
    api.send("POST", "/leagues", {"name": "Other"})
    api.get(path.replace("club", "other"), 404)


def test_uploads_are_limited_in_size_and_number_and_gone_after_a_day(api, monkeypatch):
    monkeypatch.setattr("tournaments.imports.uploads.MAX_BYTES", len(NIGHT.encode()))
    send(api, NIGHT + "\n", status=413)
    for _ in range(limits.WAITING_UPLOADS):
        send(api, NIGHT)
    send(api, NIGHT, status=429)
    work()
    assert Upload.objects.count() == limits.WAITING_UPLOADS
    confirmed, left = (f"/leagues/club/imports/{each.pk}" for each in Upload.objects.all()[:2])
    api.send("POST", f"{confirmed}/confirmation", {})
    Upload.objects.update(sent_at=Now() - timedelta(hours=25))
    api.get(left, 404)
    fresh = send(api, NIGHT)
    expire()
    assert Match.objects.exists()
    assert fresh.endswith(f"/{Upload.objects.get().pk}")


def test_a_file_discarded_while_it_waits_is_not_stored(api):
    path = send(api, NIGHT)
    work()
    api.send("POST", f"{path}/confirmation", {})
    assert api.client.delete(f"/api/v1{path}").status_code == 204
    work()
    assert not Match.objects.exists()
    assert not Job.objects.exists()


@pytest.mark.parametrize(
    ("choices", "added", "earlier"),
    [({}, 0, ""), ({"tournament": "Copy"}, 0, "night"), ({"skip_repeats": False}, 2, "night")],
)
def test_a_copy_counts_twice_only_when_told_to(api, choices, added, earlier):
    imported(api, NIGHT)
    path = send(api, NIGHT, "night (1).csv", **choices)
    assert settled(api, path)["preview"]["earlier_tournament"] == earlier
    assert confirm(api, path)["preview"]["counts"]["added"] == added
    assert Match.objects.count() == 2 + added


def test_a_name_that_could_be_two_players_is_a_question(api):
    api.create([{"name": "Cleo", "club": "North"}, {"name": "Cleo", "club": "South"}])
    path = send(api, NIGHT)
    (question,) = settled(api, path)["preview"]["questions"]
    api.send("POST", f"{path}/confirmation", {}, 409)
    south = next(pk for pk, label in question["choices"].items() if "South" in label)
    api.send("PATCH", path, {"answers": {question["id"]: south}})
    work()
    assert confirm(api, path)["status"] == "done"
    assert Match.objects.last().side_names == ["Ben", "Cleo (South)"]


def test_an_overwrite_is_only_of_the_corrections_that_were_previewed(api):
    imported(api, NIGHT)
    match = {"id": Match.objects.last().pk}
    api.put(match, scores=[100, 9], revision=1, reason="Misread")
    path = send(api, NIGHT.replace(",90", ",95"))
    (conflict,) = settled(api, path)["preview"]["conflicts"]
    assert (conflict["match"], conflict["scores"]) == (match["id"], [100, 9])
    api.put(match, scores=[100, 19], revision=2, reason="Misread again")
    assert confirm(api, path, overwrite=True)["status"] == "ready"
    assert api.again(match)["scores"] == [100, 19]
    assert confirm(api, path, overwrite_matches=[match["id"]])["status"] == "done"
    assert api.again(match)["scores"] == [100, 95]
