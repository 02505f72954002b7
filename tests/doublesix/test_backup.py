import json
import random
import sqlite3
import zipfile
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from tests.programs import wait_for
from tests.release.visitor import Visitor
from tests.zips import zipped

pytestmark = pytest.mark.thorough

KEPT = sorted((Path(__file__).parent / "backups").glob("*.zip"))


def contents(backup):
    with zipfile.ZipFile(backup) as archive:
        names = [name for name in archive.namelist() if name != "manifest.json"]
        return {name: list(map(json.loads, archive.read(name).splitlines())) for name in names}


@pytest.mark.parametrize("backup", KEPT, ids=lambda path: path.name)
def test_the_backup_of_every_release_opens_whole(new_site, backup):
    site = new_site()
    site.run("restore", backup)
    site.serve()
    for path, expected in json.loads(backup.with_suffix(".json").read_text()).items():
        items = site.api("GET", path)["items"]
        assert [{key: item[key] for key in expected[0]} for item in items] == expected
    pk = site.start_tournament(bots=["sample-bot", "tidy"])
    site.finished(pk)
    assert site.matches(pk)[0]["forfeit"] is None


def test_a_bot_of_nearly_50_mb_is_uploaded_restored_and_plays(new_site, tmp_path):
    weights = random.Random(0).randbytes(49 << 20)
    source = f"""
import zlib
from doublesix import LiveMatch
assert zlib.crc32(open("weights", "rb").read()) == {zlib.crc32(weights)}
def play(view):
    return LiveMatch.from_view(view).ask("tidy")
"""
    site, copy = new_site().serve("--workers", "0"), new_site()
    site.upload_bot("large", zipped({"bot.py": source, "weights": weights}))
    site.run("backup", backup := tmp_path / "backup.zip")
    site.stop()
    copy.run("restore", backup)
    copy.serve("--workers", "1")
    wait_for(lambda: copy.api("GET", "/bots/large")["status"] != "checking")
    bot = copy.api("GET", "/bots/large")
    assert (bot["status"], bot["fault"]) == ("active", None)


def holds(new, old):
    are_objects = isinstance(new, dict) and isinstance(old, dict)
    return new == old or (are_objects and old and new | old == new)


def test_a_backup_carries_teams_with_their_cards_dates_and_venues(new_site, tmp_path):
    site, kept = new_site(), KEPT[0].with_name("format-1_0008.zip")
    site.run("restore", kept)
    site.run("backup", again := tmp_path / "again.zip")
    before, after = contents(kept), contents(again)
    for table, text in (
        ("tournament", "2026-12-25"),
        ("match", "2026-09-01"),
        ("result", "winner"),
    ):
        rows = before[f"{table}.jsonl"]
        assert any(text in str(row) for row in rows)
        # A later migration may add columns, and options to a match's rules.
        for old, new in zip(rows, after[f"{table}.jsonl"], strict=True):
            assert all(any(holds(each, cell) for each in new) for cell in old)
    assert "The Swan Inn" in str(after["team.jsonl"])
    assert len(after["registration.jsonl"]) == len(before["squadmember.jsonl"]) > 0


def test_a_backup_carries_a_logo_and_honours(new_site, tmp_path):
    site, kept = new_site(), KEPT[0].with_name("format-1_0022.zip")
    site.run("restore", kept)
    site.run("backup", again := tmp_path / "again.zip")
    before, after = contents(kept), contents(again)
    for table in ("logo.jsonl", "honour.jsonl"):
        assert before[table]
        for old, new in zip(before[table], after[table], strict=True):
            assert all(cell in new for cell in old)


def test_a_backup_carries_a_room_that_can_be_played_on(new_site):
    site = new_site()
    site.run("restore", KEPT[0].with_name("format-1_0010.zip"))
    with closing(sqlite3.connect(site.database)) as database, database:
        database.execute("UPDATE tournaments_room SET expires_at = datetime('now', '+1 day')")
    (seat,) = site.serve("--workers", "0").api("GET", "/rooms")["items"]
    player = Visitor(site, token=seat["token"])
    room = json.loads(player.open("/api/v1/rooms/1"))
    assert (room["names"], room["step"]) == (["organiser", "tidy"], 6)
    move = json.dumps({"step": 6, "move": room["view"]["legal"][0]}).encode()
    assert json.loads(player.open("/api/v1/rooms/1/moves", move))["step"] > 6


def test_a_backup_goes_to_postgresql_and_back_unchanged(new_site, postgres, tmp_path):
    there, back = new_site(DATABASE_URL=postgres.new_database()), new_site()
    first, second, third = (tmp_path / f"{number}.zip" for number in range(3))
    origin = new_site()
    origin.run("restore", KEPT[-1])
    origin.run("backup", first)
    there.serve("--workers", "0")
    there.run("restore", first)
    there.run("backup", second)
    back.run("restore", second)
    back.run("backup", third)
    assert contents(first) == contents(second) == contents(third)
    assert there.start_tournament(entrants=["Ana", "Ben"]) > 1


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_backup_taken_during_play_is_of_one_moment(new_site, postgres, tmp_path, database):
    url = postgres.new_database() if database == "postgresql" else ""
    site, copy, backup = new_site(DATABASE_URL=url).serve(), new_site(), tmp_path / "backup.zip"
    pk = site.start_tournament(bots=["heavy", "random"], game="partners", matches_per_pair=5000)
    wait_for(lambda: site.api("GET", f"/tournaments/{pk}/standings")["items"][0]["played"])
    site.run("backup", backup)
    site.stop()
    rows = contents(backup)
    played = sum("finished" in match for match in rows["match.jsonl"])
    to_play = sum("play" in job for job in rows["job.jsonl"])
    assert 0 < played == len(rows["result.jsonl"]) == 5000 - to_play
    copy.run("restore", backup)


def test_restore_refuses_and_leaves_the_site_as_it_was(new_site, tmp_path):
    site, bad = new_site(), tmp_path / "bad.zip"
    assert "no site here" in site.run("backup", bad, status=1).stderr
    bad.write_bytes(KEPT[-1].read_bytes()[:5000])
    assert "not a whole" in site.run("restore", bad, status=1).stderr
    assert "zip it again" in site.run("restore", tmp_path, status=1).stderr
    for name, change, cause in (
        ("manifest.json", lambda data: data.replace(b'"format": 1', b'"format": 99'), "later"),
        ("result.jsonl", lambda data: data.partition(b"\n")[2], "rows of result are missing"),
    ):
        with zipfile.ZipFile(KEPT[-1]) as good, zipfile.ZipFile(bad, "w") as archive:
            for each in good.namelist():
                archive.writestr(each, change(good.read(each)) if each == name else good.read(each))
        assert cause in site.run("restore", bad, status=1).stderr
    site.run("restore", KEPT[-1])
    assert "already holds data" in site.run("restore", KEPT[-1], status=1).stderr


def test_teams_are_moved_into_their_seasons_on_postgresql_too(new_site, postgres, tmp_path):
    teams = []
    for site in (new_site(), new_site(DATABASE_URL=postgres.new_database())):
        site.run("restore", KEPT[0].with_name("format-1_0019.zip"))
        site.run("backup", again := tmp_path / f"{len(teams)}.zip")
        teams.append([contents(again)[f"{name}.jsonl"] for name in ("team", "registration")])
    assert teams[0] == teams[1]
    assert all(teams[0])
