"""The form for a tournament's settings."""

from datetime import datetime
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.events import imported
from tournaments.events.web import house_rules
from tournaments.events.web.shared_fields import (
    ENTRY_FIELDS,
    SetUpForm,
    description_field,
    formats_with,
    option_field,
)
from tournaments.games import game_options
from tournaments.models import Tournament
from tournaments.standings import counting
from tournaments.web.edit_forms import EditForm

_GAME_FIELDS = ("game", "target", "best_of", "rules")


class SettingsForm(EditForm, SetUpForm):
    qualifiers = option_field("qualifiers")
    description = description_field()

    def __init__(self, data: Any, tournament: Tournament) -> None:
        initial = {
            "name": tournament.name,
            "description": tournament.description,
            "game": tournament.game,
            "target": tournament.rules.get("target"),
            "season": tournament.season or "",
            "held_on": tournament.held_on,
            "rounds": tournament.options.get("rounds"),
            "qualifiers": tournament.options.get("qualifiers"),
            "best_of": tournament.best_of,
            "class_contest": tournament.is_class_contest,
            "entries_per_account": tournament.entries_per_account,
        }
        chosen = game_options.chosen_values(
            tournament.game, tournament.rules, tournament.most_sides
        )
        initial |= {house_rules.PREFIX + name: value for name, value in chosen.items()}
        if closes := tournament.entries_close_at:
            initial["entries_close_at"] = closes.replace(second=0, microsecond=0)
        super().__init__(data, counting.scoring(tournament), initial)
        self.is_open = tournament.status == Tournament.Status.OPEN
        # A form that was opened before the start keeps its fields, so that a change is refused.
        if not ("game" in data if data else self.is_open or imported.is_imported(tournament)):
            for name in (*_GAME_FIELDS, *self.rule_names, *ENTRY_FIELDS):
                del self.fields[name]
        elif not tournament.is_for_bots:
            for name in ENTRY_FIELDS:
                del self.fields[name]
        if not (tournament.is_for_bots or tournament.description):
            del self.fields["description"]
        if tournament.starts:  # Its calendar gives the dates.
            del self.fields["held_on"]
        if "rounds" not in tournament.format_spec.options:
            del self.fields["rounds"]
        if tournament.format_choice not in formats_with("qualifiers"):
            del self.fields["qualifiers"]

    def clean_entries_close_at(self) -> datetime | None:
        deadline: datetime | None = self.cleaned_data["entries_close_at"]
        if deadline is None and self.initial.get("entries_close_at"):
            raise forms.ValidationError(_("Give a deadline. To close entries now, press Start."))
        return deadline

    def changes(self) -> dict[str, Any]:
        data = self.cleaned_data
        changes = {"name": data["name"], "season": data["season"], "scoring": self.scoring()}
        changes["round_count"] = data.get("rounds") or ("default" if self.is_open else None)
        if {*_GAME_FIELDS, *self.rule_names}.intersection(self.changed_data):
            changes |= {"game": data["game"], "rules": self.chosen_rules()}
            changes["best_of"] = data["best_of"] or 1
        if "description" in self.changed_data and "description" in self.data:
            changes["description"] = data["description"]
        if "held_on" in self.changed_data:
            changes["held_on"] = data["held_on"] or "none"
        if "qualifiers" in self.changed_data:
            changes["qualifiers"] = data["qualifiers"] or "none"
        if "entries_close_at" in self.changed_data:
            changes["entries_close_at"] = data["entries_close_at"]
        if "class_contest" in self.changed_data:
            changes["class_contest"] = data["class_contest"]
        if "entries_per_account" in self.changed_data:
            changes["entries_per_account"] = data["entries_per_account"] or 0
        return changes
