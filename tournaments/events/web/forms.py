import re
from datetime import datetime
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from analytics.scoring import Scoring
from engine.bots import HOUSE_BOTS
from tournaments import labels, limits
from tournaments.events import imported
from tournaments.events.planning import Plan
from tournaments.events.presets import PRESETS
from tournaments.events.web import house_rules
from tournaments.events.web.pasted_entrants import pasted_entrants
from tournaments.formats import FORMATS, GROUPS, format_choices
from tournaments.formats.options import OPTIONS
from tournaments.games import game_options
from tournaments.leagues.roster import PlayerRef
from tournaments.models import League, Tournament
from tournaments.standings import counting
from tournaments.standings.web.forms import ScoringForm
from tournaments.web.date_fields import DayField

_GAME_FIELDS = ("game", "target", "best_of", "rules")
_ENTRY_FIELDS = ("entries_close_at", "class_contest", "entries_per_account")
# The option that each field sets. The field `draw` is the points for a drawn match.
_OPTION_FIELDS = {"draw_by" if name == "draw" else name: name for name in OPTIONS}


def _option_field(name: str) -> forms.Field:
    option = OPTIONS[name]
    field: dict[str, Any] = {"label": _(option.label), "initial": option.default}
    field |= {"help_text": option.help and _(option.help), "required": False}
    if option.bounds:
        return forms.IntegerField(min_value=option.bounds[0], max_value=option.bounds[1], **field)
    if option.choices:
        choices = [(value, _(label)) for value, label in option.choices.items()]
        return forms.ChoiceField(choices=choices, **field)
    return forms.BooleanField(**field)


def _description_field() -> forms.Field:
    # The logic checks the length, since a browser sends each line break as two characters.
    return forms.CharField(
        label=_("Rules and prizes"),
        help_text=_("Shown on the contest's page, as plain text."),
        widget=forms.Textarea(attrs={"rows": 4}),
        required=False,
    )


class SetUpForm(ScoringForm):
    """Has the fields that the forms for a new tournament and for its settings share."""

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
    rounds = _option_field("rounds")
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
    description = _description_field()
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
        self.fields |= {field: _option_field(name) for field, name in _OPTION_FIELDS.items()}
        self.fields["groups"].help_text = _("Leave empty for two.")

    def sections(self) -> dict[str, list[tuple[forms.BoundField, str]]]:
        """List each section's fields, each with the names of the formats that have its option."""
        main_options = " ".join(name for name in _OPTION_FIELDS if name != "table_size")
        sections = {
            "main": f"name format {main_options} game target season held_on entrants",
            "bots": f"bots other_bots {' '.join(_ENTRY_FIELDS)} description",
            "more": "preset table_size best_of",
        }
        return {
            section: [(self[name], " ".join(_formats_with(name))) for name in names.split()]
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
            **{name: data[name] for name in _ENTRY_FIELDS},
            rules=self.chosen_rules(),
            options={
                name: data[field]
                for field, name in _OPTION_FIELDS.items()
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


def _formats_with(field: str) -> list[str]:
    option = _OPTION_FIELDS.get(field)
    found = [key for key, format in format_choices().items() if option in format.options]
    if option in ("groups", "qualifiers"):  # A plain round robin does not offer these.
        found.remove(format_choices()[GROUPS].name)
    return found


class SettingsForm(SetUpForm):
    qualifiers = _option_field("qualifiers")
    description = _description_field()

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
            for name in (*_GAME_FIELDS, *self.rule_names, *_ENTRY_FIELDS):
                del self.fields[name]
        elif not tournament.is_for_bots:
            for name in _ENTRY_FIELDS:
                del self.fields[name]
        if not (tournament.is_for_bots or tournament.description):
            del self.fields["description"]
        if tournament.starts:  # Its calendar gives the dates.
            del self.fields["held_on"]
        if "rounds" not in tournament.format_spec.options:
            del self.fields["rounds"]
        if tournament.format_choice not in _formats_with("qualifiers"):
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
