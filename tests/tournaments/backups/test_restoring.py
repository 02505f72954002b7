"""Restoring from the owner's page. tests/doublesix has older backups, and kills."""

import io
import json
import re
import shutil
import zipfile

import pytest
from django.contrib.auth import get_user
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from tests.tournaments.pages import form_with, press
from tests.zips import zipped
from tournaments.accounts import users
from tournaments.backups import folder, uploads
from tournaments.backups.folder import Reason
from tournaments.backups.removed_leagues import removal
from tournaments.cache import cached
from tournaments.leagues import manage
from tournaments.models import Job, League, SentRequest, User

PAGE = "/owner/backups/"


def question(owner, backup):
    return owner.get(f"{PAGE}restore/?file={backup.path.name}")


def restore(owner, backup):
    page = press(question(owner, backup), "Yes")
    assert "has been restored" in page.text
    return page


def upload(owner, data):
    return press(owner.get(PAGE), "Upload", file=SimpleUploadedFile("backup.zip", data))


def files_of(backup):
    with zipfile.ZipFile(backup.path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def leagues():
    return sorted(League.objects.values_list("name", flat=True))


@pytest.mark.slow
@pytest.mark.postgresql
def test_a_restore_says_what_it_will_do_acts_once_and_can_be_undone(owner, api, organiser):
    pk = api.start()
    backup = folder.make(Reason.AUTOMATIC)
    api.put(api.matches(pk)[0], scores=[100, 5])
    api.send("PATCH", "/leagues/club", {"public": False})
    later = manage.create_league("Pub", organiser)
    asking = question(owner, backup)
    assert "will go: Pub." in asking.text
    assert "public again: Club." in asking.text
    form = form_with(asking, "Yes")
    assert form.send("Yes", follow=False).url == form.send("Yes", follow=False).url == PAGE
    assert (leagues(), api.matches(pk)[0]["scores"]) == (["Club"], None)
    assert manage.create_league("New", organiser).pk > later.pk
    before, _restored = folder.kept()
    assert before.reason == Reason.BEFORE_RESTORE
    restore(owner, before)
    assert (leagues(), api.matches(pk)[0]["scores"]) == (["Club", "Pub"], [100, 5])


@pytest.mark.slow
@pytest.mark.postgresql
def test_nothing_from_before_a_restore_is_still_believed(owner, api, league, organiser, visit):
    Job.objects.update(token="held by a worker")
    link = users.sign_in_path(organiser)
    backup = folder.make(Reason.AUTOMATIC)
    api.send("PATCH", "/leagues/club", {"name": "Renamed"})
    league.refresh_from_db()
    cached(league, "name", lambda: "Renamed")
    assert "Renamed" in Client().get("/leagues/club/").text
    signed_in, version = visit("organiser"), league.version
    Client().post(link)
    SentRequest.objects.create(digest="key", status=200)
    restore(owner, backup)
    league.refresh_from_db()
    assert league.version > version
    assert cached(league, "name", lambda: "Club") == "Club"
    assert "Renamed" not in Client().get("/leagues/club/").text
    assert "_auth_user_id" not in signed_in.session
    assert Client().get(link).url == "/sign-in/"
    assert not SentRequest.objects.exists()
    assert list(Job.objects.values_list("kind", "token")) == [("refit", "")]


@pytest.mark.slow
def test_the_owner_keeps_their_present_password(owner):
    backup, account = folder.make(Reason.AUTOMATIC), users.ensure_owner()
    account.set_password("the present one")
    account.save()
    owner.force_login(account)
    restore(owner, backup)
    assert Client().login(username="owner", password="the present one")


@pytest.mark.slow
def test_a_new_laptop_restores_from_the_second_folder_whose_accounts_differ(
    league, drive, settings, tmp_path
):
    User.objects.create_superuser("secretary", password="forgotten")
    shutil.copy((backup := folder.make(Reason.AUTOMATIC)).path, drive)
    settings.DATA_FOLDER = tmp_path / "new laptop"
    settings.DATA_FOLDER.mkdir()
    manage.delete_league(league)
    User.objects.filter(username="secretary").delete()
    User.objects.update(username="owner", is_superuser=True)  # The backup's organiser has this id.
    (owner := Client()).force_login(users.ensure_owner())
    assert "From another installation" in press(owner.get(PAGE), "Save", folder=drive).text
    assert "signed in as secretary" in restore(owner, backup).text
    assert (leagues(), get_user(owner).username) == (["Club"], "secretary")
    assert "old_password" not in form_with(owner.get("/account/"), "Set the").boxes


def as_a_mac_zips_it(files):
    beside = {f"__MACOSX/backup/._{name}": b"\0\5\26\7" for name in files}
    return zipped({f"backup/{name}": data for name, data in files.items()} | beside)


def as_windows_zips_it(files):
    return zipped({f"copia de año\\{name}": data for name, data in files.items()})


@pytest.mark.parametrize(
    "again", [zipped, pytest.param(as_a_mac_zips_it, marks=pytest.mark.slow), as_windows_zips_it]
)
def test_an_upload_that_was_unzipped_and_zipped_again_is_taken(owner, league, again):
    data = again(files_of(folder.make(Reason.AUTOMATIC)))
    manage.delete_league(league)
    asking = upload(owner, data)
    assert "Leagues in the backup: Club." in asking.text
    if again is as_a_mac_zips_it:
        press(asking, "Yes")
        assert (leagues(), uploads.path().exists()) == (["Club"], False)


def with_manifest(files, **changes):
    return zipped(
        files | {"manifest.json": json.dumps(json.loads(files["manifest.json"]) | changes)}
    )


def with_a_password(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("manifest.json", files["manifest.json"])
        archive.infolist()[0].flag_bits |= 1
    return data.getvalue()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda files: files["manifest.json"], "zip that folder again"),
        (lambda files: zipped(files)[:-40], "cut short"),
        (lambda files: zipped(files)[40:], "a part of it is missing"),
        (lambda files: zipped({"results.csv": "a,b"}), "it has no manifest.json"),
        (lambda files: zipped(files | {"league.jsonl": ""}), "rows of league are missing"),
        (lambda files: zipped(files | {"manifest.json": "[]"}), "not a whole"),
        (lambda files: with_manifest(files, migration="9999_later"), "later Doublesix"),
        (lambda files: zipped({"backup.zip": zipped(files)}), "Unzip it"),
        (with_a_password, "has a password"),
    ],
)
def test_an_upload_that_is_no_whole_backup_is_refused(owner, league, spoil, cause):
    assert cause in upload(owner, spoil(files_of(folder.make(Reason.AUTOMATIC)))).text
    assert not uploads.path().exists()


def test_a_removed_leagues_copy_does_not_replace_the_site(owner, league):
    removal.remove(league, users.ensure_owner())
    (copy,) = removal.kept()
    assert "copy of one removed league" in upload(owner, copy.path.read_bytes()).text
    assert not uploads.path().exists()


@pytest.mark.slow
@pytest.mark.postgresql
def test_rows_that_do_not_fit_together_leave_the_site_as_it_was(owner, api, organiser):
    api.start()
    files = files_of(folder.make(Reason.AUTOMATIC))
    tables = json.loads(files["manifest.json"])["tables"]
    tables["player"]["rows"] = 0
    manage.create_league("Pub", organiser)
    asking = upload(owner, with_manifest(files | {"player.jsonl": ""}, tables=tables))
    assert "not a whole" in press(asking, "Yes").text
    assert leagues() == ["Club", "Pub"]
    assert owner.get(PAGE).status_code == 200


def test_nothing_is_restored_unless_the_present_state_was_saved(owner, organiser, monkeypatch):
    backup = folder.make(Reason.AUTOMATIC)
    manage.create_league("Pub", organiser)
    monkeypatch.setattr(folder, "ROOM_TO_LEAVE", 10**18)
    assert "The disk is nearly full" in press(question(owner, backup), "Yes").text
    assert leagues() == ["Pub"]


def test_the_question_is_put_again_if_the_answer_would_now_lose_more(owner, organiser):
    asking = question(owner, folder.make(Reason.AUTOMATIC))
    manage.create_league("Pub", organiser)
    assert "will go: Pub." in press(asking, "Yes").text
    assert leagues() == ["Pub"]


def test_leagues_of_one_name_are_told_apart_before_a_restore(owner, organiser):
    first = manage.create_league("Pub", organiser)
    League.objects.filter(pk=first.pk).update(created_at="2020-03-01T19:00Z")
    backup = folder.make(Reason.AUTOMATIC)
    second = manage.create_league("Pub", organiser)
    League.objects.filter(pk=second.pk).update(created_at="2021-03-01T19:00Z")
    kept, going = question(owner, backup).text.split("will go:")
    assert re.search(r"Pub \(started [^)]*2020", kept)
    assert re.match(r" Pub \(started [^)]*2021", going)
