import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from analytics.scoring import Scoring
from tournaments import limits
from tournaments.leagues.manage import time_zones
from tournaments.standings.web.forms import ScoringForm
from tournaments.web.edit_forms import EditForm
from tournaments.web.waiting_forms import KeptFileField, KeptFileInput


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


class LeagueSettingsForm(EditForm, LeagueForm, ScoringForm):
    description = forms.CharField(
        label=_("Description"),
        help_text=_("A few sentences for the league's page: who plays, where and when."),
        max_length=limits.DESCRIPTION_LENGTH,
        widget=forms.Textarea(attrs={"rows": 3}),
        required=False,
    )
    contact = forms.CharField(
        label=_("Contact"),
        help_text=_("How to reach the organiser. Anyone who can see the league can read this."),
        max_length=limits.CONTACT_LENGTH,
        required=False,
    )
    logo = KeptFileField(
        label=_("Logo"),
        help_text=_("A PNG, JPEG or WebP picture of up to 5 MB. A square one looks best."),
        widget=KeptFileInput({"accept": "image/png,image/jpeg,image/webp"}),
        required=False,
    )
    remove_logo = forms.BooleanField(label=_("Remove the logo"), required=False)
    place_points = forms.CharField(
        label=_("Points by finishing place"),
        help_text=_(
            "To rank each season as a circuit, give the points for first place, second and so on: "
            "“100 80 65”. Leave it empty to add up the matches."
        ),
        required=False,
    )
    best_results = forms.IntegerField(
        label=_("Results that count"),
        help_text=_("How many of each player's best results count in the circuit. Empty for all."),
        min_value=0,
        max_value=limits.BEST_RESULTS,
        required=False,
    )

    def __init__(self, data: Any, files: Any, scoring: Scoring, initial: dict[str, Any]) -> None:
        shown = " ".join(map(str, initial["place_points"]))
        super().__init__(data, scoring, initial | {"place_points": shown})
        self.files = files
        if not initial["logo_digest"]:
            del self.fields["remove_logo"]

    def clean_place_points(self) -> list[float]:
        points = []
        for text in re.findall(r"[^\s,;]+", self.cleaned_data["place_points"]):
            try:
                points.append(float(text))
            except ValueError as error:
                raise forms.ValidationError(_("“%s” is not a number.") % text) from error
        return points

    def changes(self) -> dict[str, Any]:
        data = self.cleaned_data
        names = (*LeagueForm.base_fields, "description", "contact", "place_points", "best_results")
        changes = {name: data[name] for name in names} | {"scoring": self.scoring()}
        if data["logo"]:
            changes["logo"] = data["logo"].read(limits.LOGO_BYTES + 1)
        elif data.get("remove_logo"):
            changes["logo"] = "none"
        return changes
