from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.forms.scoring import ScoringForm
from tournaments.leagues.manage import time_zones


class LeagueForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=limits.NAME_LENGTH)
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in time_zones()],
        initial="UTC",
    )
    is_public = forms.BooleanField(
        label=_("Public"),
        help_text=_("Anyone can read its tables. Only members can see a private league."),
        initial=True,
        required=False,
    )


class LeagueSettingsForm(LeagueForm, ScoringForm):
    def changes(self) -> dict[str, Any]:
        own = {name: self.cleaned_data[name] for name in LeagueForm.base_fields}
        return own | {"scoring": self.scoring()}
