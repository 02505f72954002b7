"""Making backups, by hand and by the site itself, and copying them to the second folder."""

import shutil
import sys
from collections import namedtuple

import pytest
from django.utils import timezone

from tests.tournaments.pages import form_with, press
from tournaments.accounts import users
from tournaments.backups import archives, automatic, changes, folder, second_folder, status
from tournaments.backups.folder import Reason
from tournaments.bots import ladders
from tournaments.errors import Conflict
from tournaments.jobs import queue, workers
from tournaments.models import League, User

PAGE = "/owner/backups/"
Usage = namedtuple("Usage", "free")


class Evening:
    """A schedule with a clock that the test moves."""

    def __init__(self):
        self.now = 0
        self.schedule = automatic.Schedule(lambda: self.now)

    def wait(self, seconds, meanwhile=lambda: None):
        for _look in range(seconds // automatic.LOOK_EVERY):
            meanwhile()
            self.now += automatic.LOOK_EVERY
            self.schedule.look()
            second_folder.catch_up()


def names_in(backup, table, column):
    with backup.path.open("rb") as file, archives.opened(file) as archive:
        return {row[column] for row in archive.rows(table)}


def test_a_change_reaches_a_backup_and_the_second_folder_once_it_has_settled(league, drive):
    second_folder.choose(drive)
    evening = Evening()
    evening.wait(30)
    assert not folder.kept()
    evening.wait(15)
    users.ensure_user("late")
    evening.wait(60)
    assert len(folder.kept()) == 1  # It rests.
    evening.wait(60)
    assert "late" in names_in(second_folder.kept()[0], "user", "username")


def test_changes_that_never_settle_are_backed_up_all_the_same(db):
    evening = Evening()
    evening.wait(automatic.LONGEST_WAIT, lambda: users.ensure_user(f"user{evening.now}"))
    assert len(folder.kept()) == 1


def test_a_large_site_looks_less_often_and_misses_nothing(league, monkeypatch):
    automatic.before_stopping()
    looks, fingerprint, evening = [], changes.fingerprint, Evening()
    monkeypatch.setattr(changes, "rows_to_read", lambda: 120_000)
    monkeypatch.setattr(changes, "fingerprint", lambda: looks.append(evening.now) or fingerprint())
    evening.wait(300)
    assert looks == [15, 135, 255]
    users.ensure_user("late")
    evening.wait(240)
    assert "late" in names_in(folder.kept()[0], "user", "username")


def test_an_idle_site_makes_no_more_backups_unless_its_last_has_gone(league):
    ladders.open_ladder("block")
    automatic.before_stopping()
    (first,) = folder.kept()
    workers.report("worker")
    queue.enqueue_expiry()
    ladders.open_ladder("block")
    League.objects.update(refits=5)
    User.objects.update(last_login=timezone.now())
    Evening().wait(300)
    automatic.before_stopping()
    assert folder.kept() == [first]
    first.path.unlink()
    automatic.before_stopping()
    assert len(folder.kept()) == 1


def test_results_passwords_and_tokens_count_as_changes(api, organiser):
    (match,) = api.matches(api.start())
    seen = [changes.fingerprint()]
    for change in (
        lambda: api.put(match, scores=[100, 5]),
        lambda: User.objects.update(password="other"),
        lambda: users.new_token(organiser),
        lambda: League.objects.update(slug=f"{League.HIDDEN}removed"),
    ):
        change()
        seen.append(changes.fingerprint())
    assert len(set(seen)) == 5


def test_only_the_sites_own_files_are_deleted_and_they_are_private(league, drive):
    folder.path().mkdir()
    others = [
        "notes.zip",
        *(f"doublesix-2020-01-01-00000{n}.0-automatic-0123abcd.zip" for n in range(6)),
    ]
    others.append(".doublesix-2020-01-01-000000.0-automatic-0123abcd.zip.part")
    second_folder.choose(drive)
    for place in (folder.path(), drive):
        for name in (*others, f".doublesix-2020-automatic-{folder.this_site()}.zip.part"):
            (place / name).write_text("another's")
    made = []
    for _time in range(6):
        made.append(folder.make(Reason.AUTOMATIC).path.name)
        second_folder.catch_up()
    for place in (folder.path(), drive):
        left = {file.name for file in place.iterdir()}
        assert {*others, *made[-3:]} <= left < {*others, *made}
        assert sys.platform == "win32" or (place / made[-1]).stat().st_mode & 0o777 == 0o600


def test_a_nearly_full_disk_is_left_alone_and_the_owner_is_told(owner, monkeypatch):
    good = folder.make(Reason.AUTOMATIC)
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _path: Usage(folder.ROOM_TO_LEAVE - 1))
        assert "could not be made" in press(owner.get(PAGE), "Back up now").text
    assert list(folder.path().iterdir()) == [good.path]
    assert "failed.</strong> The disk is nearly full." in owner.get("/owner/").text
    automatic.before_stopping()
    assert "failed" not in owner.get("/owner/").text


def test_a_backup_that_cannot_be_read_back_is_not_kept(league, monkeypatch):
    write = archives.write

    def write_badly(file, *rest):
        write(file, *rest)
        file.truncate(file.tell() - 30)

    monkeypatch.setattr(archives, "write", write_badly)
    with pytest.raises(Conflict, match="not a whole"):
        folder.make(Reason.AUTOMATIC)
    assert not list(folder.path().iterdir())
    assert status.read().failure


def test_an_unplugged_drive_is_reported_and_gets_its_copy_when_it_is_back(owner, drive):
    press(owner.get(PAGE), "Save", folder=f' "{drive}" ')
    drive.rmdir()
    assert "Is its drive plugged in?" in press(owner.get(PAGE), "Back up now").text
    assert "Is its drive plugged in?</p>" in owner.get("/owner/").text
    assert "has a copy" not in owner.get("/owner/").text
    assert (
        "¿"
        in owner.get("/owner/", headers={"Accept-Language": "es"}).text.partition("segunda")[2][
            :150
        ]
    )
    assert not drive.exists()
    drive.mkdir()
    Evening().wait(15)
    assert second_folder.kept()[0].path.read_bytes() == folder.kept()[0].path.read_bytes()
    assert "plugged" not in owner.get("/owner/").text
    assert "The second folder has a copy of it." in owner.get("/owner/").text
    assert "only on this computer" in press(owner.get(PAGE), "Save", folder="").text


@pytest.mark.parametrize("is_unplugged", [False, True])
def test_every_backup_since_the_last_copy_is_copied(league, drive, is_unplugged):
    folder.make(Reason.BY_HAND)  # This is from before the folder was chosen, and not the last.
    made = [folder.make(Reason.BY_HAND)]
    second_folder.choose(drive)
    made += [folder.make(Reason.BY_HAND) for _time in range(3)]
    if is_unplugged:
        away = drive.rename(drive.with_name("away"))
        second_folder.catch_up()
        away.rename(drive)
    second_folder.catch_up()
    assert {file.name for file in drive.iterdir()} == {backup.path.name for backup in made}


def test_another_stick_in_the_same_place_gets_a_copy_too(owner, drive):
    backup = folder.make(Reason.AUTOMATIC)
    second_folder.choose(drive)
    shutil.rmtree(drive)
    second_folder.catch_up()
    assert "has a copy" in owner.get("/owner/").text  # On the stick that was taken out.
    drive.mkdir()
    second_folder.catch_up()
    assert [file.name for file in drive.iterdir()] == [backup.path.name]


def test_a_folder_that_the_system_refuses_is_named(owner, drive, monkeypatch):
    def refuse(chosen):
        raise PermissionError(13, "Permission denied", str(chosen))

    monkeypatch.setattr(second_folder, "is_published", refuse)
    assert f"{drive}: Permission denied" in press(owner.get(PAGE), "Save", folder=drive).text


@pytest.mark.parametrize("typed", ["{data}/nowhere", "tests", "{data}", "~nobody-at-all/x"])
def test_a_folder_that_will_not_do_is_refused_and_stays_in_the_form(owner, data_folder, typed):
    page = press(owner.get(PAGE), "Save", folder=(typed := typed.format(data=data_folder)))
    assert "has no folder" in page.text or "own data folder" in page.text
    assert form_with(page, "Save").fields["folder"] == typed
    assert second_folder.path() is None


def test_a_double_click_makes_one_backup_which_can_be_downloaded(owner, monkeypatch):
    form = form_with(owner.get(PAGE), "Back up now")
    form.send("Back up now")
    form.send("Back up now")
    (backup,) = folder.kept()
    address = f"{PAGE}download/?file={backup.path.name}"
    assert address in owner.get(PAGE).text
    assert "<small>Just now ·" in owner.get(PAGE).text
    assert owner.get(address).content == backup.path.read_bytes()
    assert owner.get(f"{PAGE}download/?file=../backup-status.json").status_code == 404
    monkeypatch.setattr("tournaments.backups.web.views.LARGEST_DOWNLOAD", 10)
    assert str(backup.path) in owner.get(address).text
