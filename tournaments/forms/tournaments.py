import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from engine.bots import HOUSE_BOTS
from tournaments import labels, limits
from tournaments.formats import FORMATS
from tournaments.services.roster import Who
from tournaments.services.tournaments import Plan

_LIST_MARK = re.compile(r"^(?:\d{1,4}[.)]\s+|\d{1,4}\t(?=.*\w)|[-•*]\s+)")


def pasted_entrants(text: str) -> list[list[Who]]:
    """One to a line: `Name`, `Name; club; number` (or tabs, from a spreadsheet), `One + Other`."""
    lines = (_LIST_MARK.sub("", line.strip()) for line in text.splitlines())
    return [[_who(part) for part in re.split(r" [+/] ", line)] for line in lines if line]


def _who(text: str) -> Who:
    name, club, number, *_rest = [*re.split(r"[;\t]", text), "", ""]
    return Who(name, club, number)


class TournamentForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=limits.NAME_LENGTH)
    format = forms.ChoiceField(
        label=_("Format"), choices=lambda: [(name, labels.formats()[name]) for name in FORMATS]
    )
    game = forms.ChoiceField(label=_("Game"), choices=labels.games)
    entrants = forms.CharField(
        label=_("Entrants"),
        help_text=_(
            "One to a line, the best seed first. A pair is “Ana + Ben”. "
            "A club and a membership number may follow a name: “Ana; La Tranca; 17”."
        ),
        widget=forms.Textarea(attrs={"rows": 8}),
        required=False,
    )
    bots = forms.MultipleChoiceField(
        label=_("House bots"),
        choices=[(name, name) for name in HOUSE_BOTS],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    other_bots = forms.CharField(
        label=_("Uploaded bots"),
        help_text=_("As they appear in their addresses, with commas between."),
        required=False,
    )
    entries_close_at = forms.DateTimeField(
        label=_("Open for bot entries until"),
        help_text=_("Authors enter their own bots. Then the versions freeze, and play starts."),
        widget=forms.DateTimeInput(attrs={"type": "datetime-local"}),
        required=False,
    )
    matches_per_pair = forms.IntegerField(
        label=_("Times through"), min_value=1, max_value=limits.MATCHES, initial=1, required=False
    )
    third_place = forms.BooleanField(label=_("Match for third place"), required=False)
    target = forms.IntegerField(
        label=_("Target"), help_text=_("Empty: the game's own."), min_value=1, required=False
    )
    best_of = forms.IntegerField(
        label=_("Best of how many games"),
        min_value=1,
        max_value=limits.GAMES,
        initial=1,
        required=False,
    )
    rules = forms.CharField(
        label=_("House rules"),
        help_text=_("Such as: teams=yes, spinner=first, count=net"),
        required=False,
    )

    FOR_BOTS = ("bots", "other_bots", "entries_close_at")
    ADVANCED = ("target", "best_of", "rules")

    def formats_with(self, option: str) -> str:
        return " ".join(name for name, form in FORMATS.items() if option in form.options)

    def main_fields(self) -> list[tuple[forms.BoundField, str]]:
        """Each with the formats that it is for, if it is not for all."""
        others = (*self.FOR_BOTS, *self.ADVANCED)
        return [(f, self.formats_with(f.name)) for f in self if f.name not in others]

    def bot_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.FOR_BOTS]

    def advanced_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.ADVANCED]

    def clean_rules(self) -> dict[str, Any]:
        rules = {}
        for part in filter(str.strip, re.split(r"[,;]", self.cleaned_data["rules"])):
            option, sign, value = part.partition("=")
            if not sign:
                raise forms.ValidationError(_("Write “%s” as option=value.") % part.strip())
            rules[option.strip().lower()] = value.strip()
        return rules

    def plan(self) -> Plan:
        data = self.cleaned_data
        options = FORMATS[data["format"]].options
        return Plan(
            name=data["name"],
            format=data["format"],
            game=data["game"],
            entrants=pasted_entrants(data["entrants"]),
            bots=data["bots"] + data["other_bots"].replace(",", " ").split(),
            entries_close_at=data["entries_close_at"],
            rules=data["rules"] | ({"target": data["target"]} if data["target"] else {}),
            options={name: data[name] for name in options if data[name]},
            best_of=data["best_of"] or 1,
        )
