import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from analytics.scoring import Scoring
from tournaments import limits
from tournaments.leagues.manage import time_zones
from tournaments.standings.web.forms import ScoringForm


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
    place_points = forms.CharField(
        label=_("Points by finishing place"),
        help_text=_(
            "To rank each season as a circuit, give the points for first place, second and so on: "
            "“100 80 65”. Leave it empty to add up the matches."
        ),
        required=False,
    )

    def __init__(self, data: Any, scoring: Scoring, initial: dict[str, Any]) -> None:
        shown = " ".join(map(str, initial["place_points"]))
        super().__init__(data, scoring, initial | {"place_points": shown})

    def clean_place_points(self) -> list[float]:
        points = []
        for text in re.findall(r"[^\s,;]+", self.cleaned_data["place_points"]):
            try:
                points.append(float(text))
            except ValueError as error:
                raise forms.ValidationError(_("“%s” is not a number.") % text) from error
        return points

    def changes(self) -> dict[str, Any]:
        own = {name: self.cleaned_data[name] for name in LeagueForm.base_fields}
        return own | {"scoring": self.scoring(), "place_points": self.cleaned_data["place_points"]}
