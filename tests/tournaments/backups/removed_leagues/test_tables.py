"""A new table, kind of job or column of JSON fails here until somebody has thought about it."""

import re
from pathlib import Path

from django.apps import apps
from django.db.models import JSONField

from tournaments.backups import schema
from tournaments.backups.removed_leagues import tables
from tournaments.models import Job

OWN = """
    league logo season membership player spelling claim invitation bot botversion bundle botlog
    trial team registration teamdifference earlierlink tournament entrant penalty weight tablecode
    clock source rotatingteam rotatingmember substitution match seat result sanction review loss
"""
OF_THE_SITE = "user token job heartbeat"
# `NewIds.put_in` replaces the ids in these.
JSON_WITH_IDS = "result.legs source.names"
JSON_WITHOUT_IDS = """
    league.scoring league.place_points league.categories season.start_refusals botlog.moves
    trial.margins tournament.rules tournament.options tournament.scoring tournament.card
    tournament.categories tournament.breaks source.headings source.choices match.feeds match.rules
    result.scores result.hands result.games result.forfeits result.endings review.decisions
    review.progress loss.tally
"""


def test_every_table_is_a_league_s_or_is_left_out_on_purpose():
    own = set(map(schema.name_of, tables.of_a_league()))
    assert own == set(OWN.split())
    left_out = set(map(schema.name_of, tables.LEFT_OUT))
    assert schema.tables(apps).keys() - own - left_out == set(OF_THE_SITE.split())


def test_a_league_s_rows_refer_only_to_each_other_and_to_accounts():
    own = tables.of_a_league()
    referred_to = {other for table in own for other in tables.references(table).values()}
    assert set(map(schema.name_of, referred_to - set(own))) == {"user"}


def test_every_column_of_json_is_known_to_hold_ids_or_none():
    columns = {
        f"{schema.name_of(table)}.{field.name}"
        for table in tables.of_a_league()
        for field in table._meta.fields
        if isinstance(field, JSONField)
    }
    assert columns == {*JSON_WITH_IDS.split(), *JSON_WITHOUT_IDS.split()}


def test_every_kind_of_job_is_kept_or_is_left_out_on_purpose():
    left_out = {"refit", "filter", "upload", "expire", "room_result", "room_review"}
    assert set(Job.Kind.values) - tables.JOB_TARGETS.keys() == left_out


def test_only_an_import_that_stored_nothing_deletes_a_league_without_a_copy():
    root = Path(__file__).parents[4]
    files = (
        file for package in ("tournaments", "doublesix") for file in (root / package).rglob("*.py")
    )
    callers = {
        file.name for file in files if re.search(r"\.delete_league\(", file.read_text("utf-8"))
    }
    assert callers == {"removal.py", "import_.py"}
