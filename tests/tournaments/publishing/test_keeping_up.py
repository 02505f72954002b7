"""The page that publishes, the zip, and the folders that the site keeps up to date."""

import io
import os
import time
from zipfile import ZipFile

import pytest
from django.test import Client
from django.urls import reverse

from tests.tournaments.pages import asked, press
from tests.tournaments.publishing.reading import faults, in_folder
from tournaments.accounts import users
from tournaments.backups import second_folder
from tournaments.leagues import manage
from tournaments.models import League
from tournaments.publishing import kept_folders, zips
from tournaments.publishing.web import publisher

PAGE = "/leagues/club/publish/"


@pytest.fixture
def owner(league):
    client = Client()
    client.force_login(users.ensure_owner())
    return client


@pytest.fixture
def kept(owner, folder):
    press(owner.get(PAGE), "Keep it up to date", folder=f'"{folder}"')
    publisher.do_what_is_due()
    assert b"Club" in (folder / "index.html").read_bytes()


@pytest.fixture
def wait(monkeypatch):
    """Moves on the clock by which folders rest, and lets the site do what is then due."""
    clock, passed = time.time, []
    monkeypatch.setattr(time, "time", lambda: clock() + sum(passed))

    def go_on(seconds):
        passed.append(seconds)
        publisher.do_what_is_due()

    return go_on


def test_the_zip_holds_what_the_command_writes_in_the_language_last_chosen(league, visit, folder):
    organiser = visit("organiser")
    page = press(organiser.get(PAGE), "Make a zip", language="es")
    assert "being made" in page.text
    assert "Download the zip" not in page.text
    publisher.do_what_is_due()
    assert "Download the zip" in organiser.get(PAGE).text
    answer = organiser.get(f"{PAGE}zip/")
    with ZipFile(io.BytesIO(answer.content)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
        assert all(each.external_attr >> 16 & 0o044 for each in archive.infolist())
    assert faults(files) == []
    assert b'<html lang="es">' in files["index.html"]
    publisher.to_folder(league, folder)
    written = in_folder(folder)
    assert {name for name in written if written[name] != files.get(name)} <= {
        *(".doublesix.json", "index.html", "made.js")
    }

    os.utime(zips.of_league(league).path, (0, 0))
    zips.delete_old()
    assert "no longer kept" in organiser.get(f"{PAGE}zip/", follow=True).text


def test_a_private_league_gives_no_zip_and_takes_no_folder(api, league, owner, folder):
    press(owner.get(PAGE), "Make a zip")
    publisher.do_what_is_due()
    api.send("PATCH", "/leagues/club", {"public": False})
    assert owner.get(f"{PAGE}zip/").status_code == 409
    page = owner.post(PAGE, {"language": "en"}, follow=True)
    assert "is private" in page.text
    assert "Make a" not in page.text
    owner.post(f"{PAGE}folder/", {"language": "en", "folder": folder})
    assert not zips.wanted()
    assert not kept_folders.every()


def test_a_zip_that_fails_says_so_and_can_be_asked_for_again(owner):
    press(owner.get(PAGE), "Make a zip")
    publisher.note_crash()
    page = owner.get(PAGE)
    assert "stopped unexpectedly" in page.text
    assert "stopped unexpectedly" not in press(page, "Make a zip").text


def test_only_the_sites_owner_sets_sees_or_stops_a_folder(visit, folder, kept):
    leagues_owner, (before,) = visit("owner"), kept_folders.every()
    page = leagues_owner.get(PAGE).text
    assert "It is up to date" in page
    assert str(folder) not in page
    form = {"language": "en", "folder": folder.with_name("other")}
    assert leagues_owner.post(f"{PAGE}folder/", form).status_code == 403
    stop = f"/owner/published/{before.choice.league_key}/stop/"
    assert leagues_owner.post(stop).status_code == 403
    assert kept_folders.every() == [before]


@pytest.mark.parametrize(
    ("typed", "said"),
    [("www", "whole path"), ("{}", "was not made by Doublesix"), ("{}/a/b", "There is no folder")],
)
def test_an_unfit_folder_is_refused_at_once_and_stays_typed(owner, folder, typed, said):
    folder.mkdir()
    (folder / "index.html").write_text("The club's own page")
    page = press(owner.get(PAGE), "Keep it up to date", folder=typed.format(folder))
    assert said in page.text
    assert f'value="{typed.format(folder)}"' in page.text
    assert not kept_folders.every()


def test_a_change_is_published_after_a_rest_or_when_the_site_stops(api, folder, kept, wait, owner):
    api.create(name="First cup")
    wait(0)
    assert b"First cup" not in (folder / "index.html").read_bytes()
    assert "up to date soon" in owner.get("/owner/").text
    wait(3600)
    assert b"First cup" in (folder / "index.html").read_bytes()
    api.create(name="Second cup")
    publisher.catch_up()
    assert b"Second cup" in (folder / "index.html").read_bytes()
    assert "Last written" in owner.get("/owner/").text
    assert not kept_folders.every()[0].is_behind


def test_a_folder_that_took_long_rests_long(kept, api, wait):
    kept_folders.note_success(kept_folders.every()[0], "older", seconds=60)
    wait(500)
    assert kept_folders.every()[0].is_behind
    wait(50)
    assert not kept_folders.every()[0].is_behind


def test_the_files_go_at_once_when_the_league_turns_private_and_return(api, folder, kept, wait):
    api.send("PATCH", "/leagues/club", {"public": False})
    wait(0)
    assert in_folder(folder) == {}
    api.send("PATCH", "/leagues/club", {"public": True})
    wait(3600)
    assert (folder / "index.html").exists()


def test_a_league_with_the_same_slug_and_id_is_not_taken_for_a_removed_one(
    league, owner, folder, kept, wait
):
    manage.delete_league(League.objects.get(pk=league.pk))
    League.objects.filter(pk=league.pk).delete()
    League.objects.create(pk=league.pk, slug="club", name="Impostor")
    wait(3600)
    assert in_folder(folder) == {}
    assert "has been removed" in owner.get("/owner/").text

    back = League.objects.create(slug="club-2", name="Club again")
    League.objects.filter(pk=back.pk).update(created_at=league.created_at)
    wait(3600)
    assert b"Club again" in (folder / "index.html").read_bytes()


def test_a_failure_is_shown_and_tried_again(api, owner, folder, kept, wait):
    (folder / "index.html").write_text("The club's own page")
    api.create()
    wait(3600)
    assert "was not made by Doublesix" in owner.get("/owner/").text
    assert not kept_folders.every()[0].is_due
    (folder / "index.html").unlink()
    wait(3600)
    assert "failed" not in owner.get(PAGE).text
    assert b"Cup" in (folder / "index.html").read_bytes()


def test_a_start_writes_the_folder_again_since_a_restore_may_repeat_a_revision(folder, kept):
    League.objects.update(name="Restored")
    kept_folders.doubt_all()
    publisher.do_what_is_due()
    assert b"Restored" in (folder / "index.html").read_bytes()


def test_stopping_leaves_the_files_alone(api, owner, folder, kept, wait):
    before = in_folder(folder)
    press(owner.get("/owner/"), "Stop updating the folder")
    api.create()
    wait(3600)
    assert in_folder(folder) == before


@pytest.mark.parametrize("first", ["backups", "pages"])
def test_pages_inside_the_second_folder_are_asked_about_in_either_order(owner, folder, first):
    folder.mkdir()
    steps = [
        lambda: press(owner.get(reverse("backups")), "Save", folder=str(folder)),
        lambda: press(owner.get(PAGE), "Keep it up to date", folder=str(folder / "league")),
    ]
    one, other = steps if first == "backups" else steps[::-1]
    assert not asked(one())
    page = other()
    assert f"If {folder} is your website" in asked(page)[0]
    assert not (second_folder.path() and kept_folders.every())
    press(page, "Only the pages are shared")
    assert second_folder.path() == folder
    assert kept_folders.every()


def test_a_private_leagues_edited_page_goes_and_what_stays_is_named(api, owner, folder, kept, wait):
    front = folder / "index.html"
    front.write_bytes(edited := front.read_bytes() + b"<!-- Mine -->")
    (folder / "made.js").write_text("Something else")
    api.send("PATCH", "/leagues/club", {"public": False})
    assert "not yet withdrawn" in owner.get(PAGE).text
    wait(0)
    kept_folders.doubt_all()
    wait(0)
    assert in_folder(folder).keys() == {"made.js"}
    aside, page = kept_folders.every()[0].edited_pages, owner.get(PAGE).text
    assert list(in_folder(aside).values()) == [edited]
    assert "own: made.js." in page
    assert str(aside) in page
    (folder / "made.js").unlink()
    assert "still in the folder" not in owner.get(PAGE).text


def test_missing_files_are_noticed_and_written_again(owner, folder, kept, wait):
    kept_folders.notice_missing_files()
    assert "It is up to date" in owner.get(PAGE).text
    (folder / "index.html").unlink()
    kept_folders.notice_missing_files()
    assert "It is up to date" not in owner.get(PAGE).text
    wait(3600)
    assert (folder / "index.html").exists()
