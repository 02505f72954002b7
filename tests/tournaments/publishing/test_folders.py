"""A folder may hold other people's files, and the writer may be killed."""

import io
import json
from itertools import count
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.tournaments.publishing.reading import in_folder
from tests.zips import zipped
from tournaments.backups import archives, second_folder
from tournaments.errors import Refusal
from tournaments.publishing import folders

OLD = {"a/1/index.html": b"one", "a/2/index.html": b"two", "index.html": b"old"}
NEW = {"a/1/index.html": b"one", "b/3.html": b"three", "index.html": b"new"}


def content(folder):
    return {name: data for name, data in in_folder(folder).items() if name != folders.LIST}


def put(folder, name, data=b"theirs"):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(data)


def test_only_changes_are_written_and_other_files_are_left(folder):
    put(folder, "CNAME")
    folders.write(folder, 1, OLD)
    put(folder, "a/photo.jpg")
    same = (folder / "a/1/index.html").stat().st_ino
    assert folders.write(folder, 1, NEW) == folders.Changes(files=3, written=2, removed=1)
    theirs = {"CNAME": b"theirs", "a/photo.jpg": b"theirs"}
    assert content(folder) == NEW | theirs
    assert (folder / "a/1/index.html").stat().st_ino == same
    assert not (folder / "a/2").exists()
    folders.withdraw(folder, 1)
    assert in_folder(folder) == theirs


@pytest.mark.parametrize("name", ["index.html", "INDEX.php", "b", "b/3.html"])
def test_somebody_elses_file_in_the_way_is_named_and_nothing_is_written(folder, name):
    put(folder, name)
    with pytest.raises(Refusal, match="was not made by Doublesix") as refusal:
        folders.write(folder, 1, NEW)
    assert str(folder / name) in str(refusal.value)
    assert in_folder(folder) == {name: b"theirs"}


def test_a_file_that_somebody_has_edited_is_theirs(folder):
    folders.write(folder, 1, OLD)
    put(folder, "a/2/index.html")
    with pytest.raises(Refusal, match="changed since"):
        folders.write(folder, 1, OLD)
    folders.write(folder, 1, NEW)
    assert content(folder) == NEW | {"a/2/index.html": b"theirs"}


def test_another_leagues_files_are_neither_replaced_nor_withdrawn(folder):
    folders.write(folder, 1, OLD)
    with pytest.raises(Refusal, match="another league"):
        folders.write(folder, 2, NEW)
    folders.withdraw(folder, 2)
    assert content(folder) == OLD


def test_a_list_that_names_a_file_outside_is_refused(folder):
    put(folder, folders.LIST, json.dumps({"league": 1, "files": {"../other": []}}).encode())
    with pytest.raises(Refusal, match="is damaged"):
        folders.write(folder, 1, NEW)


def test_no_folder_is_made_on_a_missing_drive_or_among_the_sites_data(folder, settings):
    with pytest.raises(Refusal, match="connect its drive"):
        folders.write(folder / "league", 1, NEW)
    assert not folder.exists()
    with pytest.raises(Refusal, match="data folder"):
        folders.write(settings.DATA_FOLDER, 1, NEW)


class Killed(BaseException):
    pass


@pytest.mark.parametrize("then", [OLD, NEW, {}], ids=["undone", "finished", "withdrawn"])
def test_a_kill_at_any_step_leaves_whole_files_that_the_next_run_knows(tmp_path, monkeypatch, then):
    def mortal(step, left):
        def call(path, *args, **options):
            left[0] -= 1
            if left[0] < 0:  # So does every later step: a killed process tidies nothing.
                raise Killed
            return step(path, *args, **options)

        return call

    for steps in count():
        folder, left = tmp_path / str(steps), [steps]
        folders.write(folder, 1, OLD)
        with monkeypatch.context() as patch:
            patch.setattr(folders, "_lock", lambda folder: monkeypatch.context())
            for name in ("replace", "unlink"):
                patch.setattr(Path, name, mortal(getattr(Path, name), left))
            try:
                folders.write(folder, 1, NEW)
                break
            except Killed:
                pass
        assert (folder / "index.html").read_bytes() in (b"old", b"new")
        if then:
            folders.write(folder, 1, then)
        else:
            folders.withdraw(folder, 1)
        assert content(folder) == then
    assert steps > 6


@pytest.mark.django_db
@pytest.mark.parametrize("inner", ["", "private"])
def test_backups_and_published_pages_never_share_a_folder(tmp_path, inner):
    website, drive = tmp_path / "website", tmp_path / "drive"
    for each in (website, drive):
        (each / inner).mkdir(parents=True)
    folders.write(website, 1, {"index.html": b"League"})
    with pytest.raises(Refusal, match="backups must stay private"):
        second_folder.choose(website / inner)
    second_folder.choose(drive / inner)
    with pytest.raises(Refusal, match="holds the site's backups"):
        folders.check(drive, 1)
    folders.check(drive / "pages", 1)


BACKUP = "doublesix-2026-03-01-120000.000000-automatic-0123abcd.zip"
PAGE = b'<div class="wrap published">Ana leads</div>'


@pytest.mark.django_db
@pytest.mark.parametrize("name", [BACKUP, "old/Friday.ZIP", "unzipped/manifest.json"])
def test_a_folder_with_any_sites_backup_is_refused(folder, name):
    put(folder, "photos.zip")
    put(folder, "manifest.json", b'{"name": "A web app"}')
    folders.write(folder, 1, OLD)
    archives.write(backup := io.BytesIO())
    with ZipFile(backup) as zipped:
        manifest = zipped.read("manifest.json")
    put(
        folder,
        name,
        {BACKUP: b"cut short", "old/Friday.ZIP": backup.getvalue()}.get(name, manifest),
    )
    with pytest.raises(Refusal, match="is a backup") as refusal:
        folders.write(folder, 1, NEW)
    assert str(folder / name) in str(refusal.value)
    assert content(folder)["index.html"] == b"old"


@pytest.mark.parametrize("inner", ["copia\\manifest.json", f"copias\\{BACKUP}"])
def test_a_backup_is_found_in_a_zip_that_windows_made(folder, inner):
    manifest = json.dumps({"format": 1, "migration": "0001_initial", "tables": {}})
    put(folder, "copia.zip", zipped({inner: manifest}))
    with pytest.raises(Refusal, match="is a backup"):
        folders.check(folder, 1)


def test_withdrawing_moves_edited_pages_out_and_names_what_stays(folder):
    folders.write(folder, 1, {"old/1.html": PAGE, "index.html": PAGE})
    put(folder, "old/1.html", PAGE + b"edited")
    folders.write(folder, 1, {"index.html": PAGE, "a.html": PAGE})
    folders.write(folder / "other", 2, {"index.html": PAGE})
    moved = {"index.html": PAGE + b"edited", "index.html.bak": PAGE}
    staying = {"a.html": b"The club's own", "mine/copy.html": PAGE, "rules.html": b"Rules"}
    for name, data in (moved | staying).items():
        put(folder, name, data)
    assert folders.withdraw(folder, 1) == ["a.html", "mine/copy.html"]
    assert content(folder).keys() == {*staying, "other/index.html", f"other/{folders.LIST}"}
    (aside,) = folders.edited_pages(1).iterdir()
    assert in_folder(aside) == moved | {"old/1.html": PAGE + b"edited"}


def test_a_file_that_cannot_be_deleted_is_named_and_holds_up_no_other(folder, monkeypatch):
    folders.write(folder, 1, OLD)
    unlink = Path.unlink

    def locked(path, **options):
        if path == folder / "a/1/index.html":
            raise PermissionError
        unlink(path, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "unlink", locked)
        with pytest.raises(Refusal, match=r"out of the folder: a/1/index\.html"):
            folders.withdraw(folder, 1)
    assert content(folder).keys() == {"a/1/index.html"}
    folders.withdraw(folder, 1)
    assert in_folder(folder) == {}


@pytest.mark.django_db
def test_a_second_folder_above_one_that_the_command_wrote_is_asked_about(folder):
    folder.mkdir()
    folders.write(folder / "league", 1, OLD)
    with pytest.raises(Refusal, match="is your website"):
        second_folder.choose(folder)
