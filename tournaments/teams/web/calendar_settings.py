"""The fields that say when rounds are played."""

import re
from datetime import date
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

_FORMATS = ["%Y-%m-%d", "%d/%m/%Y", "%d/%m/%y", "%d.%m.%Y"]


class DatesField(forms.CharField):
    def clean(self, value: Any) -> list[date]:
        dates = []
        for text in re.findall(r"[^\s,;]+", super().clean(value)):
            try:
                dates.append(forms.DateField(input_formats=_FORMATS).clean(text))
            except forms.ValidationError as error:
                message = _("“%s” is not a date. Write one as 2027-12-24 or 24/12/2027.")
                raise forms.ValidationError(message % text) from error
        return dates


def calendar_fields(days_apart: int = 7) -> dict[str, forms.Field]:
    return {
        "starts": forms.DateField(
            label=_("The first round's date"),
            widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
            required=False,
        ),
        "every_days": forms.IntegerField(
            label=_("Days between rounds"), initial=days_apart, min_value=1, max_value=366
        ),
        "breaks": DatesField(
            label=_("Dates with no play"),
            help_text=_("Such as 24/12/2027, 31/12/2027. Each later round moves back."),
            max_length=4000,
            required=False,
        ),
    }


def calendar_from(data: dict[str, Any]) -> dict[str, Any]:
    return {name: data[name] for name in ("starts", "every_days", "breaks")}
