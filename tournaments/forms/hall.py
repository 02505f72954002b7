from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.forms.organising import PlayerForm
from tournaments.forms.scoring import score_field
from tournaments.hall.desk import DeskEntry
from tournaments.leagues.roster import PlayerRef


class JoinForm(PlayerForm):
    partner = forms.CharField(
        label=_("Your partner, if you play as a pair"),
        max_length=limits.NAME_LENGTH,
        required=False,
    )

    def entrant(self) -> list[PlayerRef]:
        data = self.cleaned_data
        partner = [PlayerRef(data["partner"])] if data.get("partner") else []
        return [PlayerRef(data["name"], data["club"], data["number"]), *partner]


class DeskForm(forms.Form):
    """Takes a table's number and its scores."""

    round = forms.IntegerField(widget=forms.HiddenInput, min_value=1, max_value=limits.MATCHES)
    seating = forms.CharField(widget=forms.HiddenInput, required=False)
    table = forms.IntegerField(label=_("Table number"), min_value=1, max_value=limits.MATCHES)

    def __init__(self, sides: int, data: Any = None, initial: Any = None) -> None:
        super().__init__(data, initial=initial)
        for index in range(sides):
            self.fields[f"score_{index}"] = score_field(_("Score %d") % (index + 1))

    def entry(self) -> DeskEntry:
        data = self.cleaned_data
        given = (value for name, value in data.items() if name.startswith("score_"))
        scores = [score for score in given if score is not None]
        return DeskEntry(data["round"], data["table"], scores, data["seating"])


class ClockForm(forms.Form):
    minutes = forms.IntegerField(label=_("Minutes"), min_value=1, max_value=600)
