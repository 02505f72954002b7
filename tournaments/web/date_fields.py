"""The fields by which every form takes a date, a time of day, or a list of breaks."""

import re
from datetime import date
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.events.break_days import Break, as_ranges

_DAY = r"\d{4}-\d\d?-\d\d?|\d\d?[/.]\d\d?[/.]\d{2,4}"
_UNTIL = r"\s*(?:to|until|al?|hasta|[-–—]|\.\.)\s*"
_BREAK = re.compile(
    rf"(?P<first>{_DAY})(?:{_UNTIL}(?P<last>{_DAY}))?\.?(?![^\s,;])|[^\s,;]+", re.IGNORECASE
)
_NOT_A_DATE = _("“%s” is not a date. Write one as 2027-12-24 or 24/12/2027.")
_MOST_LETTERS = 20 * limits.BREAKS


class DayField(forms.DateField):
    """Takes the year first or the day first, whatever the language of the page."""

    input_formats = ["%Y-%m-%d", "%d/%m/%Y", "%d/%m/%y", "%d.%m.%Y", "%d.%m.%y"]
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")

    def to_python(self, value: Any) -> date | None:
        try:
            return super().to_python(value)
        except forms.ValidationError as error:
            raise forms.ValidationError(_NOT_A_DATE % str(value)[:40], "invalid") from error


class TimeOfDayField(forms.TimeField):
    widget = forms.TimeInput({"type": "time"}, "%H:%M")


class BreaksField(forms.Field):
    """Takes dates and ranges, and gives all their days. `initial` is days, or their ISO texts."""

    def __init__(self, **options: Any) -> None:
        help_text = _(
            "Dates or ranges, with commas between them, such as 20/12/2027 to 02/01/2028. "
            "Each later round moves back."
        )
        usual: dict[str, Any] = {
            "label": _("Dates with no play"),
            "help_text": help_text,
            "required": False,
        }
        super().__init__(**usual | options)

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, list):
            return value
        ranges = as_ranges(_as_days(value))
        return ", ".join(" – ".join(map(str, dict.fromkeys(each))) for each in ranges)

    def to_python(self, value: Any) -> list[date]:
        too_many = forms.ValidationError(_("Give at most %d dates.") % limits.BREAKS)
        if len(value or "") > _MOST_LETTERS:
            raise too_many
        days: set[date] = set()
        for typed in _BREAK.finditer(" ".join((value or "").split())):
            first = DayField().clean(typed["first"] or typed[0])
            last = DayField().clean(typed["last"]) if typed["last"] else first
            if last < first:
                raise forms.ValidationError(_("“%s” ends before it begins.") % typed[0])
            if (last - first).days >= limits.BREAKS:
                raise too_many
            days.update(Break(first, last).days)
        if len(days) > limits.BREAKS:
            raise too_many
        return sorted(days)

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(_as_days(initial or []), data)


def _as_days(values: list[date | str]) -> list[date]:
    return sorted(date.fromisoformat(str(each)) for each in values)
