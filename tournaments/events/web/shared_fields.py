"""The fields that the forms for a new tournament and for its settings share."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from analytics.scoring import Scoring
from tournaments import labels, limits
from tournaments.events.web import house_rules
from tournaments.formats import GROUPS, format_choices
from tournaments.formats.options import OPTIONS
from tournaments.standings.web.forms import ScoringForm
from tournaments.web.date_fields import DayField

ENTRY_FIELDS = ("entries_close_at", "class_contest", "entries_per_account")
# The option that each field sets. The field `draw` is the points for a drawn match.
OPTION_FIELDS = {"draw_by" if name == "draw" else name: name for name in OPTIONS}


def option_field(name: str) -> forms.Field:
    option = OPTIONS[name]
    field: dict[str, Any] = {"label": _(option.label), "initial": option.default}
    field |= {"help_text": option.help and _(option.help), "required": False}
    if option.bounds:
        return forms.IntegerField(min_value=option.bounds[0], max_value=option.bounds[1], **field)
    if option.choices:
        choices = [(value, _(label)) for value, label in option.choices.items()]
        return forms.ChoiceField(choices=choices, **field)
    return forms.BooleanField(**field)


def description_field() -> forms.Field:
    # The logic checks the length, since a browser sends each line break as two characters.
    return forms.CharField(
        label=_("Rules and prizes"),
        help_text=_("Shown on the contest's page, as plain text."),
        widget=forms.Textarea(attrs={"rows": 4}),
        required=False,
    )


def formats_with(field: str) -> list[str]:
    option = OPTION_FIELDS.get(field)
    found = [key for key, format in format_choices().items() if option in format.options]
    if option in ("groups", "qualifiers"):  # A plain round robin does not offer these.
        found.remove(format_choices()[GROUPS].name)
    return found


class SetUpForm(ScoringForm):
    name = forms.CharField(label=_("Name"), max_length=limits.NAME_LENGTH)
    game = forms.ChoiceField(label=_("Game"), choices=labels.games)
    target = forms.IntegerField(
        label=_("Target"), help_text=_("Leave empty for the default."), min_value=1, required=False
    )
    season = forms.CharField(
        label=_("Season"),
        help_text=_("Tournaments in the same season count towards one table."),
        max_length=limits.NAME_LENGTH,
        widget=forms.TextInput({"list": "seasons"}),
        required=False,
    )
    held_on = DayField(
        label=_("Date"),
        help_text=_("The league's page announces it for this day. You can leave it empty."),
        required=False,
    )
    rounds = option_field("rounds")
    best_of = forms.IntegerField(
        label=_("Best of how many games"),
        min_value=1,
        max_value=limits.GAMES,
        initial=1,
        required=False,
    )
    rules = forms.CharField(
        label=_("House rules"),
        help_text=_(
            "You can also type them, as in: teams=yes, spinner=first. These override the above."
        ),
        required=False,
    )
    entries_close_at = forms.DateTimeField(
        label=_("Open for bot entries until"),
        help_text=_("Authors enter their own bots until then. Play starts with those versions."),
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
        required=False,
    )
    class_contest = forms.BooleanField(
        label=_("A class contest"),
        help_text=_(
            "For a private league. Bots sent to it stay off the public ladder, "
            "and organisers can read and mark the entries."
        ),
        required=False,
    )
    entries_per_account = forms.IntegerField(
        label=_("Most entries for each account"),
        help_text=_("Leave empty for no limit."),
        min_value=1,
        max_value=limits.ENTRANTS,
        required=False,
    )

    rules_by_game = staticmethod(house_rules.for_script)

    def __init__(self, data: Any, scoring: Scoring, initial: dict[str, Any]) -> None:
        super().__init__(data, scoring, initial)
        fields = house_rules.fields()
        self.rule_names = list(fields)
        self.fields |= fields
        if self.is_bound:  # Ignore the fields that belong to other games.
            for name in fields.keys() - house_rules.names_for(self["game"].value()):
                self.fields[name].disabled = True

    def rule_fields(self) -> list[tuple[forms.BoundField, bool]]:
        """List the field of every game's option, and whether the chosen game has it."""
        shown = house_rules.names_for(self["game"].value() or next(iter(labels.games())))
        return [(self[name], name in shown) for name in self.rule_names]

    def own_fields(self) -> list[forms.BoundField]:
        apart = ("rules", *self.rule_names)
        return [field for field in super().own_fields() if field.name not in apart]

    def clean_rules(self) -> dict[str, Any]:
        rules = {}
        for part in filter(str.strip, re.split(r"[,;]", self.cleaned_data["rules"])):
            option, sign, value = part.partition("=")
            if not sign:
                raise forms.ValidationError(_("Write “%s” as option=value.") % part.strip())
            rules[option.strip().lower()] = value.strip()
        return rules

    def chosen_rules(self) -> dict[str, Any]:
        target = self.cleaned_data["target"]
        rules = house_rules.chosen(self.cleaned_data) | self.cleaned_data["rules"]
        return {**rules, **({"target": target} if target else {})}
