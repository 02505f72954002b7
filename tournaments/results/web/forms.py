import re
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from engine.errors import RecordError
from engine.records import decode
from tournaments import limits
from tournaments.models import Match
from tournaments.results.entries import Entry
from tournaments.results.scoring_rules import keeping_of
from tournaments.standings.web.forms import score_field
from tournaments.web.kept_files import KeptFileField, is_file_meant

_LINE = re.compile(r"[0-9]{1,9}(?:(?:\s*[-–,;:/x]\s*|\s+)[0-9]{1,9})*")
# A dash is a minus sign if it touches its number and not the one before: "0 -4", but not "1-0".
_MINUS = re.compile(r"(?<![0-9])[-–−](?=[0-9])")


class ScoreLines(forms.CharField):
    """Reads a line of numbers for each hand or game."""

    widget = forms.Textarea(attrs={"rows": 6})

    may_be_negative = False

    def clean(self, value: Any) -> list[list[int]] | None:
        rows = []
        for number, line in enumerate(super().clean(value).splitlines(), 1):
            if line := line.strip():
                signed = _MINUS.sub("−", line) if self.may_be_negative else line.replace("−", "?")
                if not _LINE.fullmatch(signed.replace("−", "")):
                    message = _("Line %d should be one number for each side, such as “35 0”.")
                    raise forms.ValidationError(message % number)
                rows.append([int(n.replace("−", "-")) for n in re.findall(r"−?\d+", signed)])
        return rows or None


class ResultForm(forms.Form):
    """Offers every way to give a result, and uses the one that is filled in."""

    hands = ScoreLines(
        label=_("Points of each hand"),
        help_text=_("A line for each hand, with a number for each side: “35 0”."),
        required=False,
    )
    games = ScoreLines(
        label=_("Score of each game"),
        help_text=_("A line for each game, with a number for each side: “200 143”."),
        required=False,
    )
    record_file = KeptFileField(label=_("A record file (.dom)"), required=False)
    record = forms.CharField(
        label=_("Or paste the record"),
        widget=forms.Textarea(attrs={"rows": 6}),
        strip=False,
        required=False,
    )
    forfeit = forms.TypedMultipleChoiceField(
        label=_("Who forfeits"), coerce=int, widget=forms.CheckboxSelectMultiple, required=False
    )
    void = forms.BooleanField(
        label=_("Void: it was abandoned, and counts for nothing"), required=False
    )
    revision = forms.IntegerField(widget=forms.HiddenInput)
    reason = forms.CharField(
        label=_("Reason for the correction"), max_length=limits.REASON_LENGTH, required=False
    )

    def __init__(self, match: Match, data: Any = None, files: Any = None) -> None:
        self.stored: dict[str, list[list[int]]] = {}
        if match.result and not match.result.forfeits:
            name = "games" if match.tournament.best_of > 1 else "hands"
            self.stored[name] = getattr(match.result, name)
        shown = {
            name: "\n".join(" ".join(map(str, row)) for row in rows)
            for name, rows in self.stored.items()
        }
        super().__init__(data, files, initial={"revision": match.revision, **shown})
        self.sides = match.side_names
        if keeping_of(match).wipes:
            self.fields["hands"] = hands = ScoreLines(
                label=self.fields["hands"].label,
                help_text=_("A line for each hand: “1 0”. A wipe from 4–0 is “-4 0”."),
                required=False,
            )
            hands.may_be_negative = True
        self.fields["forfeit"].choices = list(enumerate(self.sides))  # type: ignore[attr-defined]
        for index, name in enumerate(self.sides):
            self.fields[f"score_{index}"] = score_field(name)

    def score_fields(self) -> list[forms.BoundField]:
        return [self[f"score_{index}"] for index in range(len(self.sides))]

    def clean_record_file(self) -> str | None:
        if (file := self.cleaned_data["record_file"]) is None:
            return None
        if file.size > limits.RECORD_BYTES:
            raise forms.ValidationError(_("A record may be up to %d bytes.") % limits.RECORD_BYTES)
        try:
            return decode(file.read())
        except RecordError as error:
            raise forms.ValidationError(str(error)) from error

    def entry(self) -> Entry:
        data = self.cleaned_data
        scores = [data[field.name] for field in self.score_fields()]
        pasted = data["record"] if data["record"].strip() else None
        is_file = is_file_meant(self["record_file"].value(), data["record"])
        entry = Entry(
            scores=[score for score in scores if score is not None] or None,
            hands=data["hands"],
            games=data["games"],
            record=data["record_file"] if is_file else pasted,
            forfeit=data["forfeit"] or None,
            void=data["void"],
            revision=data["revision"],
            reason=data["reason"],
        )
        # The stored lines are shown for editing. If unchanged, they must not hide a new result.
        if entry.scores or entry.record or entry.forfeit or entry.void:
            same: dict[str, Any] = {n: None for n, rows in self.stored.items() if data[n] == rows}
            return replace(entry, **same)
        return entry
