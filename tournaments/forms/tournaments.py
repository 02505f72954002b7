import re
from datetime import datetime
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from engine.bots import HOUSE_BOTS
from tournaments import labels, limits
from tournaments.events.planning import Plan
from tournaments.formats import FORMATS
from tournaments.forms.scoring import ScoringForm
from tournaments.leagues.roster import PlayerRef
from tournaments.models import League, Tournament
from tournaments.standings import counting

_GAME_FIELDS = ("game", "target", "best_of", "rules")
_LIST_MARK = re.compile(r"^(?:\d{1,4}[.)]\s+|\d{1,4}\t(?=.*\w)|[-•*]\s+)")


def pasted_entrants(text: str) -> list[list[PlayerRef]]:
    """One to a line: `Name`, `Name; club; number` (or tabs, from a spreadsheet), `One + Other`."""
    lines = (_LIST_MARK.sub("", line.strip()) for line in text.splitlines())
    return [[_who(part) for part in re.split(r" [+/] ", line)] for line in lines if line]


def _who(text: str) -> PlayerRef:
    name, club, number, *_rest = [*re.split(r"[;\t]", text), "", ""]
    return PlayerRef(name, club, number)


class SetUpForm(ScoringForm):
    """What a new tournament and its settings both ask."""

    name = forms.CharField(label=_("Name"), max_length=limits.NAME_LENGTH)
    game = forms.ChoiceField(label=_("Game"), choices=labels.games)
    target = forms.IntegerField(
        label=_("Target"), help_text=_("Empty: the game's own."), min_value=1, required=False
    )
    season = forms.CharField(
        label=_("Season"),
        help_text=_("Tournaments of one season share a table."),
        max_length=limits.NAME_LENGTH,
        widget=forms.TextInput({"list": "seasons"}),
        required=False,
    )
    rounds = forms.IntegerField(
        label=_("Rounds"),
        help_text=_("Empty: a number that suits the field."),
        min_value=1,
        max_value=limits.ROUNDS,
        required=False,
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
    entries_close_at = forms.DateTimeField(
        label=_("Open for bot entries until"),
        help_text=_("Authors enter their own bots. Then the versions freeze, and play starts."),
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
        required=False,
    )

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
        return {**self.cleaned_data["rules"], **({"target": target} if target else {})}


class TournamentForm(SetUpForm):
    format = forms.ChoiceField(label=_("Format"), choices=labels.format_choices)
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
    matches_per_pair = forms.IntegerField(
        label=_("Times through"), min_value=1, max_value=limits.MATCHES, initial=1, required=False
    )
    third_place = forms.BooleanField(label=_("Match for third place"), required=False)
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
        label=_("How many groups"),
        help_text=_("Empty: two."),
        min_value=1,
        max_value=limits.ENTRANTS,
        required=False,
    )
    qualifiers = forms.IntegerField(
        label=_("How many go on from each group"), min_value=1, initial=2, required=False
    )

    def __init__(self, data: Any, league: League) -> None:
        """Start from the format and the game of the last tournament, as most clubs repeat them."""
        last = league.tournaments.filter(is_for_bots=False).exclude(format="ladder").last()
        initial = {"format": last.format_choice, "game": last.game} if last else {}
        super().__init__(data, counting.scoring(league), initial)

    def sections(self) -> dict[str, list[tuple[forms.BoundField, str]]]:
        """Each field with the formats that it is for, if it is not for all."""
        sections = {
            "main": "name format groups qualifiers rounds pairing matches_per_pair third_place "
            "game target season entrants",
            "bots": "bots other_bots entries_close_at",
            "more": "table_size best_of rules",
        }
        return {
            section: [(self[name], " ".join(_formats_with(name))) for name in names.split()]
            for section, names in sections.items()
        }

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("format") == labels.GROUPS:
            data["format"], data["groups"] = "round-robin", data.get("groups") or 2
            if data["groups"] < 2:
                self.add_error("groups", _("A knockout needs at least two groups before it."))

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
            rules=self.chosen_rules(),
            options={name: data[name] for name in options if data[name]},
            scoring=self.scoring(),
            best_of=data["best_of"] or 1,
            season=data["season"],
        )


def _formats_with(option: str) -> list[str]:
    if option in ("groups", "qualifiers"):
        return [labels.GROUPS]
    formats = FORMATS | {labels.GROUPS: FORMATS["round-robin"]}
    return [key for key, format in formats.items() if option in format.options]


class SettingsForm(SetUpForm):
    def __init__(self, data: Any, tournament: Tournament) -> None:
        initial = {
            "name": tournament.name,
            "game": tournament.game,
            "target": tournament.rules.get("target"),
            "season": tournament.season or "",
            "rounds": tournament.options.get("rounds"),
            "best_of": tournament.best_of,
            "rules": tournament.house_rules,
        }
        if closes := tournament.entries_close_at:
            initial["entries_close_at"] = closes.replace(second=0, microsecond=0)
        super().__init__(data, counting.scoring(tournament), initial)
        self.is_open = tournament.status == Tournament.Status.OPEN
        # A form that was opened before the start keeps its fields, so that a change is refused.
        if not ("game" in data if data else self.is_open):
            for name in (*_GAME_FIELDS, "entries_close_at"):
                del self.fields[name]
        elif not tournament.is_for_bots:
            del self.fields["entries_close_at"]
        if tournament.is_ladder or not FORMATS[tournament.format].by_round:
            del self.fields["rounds"]

    def clean_entries_close_at(self) -> datetime | None:
        deadline: datetime | None = self.cleaned_data["entries_close_at"]
        if deadline is None and self.initial.get("entries_close_at"):
            raise forms.ValidationError(_("Give a deadline. To close entries now, press Start."))
        return deadline

    def changes(self) -> dict[str, Any]:
        data = self.cleaned_data
        changes = {"name": data["name"], "season": data["season"], "scoring": self.scoring()}
        changes["round_count"] = data.get("rounds") or ("default" if self.is_open else None)
        if set(_GAME_FIELDS).intersection(self.changed_data):
            changes |= {"game": data["game"], "rules": self.chosen_rules()}
            changes["best_of"] = data["best_of"] or 1
        if "entries_close_at" in self.changed_data:
            changes["entries_close_at"] = data["entries_close_at"]
        return changes
