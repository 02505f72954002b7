"""Defines the forms for choosing a file, and for saying how to read it."""

from collections import defaultdict
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from analytics.files import Columns
from tournaments import labels, limits
from tournaments.imports.batches import holds_records
from tournaments.imports.previews import Choices, Preview

_MOST_COLUMNS = 300
_ALL_SCORES, _NO_DATE = "scores", "-"
_ORDERS = {"": None, "day": True, "month": False}
_ENCODINGS = (
    *("UTF-8", "UTF-16", "Windows-1252", "Mac-Roman", "cp850"),
    *(f"Windows-{page}" for page in (1250, 1251, 1253, 1254, 1255, 1256, 1257)),
    *("cp932", "cp949", "GB18030", "Big5"),
)


class FileForm(forms.Form):
    file = forms.FileField(
        label=gettext_lazy("File"),
        help_text=gettext_lazy(
            "Results as CSV, TSV, xlsx, xls or ods, with a match in each row, or records as .dom."
        ),
    )


class ChoicesForm(forms.Form):
    tournament = forms.CharField(
        label=gettext_lazy("Tournament"),
        help_text=gettext_lazy("The name of one that was imported before brings it up to date."),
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
    date = forms.ChoiceField(label=gettext_lazy("Column of dates"), required=False)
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

    def __init__(self, data: Any, name: str, chosen: Choices, preview: Preview) -> None:
        self.chosen, self.readings = chosen, preview.readings
        self.earlier = preview.earlier_tournament
        self.headings = preview.headings[:_MOST_COLUMNS]
        read = preview.columns
        self.roles = _roles(self.headings, chosen.sides or read.sides, chosen.scores or read.scores)
        initial = chosen.model_dump() | self.roles
        initial["split"] = chosen.split or read.split
        initial["date"] = _NO_DATE if chosen.date == "" else chosen.date
        initial["order"] = next(key for key, each in _ORDERS.items() if each is chosen.day_first)
        super().__init__(data, initial=initial)
        self.fields["tournament"].widget.attrs["placeholder"] = ", ".join(preview.tournaments[:5])
        dates = [("", _("Automatic")), (_NO_DATE, _("No dates"))]
        dates += [(each, each) for each in dict.fromkeys([*self.headings, chosen.date]) if each]
        self.fields["date"] = forms.ChoiceField(
            label=self.fields["date"].label, choices=dates, required=False
        )
        encodings = dict.fromkeys([*_ENCODINGS, chosen.encoding])
        self.fields["encoding"] = forms.ChoiceField(
            label=_("Encoding"),
            help_text=_("Change this if accented letters look wrong."),
            choices=[("", _("Automatic")), *((each, each) for each in encodings if each)],
            required=False,
        )
        roles = _role_choices(min(len(self.headings), limits.SIDES))
        for key, heading in zip(self.roles, self.headings, strict=True):
            self.fields[key] = forms.ChoiceField(label=heading, choices=roles, required=False)
        if not self.headings:
            del self.fields["date"], self.fields["split"]
        if holds_records(name):
            del self.fields["game"], self.fields["order"], self.fields["lowest_wins"]

    @property
    def columns(self) -> list[forms.BoundField]:
        return [self[key] for key in self.roles]

    @property
    def offers(self) -> list[str]:
        """Describe in words each way to read an ambiguous file."""
        return [_in_words(reading) for reading in self.readings]

    def choices(self) -> Choices:
        """Return the new choices. Columns stay automatic until the user changes one of them."""
        data = self.cleaned_data
        new: dict[str, Any] = {
            "tournament": data["tournament"],
            "season": data["season"],
            "game": data.get("game", ""),
            "lowest_wins": data.get("lowest_wins") or None,
            "day_first": _ORDERS[data.get("order", "")],
            "encoding": data["encoding"] or None,
        }
        # These two are not shown when the file was refused before its headings were found.
        if "date" in data:
            new["date"] = "" if data["date"] == _NO_DATE else data["date"] or None
        if "split" in self.changed_data:
            new["split"] = data["split"]
        if "update" in self.data and self.earlier:
            new["tournament"] = self.earlier
        if "repeats" in self.data:
            new["skip_repeats"] = self.data["repeats"] == "skip"
        if any(data[key] != role for key, role in self.roles.items()):
            new |= _named([data[key] for key in self.roles], self.headings)
        for index, reading in enumerate(self.readings):
            if self.data.get("reading") == str(index):
                new |= {key: value for key, value in vars(reading).items() if value is not None}
        return self.chosen.model_copy(update=new)


def _role_choices(sides: int) -> list[tuple[str, str]]:
    numbers = range(1, sides + 1)
    return [
        ("", "—"),
        *((f"side-{number}", _("Side %d") % number) for number in numbers),
        *((f"score-{number}", _("Score %d") % number) for number in numbers),
        (_ALL_SCORES, _("All scores")),
    ]


def _roles(headings: list[str], sides: str | None, scores: str | None) -> dict[str, str]:
    """Return the initial role of each column, by the name of its field."""
    roles = {
        name: f"side-{number}"
        for number, side in enumerate((sides or "").split(","), 1)
        for name in side.split("+")
    }
    names = (scores or "").split(",")
    for number, name in enumerate(names, 1):
        roles[name] = f"score-{number}" if len(names) > 1 else _ALL_SCORES
    return {f"column_{index}": roles.get(name, "") for index, name in enumerate(headings)}


def _named(roles: list[str], headings: list[str]) -> dict[str, str | None]:
    columns = defaultdict(list)
    for role, heading in zip(roles, headings, strict=True):
        columns[role].append(heading)
    numbers = range(1, limits.SIDES + 1)
    sides = ["+".join(side) for number in numbers if (side := columns[f"side-{number}"])]
    scores = [name for number in numbers for name in columns[f"score-{number}"]]
    return {
        "sides": ",".join(sides) or None,
        "scores": ",".join(scores + columns[_ALL_SCORES]) or None,
    }


def _in_words(reading: Columns) -> str:
    words = []
    if reading.sides:
        words.append(_(" against ").join(reading.sides.replace("+", " + ").split(",")))
    if reading.scores:
        words.append(_("Scores under %s") % reading.scores.replace(",", ", "))
    if reading.date:
        words.append(_("Dates under %s") % reading.date)
    if reading.day_first is not None:
        words.append(_("The day comes first") if reading.day_first else _("The month comes first"))
    return ". ".join(words)
