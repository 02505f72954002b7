"""Defines the forms for choosing a file, and for saying how to read it."""

from dataclasses import replace
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from analytics import decoding
from analytics.files import columns_for
from tournaments import labels, limits
from tournaments.imports.batches import holds_records
from tournaments.imports.choices import Choices
from tournaments.imports.previews import Preview
from tournaments.imports.web import upload_words

_MOST_COLUMNS = 300
_ONE_COLUMN_EACH = ("date", "round", "winner", "team", "division")
_AUTOMATIC = dict.fromkeys(
    ("layout", "sides", "scores", "winner", "date", "round", "match", "team", "division")
) | dict.fromkeys(("row_is", "skip_sheets", "nil_nil", "nearest_winner", "players", "not_players"))
_ORDERS = {"": None, "day": True, "month": False}


class FileForm(forms.Form):
    file = forms.FileField(
        label=gettext_lazy("File"),
        help_text=gettext_lazy(
            "Results as CSV, TSV, xlsx, xls or ods, with a match in each row, or records as .dom."
        ),
    )


class GridColumn(NamedTuple):
    menu: forms.BoundField
    cells: list[str]


class ChoicesForm(forms.Form):
    tournament = forms.CharField(
        label=gettext_lazy("Tournament"),
        help_text=gettext_lazy("Leave it empty to find it by the file's matches and name."),
        max_length=limits.NAME_LENGTH,
        required=False,
    )
    season = forms.CharField(
        label=gettext_lazy("Season"),
        max_length=limits.NAME_LENGTH,
        required=False,
        widget=forms.TextInput(attrs={"list": "seasons"}),
    )
    game = forms.ChoiceField(
        label=gettext_lazy("Game"),
        choices=lambda: [("", _("Not stated")), *labels.games().items()],
        required=False,
    )
    lowest_wins = forms.BooleanField(label=gettext_lazy("The lowest score wins"), required=False)
    layout = forms.ChoiceField(
        label=gettext_lazy("Layout of the sheet"),
        choices=lambda: {"": _("Automatic")} | upload_words.layouts(),
        required=False,
    )
    order = forms.ChoiceField(
        label=gettext_lazy("Order in dates"),
        choices=lambda: [
            ("", _("Automatic")),
            ("day", _("Day first")),
            ("month", _("Month first")),
        ],
        required=False,
    )
    split = forms.CharField(
        label=gettext_lazy("Mark between partners"),
        help_text=gettext_lazy("For a pair in one cell, such as the / in Ana / Ben."),
        max_length=10,
        required=False,
    )
    encoding = forms.CharField(
        label=gettext_lazy("Encoding"),
        help_text=gettext_lazy(
            "If accented letters look wrong, choose an encoding or type one, such as Windows-1250."
        ),
        max_length=limits.NAME_LENGTH,
        required=False,
        widget=forms.TextInput({"list": "encodings", "placeholder": gettext_lazy("Automatic")}),
    )
    usual_encodings = ("UTF-8", *decoding.LEGACY)

    def __init__(self, data: Any, name: str, chosen: Choices, preview: Preview) -> None:
        self.chosen, self.preview, self.grid = chosen, preview, preview.grid
        self.roles = {f"column_{i}": role for i, role in enumerate(self.grid.roles[:_MOST_COLUMNS])}
        self.in_force = chosen.model_copy(update=preview.recalled)
        initial = self.in_force.model_dump() | self.roles
        initial["split"] = self.in_force.split or preview.columns.split
        initial["order"] = next(k for k, each in _ORDERS.items() if each is self.in_force.day_first)
        super().__init__(data, initial=initial)
        self.fields["tournament"].widget.attrs["placeholder"] = ", ".join(preview.tournaments[:5])
        menu = upload_words.role_menu(min(len(self.roles), limits.SIDES))
        for key, heading in zip(self.roles, self.grid.headings, strict=False):
            self.fields[key] = forms.ChoiceField(label=heading, choices=menu, required=False)
        if not self.roles:
            del self.fields["layout"], self.fields["split"]
        if holds_records(name):
            del self.fields["game"], self.fields["order"], self.fields["lowest_wins"]

    @property
    def columns(self) -> list[GridColumn]:
        return [
            GridColumn(self[key], [row[i] if i < len(row) else "" for row in self.grid.rows])
            for i, key in enumerate(self.roles)
        ]

    @property
    def has_named_columns(self) -> bool:
        return any(getattr(self.in_force, name) is not None for name in _AUTOMATIC)

    @property
    def offers(self) -> list[str]:
        """Describe in words each way to read an ambiguous file."""
        return [upload_words.in_words(reading) for reading in self.preview.readings]

    def clean(self) -> None:
        for role in () if "automatic" in self.data else _ONE_COLUMN_EACH:
            keys = [key for key in self.roles if self.cleaned_data.get(key) == role]
            if len(keys) > 1 and set(keys) & set(self.changed_data):
                names = ", ".join(str(self.fields[key].label) for key in keys)
                self.add_error(keys[-1], _("Only one of these columns can hold this: %s.") % names)

    def choices(self) -> Choices:
        """Return the new choices. Columns stay automatic until the user changes one of them."""
        data = self.cleaned_data
        typed = {
            "tournament": data["tournament"],
            "season": data["season"],
            "game": data.get("game", ""),
            "lowest_wins": data.get("lowest_wins"),
            "encoding": data["encoding"] or None,
            "split": data.get("split"),
        }
        new = {name: value for name, value in typed.items() if name in self.changed_data}
        if "order" in self.changed_data:
            new["day_first"] = _ORDERS[data["order"]]
        if columns := self._columns():  # They replace the columns of an earlier file.
            new = self.preview.recalled | new | columns | {"fresh": True}
        if "update" in self.data and self.preview.earlier_tournament:
            new["tournament"] = self.preview.earlier_tournament
        if "repeats" in self.data:
            new["skip_repeats"] = self.data["repeats"] == "skip"
        if "bad_rows" in self.data:
            new["skip_bad_rows"] = self.data["bad_rows"] == "skip"
        for index, reading in enumerate(self.preview.readings):
            if self.data.get("reading") == str(index):
                new |= {key: value for key, value in vars(reading).items() if value is not None}
        return self.with_ticks(self.chosen.model_copy(update=new))

    def with_ticks(self, choices: Choices) -> Choices:
        """Add what was ticked beside the lists of absent matches and of conflicts."""
        listed = {each.match for each in (*self.preview.conflicts, *self.preview.absent)}
        ticks = {name: name in self.data for name in ("replace", "overwrite")}
        matches = [pk for pk in listed if f"overwrite_{pk}" in self.data]
        return choices.model_copy(update=ticks | {"overwrite_matches": matches})

    def _columns(self) -> dict[str, Any]:
        """Return the choices that the menus of the columns and of the layout have changed."""
        # Another encoding spells the headings differently, so their names would not be found.
        if "automatic" in self.data or ("encoding" in self.changed_data and self._has_accents()):
            return _AUTOMATIC
        layout = self.cleaned_data.get("layout") or None
        if self.roles.keys().isdisjoint(self.changed_data):
            return _AUTOMATIC | {"layout": layout} if "layout" in self.changed_data else {}
        roles = [self.cleaned_data[key] for key in self.roles] + self.grid.roles[_MOST_COLUMNS:]
        given = replace(self.in_force.columns, layout=layout or self.preview.columns.layout)
        named = columns_for(self.grid.headings, roles, given)
        # A file may be refused before the reader looks for these columns, so keep them automatic.
        unseen = {"date", "round", "division"} - {*roles, *self.grid.roles}
        return {name: getattr(named, name) for name in _AUTOMATIC if name not in unseen}

    def _has_accents(self) -> bool:
        return not "".join(self.grid.headings).isascii()
