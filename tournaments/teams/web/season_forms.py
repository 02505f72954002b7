import re
from datetime import date, timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.models import Season
from tournaments.teams.promotion import Division

_MOST_BREAKS = 366


class NextSeasonForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=limits.NAME_LENGTH)
    swap = forms.IntegerField(
        label=_("Teams that go up, and down"), min_value=0, max_value=limits.ENTRANTS
    )
    starts = forms.DateField(
        label=_("Date of the first round"),
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        required=False,
    )
    breaks = forms.CharField(
        label=_("Dates without play"),
        help_text=_("One on each line, such as 2027-12-27. Past dates are not carried over."),
        widget=forms.Textarea({"rows": 3}),
        required=False,
    )

    def __init__(self, data: Any, last: Season, divisions: list[Division]) -> None:
        """Offer the next name, and the same day of the week a year later."""
        name = re.sub(r"\d+", lambda old: str(int(old[0]) + 1).zfill(len(old[0])), last.name)
        began = [day for each in divisions if (day := each.tournament.starts) and day.year < 9999]
        initial = {
            "name": "" if name == last.name else name,
            "swap": min([last.swap, *(each.most_swapped for each in divisions)]),
            "starts": min(began) + timedelta(weeks=52) if began else None,
        }
        super().__init__(data, initial=initial)
        if len({each.tournament.division for each in divisions}) == 1:
            del self.fields["swap"]

    def clean_breaks(self) -> list[date]:
        typed = self.cleaned_data["breaks"].replace(",", " ").replace(";", " ").split()
        if len(typed) > _MOST_BREAKS:
            raise forms.ValidationError(_("Give at most %d dates.") % _MOST_BREAKS)
        return list(map(_day, typed))


def _day(text: str) -> date:
    # Only this order is taken, since 03/04 is a different day in different countries.
    try:
        return date.fromisoformat(text)
    except ValueError as error:
        raise forms.ValidationError(_("“%s” is not a date such as 2027-12-27.") % text) from error
