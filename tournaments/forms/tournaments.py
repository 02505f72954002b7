import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from engine.bots import HOUSE_BOTS
from tournaments import labels, limits
from tournaments.formats import FORMATS
from tournaments.forms.scoring import ScoringForm
from tournaments.models import League, Tournament
from tournaments.queries import tables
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


def _rounds_field() -> forms.IntegerField:
    help_text = _("Empty: a number that suits the field.")
    return forms.IntegerField(
        label=_("Rounds"), help_text=help_text, min_value=1, max_value=limits.ROUNDS, required=False
    )


def _season_field() -> forms.CharField:
    help_text = _("Tournaments of one season share a table.")
    return forms.CharField(
        label=_("Season"), help_text=help_text, max_length=limits.NAME_LENGTH, required=False
    )


class TournamentForm(ScoringForm):
    name = forms.CharField(label=_("Name"), max_length=limits.NAME_LENGTH)
    format = forms.ChoiceField(label=_("Format"), choices=labels.formats)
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
    rounds = _rounds_field()
    pairing = forms.ChoiceField(
        label=_("Seating"),
        choices=[
            ("", _("Whichever suits the number of rounds")),
            ("schedule", _("All rounds fixed ahead")),
            ("standing", _("Each round by the table")),
        ],
        required=False,
    )
    table_size = forms.IntegerField(
        label=_("Players at a table, if not in teams"),
        min_value=2,
        max_value=limits.SIDES,
        required=False,
    )
    groups = forms.IntegerField(
        label=_("Groups, before a knockout"), min_value=1, max_value=limits.ENTRANTS, required=False
    )
    qualifiers = forms.IntegerField(
        label=_("How many go on from each group"), min_value=1, initial=2, required=False
    )
    season = _season_field()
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

    def __init__(self, data: Any, league: League) -> None:
        """It starts from the league's last tournament, since most clubs repeat themselves."""
        last = league.tournaments.filter(is_for_bots=False).exclude(format="ladder").last()
        initial = {"season": league.seasons.first() or ""}
        if last:
            rules = ", ".join(f"{k}={v}" for k, v in last.rules.items() if k != "target")
            initial |= {"format": last.format, "game": last.game, "rules": rules}
            initial["target"] = last.rules.get("target")
        super().__init__(data, tables.scoring(league), initial)

    def sections(self) -> dict[str, list[tuple[forms.BoundField, str]]]:
        """Each field with the formats that it is for, if it is not for all."""
        sections = {
            "main": "name format game entrants rounds pairing matches_per_pair third_place",
            "bots": "bots other_bots entries_close_at",
            "more": "season table_size groups qualifiers target best_of rules",
        }
        return {
            section: [
                (self[name], " ".join(key for key, f in FORMATS.items() if name in f.options))
                for name in names.split()
            ]
            for section, names in sections.items()
        }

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
        options = FORMATS[data["format"]].options if data["format"] in FORMATS else ()
        return Plan(
            name=data["name"],
            format=data["format"],
            game=data["game"],
            entrants=pasted_entrants(data["entrants"]),
            bots=data["bots"] + data["other_bots"].replace(",", " ").split(),
            entries_close_at=data["entries_close_at"],
            rules=data["rules"] | ({"target": data["target"]} if data["target"] else {}),
            options={name: data[name] for name in options if data[name]},
            scoring=self.scoring(),
            best_of=data["best_of"] or 1,
            season=data["season"],
        )


class SettingsForm(ScoringForm):
    name = forms.CharField(label=_("Name"), max_length=limits.NAME_LENGTH)
    season = _season_field()
    rounds = _rounds_field()

    def __init__(self, data: Any, tournament: Tournament) -> None:
        initial = tournament.options | {"name": tournament.name, "season": tournament.season or ""}
        super().__init__(data, tables.scoring(tournament), initial)
        if tournament.is_ladder or not FORMATS[tournament.format].by_round:
            del self.fields["rounds"]

    def changes(self) -> dict[str, Any]:
        data = self.cleaned_data
        own = {"name": data["name"], "season": data["season"], "round_count": data.get("rounds")}
        return own | {"scoring": self.scoring()}
