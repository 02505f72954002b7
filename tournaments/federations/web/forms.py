from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from django import forms
from django.http import Http404
from django.utils.translation import gettext_lazy as _

from analytics.names import plain
from tournaments import access, limits
from tournaments.federations import licences
from tournaments.federations.weights import Weighed
from tournaments.models import League, Player
from tournaments.web.edit_forms import EditForm
from tournaments.web.form_rendering import LongSelect


class JoinForm(forms.Form):
    federation = forms.CharField(
        label=_("The federation's address"),
        help_text=_("Paste the address of its page on this site."),
        max_length=500,
    )

    def __init__(self, data: Any, visitor: access.Visitor) -> None:
        super().__init__(data)
        self._visitor = visitor

    def clean_federation(self) -> League:
        typed = self.cleaned_data["federation"]
        slug = typed.split("/leagues/")[-1].split("?")[0].split("/")[0].lower()
        try:
            return access.league(self._visitor, slug)
        except Http404:
            raise forms.ValidationError(_("No league was found at “%s”.") % typed) from None


class LicenceForm(forms.Form):
    answer = forms.ChoiceField(label=_("Who is this in the federation?"), widget=LongSelect)

    def __init__(self, data: Any, federation: League, likely: Sequence[Player]) -> None:
        super().__init__(data)
        others = licences.people([federation.pk]).exclude(pk__in=[each.pk for each in likely])
        others = others.only("name", "tag", "club", "number")
        choices = [
            ("", "—"),
            *((each.pk, each.name_with_number) for each in likely),
            ("new", _("A new player")),
            ("nobody", _("Nobody: leave them out")),
            *((e.pk, e.name_with_number) for e in sorted(others, key=lambda e: plain(e.name))),
        ]
        field: Any = self.fields["answer"]
        field.choices = lambda: choices  # Django would otherwise copy and check each one.

    def clean_answer(self) -> licences.Answer:
        answer = self.cleaned_data["answer"]
        return int(answer) if answer.isdecimal() else answer


class WeightsForm(EditForm):
    def __init__(self, data: Any, shown: Sequence[Weighed]) -> None:
        super().__init__(data)
        self._shown = {f"weight-{each.tournament.pk}": each for each in shown}
        for name, each in self._shown.items():
            self.fields[name] = forms.DecimalField(
                label=each.tournament.name,
                initial=Decimal(f"{each.weight.normalize():f}"),
                required=False,
                min_value=0,
                max_value=limits.WEIGHT,
                decimal_places=3,
            )

    def rows(self) -> Iterator[tuple[Weighed, forms.BoundField]]:
        return ((each, self[name]) for name, each in self._shown.items())

    def changes(self) -> dict[int, Decimal]:
        """An emptied box is a weight of 0."""
        return {
            self._shown[name].tournament.pk: self.cleaned_data[name] or Decimal(0)
            for name in self.changed_data
        }
