"""A removed league comes back as it was, whatever has happened on the site since."""

import csv
import shutil
from functools import partial
from io import BytesIO
from pathlib import Path

import pytest
from django.db import connection
from django.test import Client

from tests.tournaments.backups.removed_leagues.steps import (
    bot_of,
    bring_back,
    enrich,
    everything,
    remove,
    site_owner,
    team_fixtures,
)
from tests.tournaments.club import Api, confirmed, refit
from tests.tournaments.federations.events import play, weigh
from tests.tournaments.pages import form_with, press
from tests.tournaments.worker import expire, work
from tournaments import models
from tournaments.accounts import users
from tournaments.backups import archives, folder, schema
from tournaments.backups.removed_leagues import ids, listing, removal, revival, tables, ties
from tournaments.bots import erasing
from tournaments.errors import Conflict, Invalid
from tournaments.hall.table_codes import table_codes
from tournaments.leagues import hidden, manage
from tournaments.models import Bot, Job, League, Match, Player, Role, Tournament, User
from tournaments.personal.deletion import delete_account

RELEASES = Path(__file__).parents[3] / "doublesix" / "backups"


def exports(api):
    paths = ["/leagues/club", *(f"/tournaments/{each.pk}" for each in own_tournaments())]
    answers = [
        api.client.get(f"/api/v1{path}/exports/{sheet}.csv")
        for path in paths
        for sheet in ("standings", "results")
    ]
    assert {answer.status_code for answer in answers} == {200}
    return [answer.getvalue() for answer in answers]


def without_ids(files):
    sheets = (csv.DictReader(file.decode().splitlines()) for file in files)
    rows = (row for sheet in sheets for row in sheet)
    return [
        {name: row[name] for name in row if not name.endswith(("_id", "fixture"))} for row in rows
    ]


def own_tournaments():
    return Tournament.objects.filter(league__slug="club").order_by("pk")


def comparable(league_id):
    """Every row of the site, but for the league's own id and counters, and the times of jobs."""
    rows = everything()
    for table in rows:
        for row in rows[table]:
            if row.get("league_id") == league_id:
                row["league_id"] = "club"
    for row in rows[League]:
        if row["id"] == league_id:
            row |= {"id": 0, "revision": 0, "refitted": 0}
    rows[League].sort(key=lambda row: row["id"])
    rows[Job] = sorted(
        (job["kind"], job["target"], job["share"] == f"league {league_id}", job["runs_uploads"])
        for job in rows[Job]
        if job["kind"] != "refit"
    )
    return rows


@pytest.mark.slow
@pytest.mark.postgresql
def test_a_rich_league_comes_back_row_for_row_and_no_other_changes(api, league, person, organiser):
    users.ensure_owner()
    manage.create_league("North", organiser)
    play(api, "north", ["Ana", "Ben"])
    enrich(api, league, person)
    assert [table for table in tables.of_a_league() if not tables.own_ids(table, league.pk)] == []
    files, rows = exports(api), comparable(league.pk)
    remove()
    assert Match.objects.count() == 1
    back = bring_back()
    assert comparable(back.league.pk) == rows
    assert (exports(api), back.renewals) == (files, [])
    assert (listing.removed().leagues, removal.kept()) == ([], [])


@pytest.mark.slow
@pytest.mark.postgresql
def test_ids_that_were_given_out_again_are_replaced_wherever_they_are(
    api, league, person, organiser
):
    enrich(api, league, person)
    files, report = exports(api), models.Result.objects.get(state="submitted")
    first_ids = {
        table: min(tables.own_ids(table, league.pk))
        for table in (Player, Tournament, models.Entrant, Match, models.Seat, models.Result)
    }
    remove()
    Job.objects.all().delete()
    for table, first in first_ids.items():  # As after a restore, or a migration on SQLite.
        ids._set_last_id(table, max(first - 1, 1))
    north = manage.create_league("North", organiser)
    play(api, "north", ["Zoe", "Yan", "Xia"])
    before = everything()

    league = bring_back().league
    now = everything()
    assert all(row in now[table] for table in before for row in before[table])
    assert min(tables.own_ids(Player, league.pk)) > max(tables.own_ids(Player, north.pk))
    assert without_ids(exports(api)) == without_ids(files)
    sent = models.Result.objects.get(state="submitted")
    assert (
        sent.sender
        == f"team:{sent.match.seats.get(player__name='Oak').entrant_id}"
        != report.sender
    )
    named = Player.objects.get(pk=sent.legs[0]["sides"][0][0])
    assert (named.league, named.name[-2:]) == (league, " 1")
    assert models.Source.objects.get().names == {"ana": league.players.get(name="Ana").pk}
    waiting = Match.objects.filter(tournament__is_for_bots=True).values_list("pk", flat=True)
    assert {*Job.objects.filter(kind="play").values_list("target", flat=True)} == {*waiting}
    api.play_out(api.start(["New", "Newer"]))


def test_later_rows_get_new_ids_although_the_counters_had_gone_back(api):
    api.play_out(api.start(["Ana", "Ben", "Cleo"]))
    played = set(Match.objects.values_list("pk", flat=True))
    remove()
    ids._set_last_id(Match, 1)
    bring_back()
    assert set(Match.objects.values_list("pk", flat=True)) == played
    assert api.matches(api.start())[0]["id"] > max(played)


def test_ratings_are_fitted_again_and_bots_play_on(api):
    api.play_out(api.start(["Ana", "Ben", "Cleo"]))
    refit()
    rated = api.get("/leagues/club/ratings")["items"]
    pk = api.start(bots=["random", "heavy"], rules={"target": 20})
    remove()
    bring_back()
    work()
    refit()
    assert api.status(pk) == "finished"
    assert api.get("/leagues/club/ratings")["items"] == rated != []


def test_the_page_tells_namesakes_apart_and_a_second_tab_makes_no_second_league(api, organiser):
    api.play_out(api.start(["Ana", "Ben", "Cleo"]))
    owner = site_owner()
    question = owner.get("/leagues/club/remove/")
    assert "keeps a copy for 30 days" in question.text
    press(question, "Yes")
    manage.create_league("Club", organiser)
    remove()
    taker = manage.create_league("Club", organiser)
    assert "/owner/removed/" in owner.get("/owner/").text
    empty, played = owner.get("/owner/removed/").context["page"]
    assert [(each.matches, each.players) for each in (empty, played)] == [(0, 0), (3, 3)]

    tabs = [form_with(owner.get("/owner/removed/"), "Bring it back") for _ in range(2)]
    first, second = (tab.send("Bring it back", league=played.key) for tab in tabs)
    assert "it is now at /leagues/club-2/" in first.text
    assert "Club is back" in second.text
    assert dict(League.objects.values_list("slug", "created_at")) == {
        "club": taker.created_at,
        "club-2": played.started,
    }
    assert Match.objects.filter(tournament__league__slug="club-2").count() == 3


@pytest.mark.parametrize("key", ["", "soon", "9" * 30, "1767225600000000 x"])
def test_a_league_that_is_not_listed_is_refused(league, key):
    remove()
    page = site_owner().post("/owner/removed/", {"league": key}, follow=True)
    assert "no longer kept" in page.text
    assert not League.objects.exists()


@pytest.mark.parametrize("is_public", [True, False])
def test_it_is_as_private_as_it_was(api, is_public):
    api.send("PATCH", "/leagues/club", {"public": is_public})
    remove()
    bring_back()
    assert (Client().get("/leagues/club/").status_code == 200) == is_public


def test_nothing_goes_to_an_account_that_has_taken_the_id_and_name_of_another(api, league, person):
    first = person("organiser")
    pk = api.start()
    Api(first).put(api.matches(pk)[0], scores=[100, 0])
    code = table_codes(Tournament.objects.get(pk=api.start(["Ana", "Cleo"])))[0].code
    league.players.filter(name="Ana").update(user=first)
    league.players.get(name="Ben").claims.create(user=first)
    remove()
    User.objects.filter(pk=first.pk).delete()
    second = User.objects.create(pk=first.pk, username=first.username)
    back = bring_back()
    assert [*second.memberships.all(), *second.players.all(), *second.claims.all()] == []
    assert models.Result.objects.get().entered_by is None
    assert [each.user.username for each in back.league.memberships.all()] == ["organiser"]
    assert models.TableCode.objects.get().code != code
    assert [each.kind for each in back.renewals] == ["table-codes"]


@pytest.mark.parametrize("how", ["deleted", "lost in a restore"])
def test_the_bots_of_an_account_that_is_gone_come_back_erased(api, league, person, how):
    author = person("player")
    own, public = bot_of(author, "own", league), bot_of(author, "public")
    pk = api.start(bots=[own.bot.slug, "public", "heavy"])
    for version in (own, public):
        version.logs.create(match=Match.objects.first(), output="Secret")
    remove()
    if how == "deleted":
        with confirmed():
            delete_account(author, "")
    else:
        author.bots.all().delete()
        author.delete()
    bring_back()
    bots = Bot.objects.exclude(slug="heavy")
    assert sorted(bot.name for bot in bots) == ["own", "public"]
    assert {(bot.owner.username[:8], bot.owner.is_active) for bot in bots} == {("deleted-", False)}
    erased = erasing.bundles.pack("bot.py", erasing.ERASED, erasing.settings.BOT_LIMITS)
    assert [bytes(each.data) for each in models.Bundle.objects.all()] == [erased, erased]
    assert not models.BotLog.objects.exists()
    left = Tournament.objects.get(pk=pk).entrants.filter(has_withdrawn=False)
    assert [entrant.player.name for entrant in left] == ["heavy"]


def test_an_account_that_is_deleted_meanwhile_stops_it(league, person, monkeypatch):
    member, stage = person("scorer"), revival._Returning.stage
    remove()
    with monkeypatch.context() as patch:
        patch.setattr(revival._Returning, "stage", lambda self: (stage(self), member.delete()))
        with pytest.raises(Conflict, match="An account changed"):
            bring_back()
    assert not League.objects.exists()
    assert [each.role for each in bring_back().league.memberships.all()] == [Role.OWNER]


@pytest.mark.parametrize("slug", ["club", "north"])
def test_a_club_or_its_federation_comes_back_alone(api, organiser, slug):
    manage.create_league("North", organiser)
    api.send("PATCH", "/leagues/north", {"federation": "club"})
    weigh(api, play(api, "north", ["Ana", "Ben"]), 2)
    remove(slug)
    other = list(League.objects.values())
    page = press(site_owner().get("/owner/removed/"), "Bring it back")
    assert ("no longer a club of Club," in page.text) == (slug == "north")
    assert ("have to join it again: North." in page.text) == (slug == "club")
    assert list(League.objects.exclude(slug=slug).values()) == other
    assert [*models.Affiliation.objects.all(), *models.Weight.objects.all()] == []
    assert Match.objects.get().tournament.league.slug == "north"


def test_a_whole_backup_names_a_leagues_ties_too(api, league, organiser):
    north = manage.create_league("North", organiser)
    api.send("PATCH", "/leagues/north", {"federation": "club"})
    with folder.make(folder.Reason.BY_HAND).path.open("rb") as file, archives.opened(file) as old:
        assert ties.in_file(old, league.pk) == ("", ["North"])
        assert ties.in_file(old, north.pk) == ("Club", [])


def test_what_a_crash_leaves_is_out_of_reach_and_does_not_stop_the_next_try(api, monkeypatch):
    pk = team_fixtures(api)
    table, code = api.table(pk), models.Team.objects.first().captain_code
    with monkeypatch.context() as crash:
        crash.setattr(hidden, "_purge", lambda leagues: None)
        remove()
        crash.setattr(revival._Returning, "_unhide", lambda *args: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            bring_back()
    assert Match.objects.exists()
    for visitor in (api, Api(users.ensure_owner())):
        visitor.get(f"/tournaments/{pk}", 404)
        assert visitor.get("/leagues")["items"] == []
    assert Client().get(f"/captains/{code}/").status_code == 404
    bring_back()
    expire()
    assert api.table(pk) == table
    assert Client().get(f"/captains/{code}/").status_code == 200


@pytest.mark.django_db(transaction=True)
def test_rows_are_stored_in_batches_outside_the_lock(api, monkeypatch):
    api.play_out(api.start(["Ana", "Ben", "Cleo"]))
    remove()
    batches, insert = [], revival.bulk.insert

    def noting(like, names, rows):
        batches.append((type(like), len(rows), connection.in_atomic_block))
        insert(like, names, rows)

    monkeypatch.setattr(revival, "_ROWS_IN_A_BATCH", 2)
    monkeypatch.setattr(revival.bulk, "insert", noting)
    bring_back()
    assert [each[1:] for each in batches if each[0] is Match] == [(2, False), (1, False)]
    assert [table for table, _rows, is_locked in batches if is_locked] == [models.Membership]


def test_a_damaged_copy_is_named_and_stores_nothing(api):
    api.start()
    remove()
    (removed,) = listing.removed().leagues
    removed.file.write_bytes(removed.file.read_bytes().replace(b"seat.jsonl", b"lost.jsonl"))
    with pytest.raises(Invalid, match="not a whole"):
        bring_back()
    assert not League.objects.exists()
    removed.file.with_name(name := removed.file.name.replace("-by-", "0-by-")).write_text("Cut")
    assert f"{name} cannot be read" in site_owner().get("/owner/removed/").text


def test_the_latest_state_is_offered_and_a_copy_before_a_backup_that_is_no_later(api, league):
    users.ensure_owner()
    folder.make(folder.Reason.AUTOMATIC)
    assert listing.removed().leagues == []
    api.play_out(api.start())
    late = folder.make(folder.Reason.AUTOMATIC)
    remove()
    late.path.rename(late.path.with_name("doublesix-2999" + late.path.name[14:]))
    (removed,) = listing.removed().leagues
    assert (removed.is_from_removal, removed.matches) == (True, 1)
    removed.file.unlink()
    (removed,) = listing.removed().leagues
    assert (removed.is_from_removal, removed.matches) == (False, 1)


@pytest.mark.slow
@pytest.mark.postgresql
def test_a_league_in_a_backup_of_the_first_tables_comes_back_private(api, settings):
    api.play_out(api.start(["Zoe", "Yan"]))  # These take the ids that it had.
    folder.path().mkdir()
    name = "doublesix-2026-01-01-000000.000000-automatic-00000000.zip"
    shutil.copy(RELEASES / "format-1.zip", folder.path() / name)
    page = press(site_owner().get("/owner/removed/"), "Bring it back")
    assert "it is private for now" in page.text
    Api().get("/leagues/sample/standings", 404)
    table = Api(users.ensure_owner()).get("/leagues/sample/standings")["items"]
    points = [("Ana", 4), ("Peña", 2), ("Dev", 2), ("Cleo", 0), ("Ben", -0.5)]
    assert [(row["name"], row["points"]) for row in table] == points
    assert not models.Membership.objects.filter(league__slug="sample").exists()
    assert list(settings.DATA_FOLDER.glob(".restoring-*")) == []


@pytest.mark.slow
def test_a_copy_opens_after_a_migration(api, league, person):
    enrich(api, league, person)
    files, older = exports(api), BytesIO()
    remove()
    (copy,) = removal.kept()
    with copy.path.open("rb") as file, archives.opened(file) as archive:
        contents = (
            (table, map(partial(cells, archives.columns_of(table)), archive.rows(name)))
            for name, table in schema.tables(schema.apps_at("0025_kept_reviews")).items()
        )
        archives.write_tables(older, "0025_kept_reviews", contents, lambda: None)
    copy.path.write_bytes(older.getvalue())
    assert bring_back().league.is_public
    assert exports(api) == files


def cells(columns, row):
    return [row[column] for column in columns]


@pytest.mark.slow
@pytest.mark.thorough
@pytest.mark.parametrize("backup", ["format-1.zip", "format-1_0010.zip"])
def test_every_league_of_the_first_two_releases_comes_back(db, backup):
    folder.path().mkdir()
    name = "doublesix-2026-01-01-000000.000000-automatic-00000000.zip"
    shutil.copy(RELEASES / backup, folder.path() / name)
    owner, removed = users.ensure_owner(), listing.removed().leagues
    assert removed
    for each in removed:
        league = revival.bring_back(each.key, owner).league
        played = Match.objects.filter(tournament__league=league, status="finished")
        assert (league.slug, played.count()) == (each.slug, each.matches)
        Api(owner).get(f"/leagues/{league.slug}/standings")
    refit()
