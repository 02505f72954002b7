"""The form for a new tournament."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from engine.bots import HOUSE_BOTS
from tournaments import labels
from tournaments.events.planning import Plan
from tournaments.events.presets import PRESETS
from tournaments.events.web.pasted_entrants import pasted_entrants
from tournaments.events.web.shared_fields import (
    ENTRY_FIELDS,
    OPTION_FIELDS,
    SetUpForm,
    description_field,
    formats_with,
    option_field,
)
from tournaments.formats import FORMATS, GROUPS, format_choices
from tournaments.leagues.roster import PlayerRef
from tournaments.models import League
from tournaments.standings import counting


class TournamentForm(SetUpForm):
    format = forms.ChoiceField(
        label=_("Format"),
        choices=lambda: [(key, _(each.title)) for key, each in format_choices().items()],
    )
    entrants = forms.CharField(
        label=_("Entrants"),
        help_text=_(
            "One on each line, the best seed first. A pair is “Ana + Ben”. "
            "A club and a membership number may follow a name: “Ana; La Tranca; 17”."
        ),
        widget=forms.Textarea(attrs={"rows": 8}),
        required=False,
    )
    preset = forms.ChoiceField(
        label=_("Preset"),
        help_text=_("It sets the game, the target, the order and the bye, unless you change them."),
        choices=[("", "—"), *((name, each.title) for name, each in PRESETS.items())],
        required=False,
    )
    bots = forms.MultipleChoiceField(
        label=_("House bots"),
        choices=[(name, name) for name in HOUSE_BOTS],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    description = description_field()
    other_bots = forms.CharField(
        label=_("Uploaded bots"),
        help_text=_("Give each bot's name as in its page's address, separated by commas."),
        required=False,
    )

    def __init__(self, data: Any, league: League) -> None:
        """Start from the format and the game of the last tournament, as most clubs repeat them."""
        paired = [name for name, each in FORMATS.items() if each.pairs_ahead]
        last = league.tournaments.filter(is_for_bots=False, format__in=paired).last()
        initial = {"format": last.format_choice, "game": last.game} if last else {}
        super().__init__(data, counting.scoring(league), initial | {"groups": None})
        self.fields |= {field: option_field(name) for field, name in OPTION_FIELDS.items()}
        self.fields["groups"].help_text = _("Leave empty for two.")

    def sections(self) -> dict[str, list[tuple[forms.BoundField, str]]]:
        """List each section's fields, each with the names of the formats that have its option."""
        main_options = " ".join(name for name in OPTION_FIELDS if name != "table_size")
        sections = {
            "main": f"name format {main_options} game target season held_on entrants",
            "bots": f"bots other_bots {' '.join(ENTRY_FIELDS)} description",
            "more": "preset table_size best_of",
        }
        return {
            section: [(self[name], " ".join(formats_with(name))) for name in names.split()]
            for section, names in sections.items()
        }

    def clean_entrants(self) -> list[list[PlayerRef]]:
        format = format_choices().get(self["format"].value())
        with_teams = bool(format and format.enters_alone)
        return pasted_entrants(self.cleaned_data["entrants"], with_teams=with_teams)

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("format") == GROUPS:
            data["format"], data["groups"] = format_choices()[GROUPS].name, data.get("groups") or 2
            if data["groups"] < 2:
                self.add_error("groups", _("A knockout needs at least two groups before it."))

    def plan(self) -> Plan:
        data = self.cleaned_data
        game_at_first = self.initial.get("game") or next(iter(labels.games()))
        return Plan(
            name=data["name"],
            format=data["format"],
            game="" if data["preset"] and data["game"] == game_at_first else data["game"],
            preset=data["preset"],
            entrants=data["entrants"],
            bots=data["bots"] + data["other_bots"].replace(",", " ").split(),
            **{name: data[name] for name in ENTRY_FIELDS},
            rules=self.chosen_rules(),
            options={
                name: data[field]
                for field, name in OPTION_FIELDS.items()
                if data[field] and name in FORMATS[data["format"]].options
            },
            scoring=self._scoring_beside_preset(),
            best_of=data["best_of"] or 1,
            season=data["season"],
            held_on=data["held_on"],
            description=data["description"],
        )

    def _scoring_beside_preset(self) -> dict[str, Any]:
        """Leave to the preset whichever of its settings are as the form first showed them."""
        preset = PRESETS.get(self.cleaned_data["preset"])
        changed = {"order" if name in self.steps else name for name in self.changed_data}
        left_out = set(preset.scoring if preset else ()) - changed
        return {name: value for name, value in self.scoring().items() if name not in left_out}
