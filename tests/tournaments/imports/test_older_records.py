"""Earlier releases left some options out of a match's rules and its record."""

from importlib import import_module

import pytest
from django.apps import apps

from engine.arena import play_match
from engine.bots import HOUSE_BOTS
from engine.match_rules import Rules
from engine.records import Record, write_record
from engine.rules import make_rules
from tests.tournaments.imports.doors import by_api
from tournaments.models import Match

LEFT_OUT = {"first-lead", "block-winner", "block-tie", "chuchazo", "round-pass", "opening-pass"}
LEFT_OUT |= {"premios"}


@pytest.mark.parametrize("game", ["block", "draw", "bergen", "partners"])
def test_after_the_upgrade_the_same_file_changes_nothing(api, monkeypatch, game):
    rules = make_rules(game, 4, {"target": 5} | ({"capicua": 30} if game == "partners" else {}))
    played = play_match(rules, [HOUSE_BOTS["random"]] * len(rules.sides), 1).match
    with monkeypatch.context() as earlier_release:
        listed = {name: value for name, value in rules.settings.items() if name not in LEFT_OUT}
        earlier_release.setattr(Rules, "options", lambda _rules: listed)
        text = write_record(Record(["Ana", "Ben", "Cleo", "Dev"], played))
        assert by_api(api, text, "night.dom") == (1, 0, 0, 0)
    assert "first-lead" not in Match.objects.get().rules

    migration = import_module("tournaments.migrations.0016_fill_in_older_data")
    migration.list_every_rule(apps, None)
    migration.list_every_header(apps, None)
    assert Match.objects.get().rules == rules.settings
    by_api(api, text, "night.dom")
    assert Match.objects.get().results.count() == 1
