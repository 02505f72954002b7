from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.core.validators import URLValidator
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.errors import Invalid
from tournaments.hall import desk_sanctions
from tournaments.hall.desk import DeskEntry
from tournaments.leagues.roster import PlayerRef
from tournaments.leagues.web.people_forms import PlayerForm
from tournaments.standings.web.forms import score_field
from tournaments.web.edit_forms import EditForm


class JoinForm(PlayerForm):
    partner = forms.CharField(
        label=_("Your partner, if you play as a pair"),
        max_length=limits.NAME_LENGTH,
        required=False,
    )

    def entrant(self) -> list[PlayerRef]:
        data = self.cleaned_data
        partner = [PlayerRef(data["partner"])] if data.get("partner") else []
        sex, born = data.get("sex", ""), None if data.get("born") == "none" else data.get("born")
        return [PlayerRef(data["name"], data["club"], data["number"], sex=sex, born=born), *partner]


class AddressForm(EditForm):
    """Chooses the site's address in QR codes: one of the computer's own, or a typed one."""

    listed = forms.ChoiceField(label=_("Address in the QR codes"), required=False)
    other = forms.CharField(
        label=_("Or another address"),
        help_text=_("Such as http://192.168.1.20:8000"),
        max_length=190,
        required=False,
    )

    def __init__(self, own: list[str], chosen: str, data: Any = None) -> None:
        super().__init__(data, initial={"listed" if chosen in own else "other": chosen})
        self._chosen = chosen
        choices = [("", _("Automatic")), *((each, each) for each in own)]
        self.fields["listed"].choices = choices  # type: ignore[attr-defined]

    def clean_other(self) -> str:
        if not (typed := self.cleaned_data["other"]):
            return ""
        url = typed if "://" in typed else f"http://{typed}"
        URLValidator(["http", "https"])(url)
        return f"{urlsplit(url).scheme}://{urlsplit(url).netloc}"

    def address(self) -> str:
        listed, typed = self.cleaned_data["listed"], self.cleaned_data["other"]
        # If the user picks a listed address, the text box still holds the old one. Ignore that.
        if self.is_untouched("other") and not self.is_untouched("listed"):
            return str(listed)
        return str(listed if listed and typed in ("", self._chosen) else typed)


class DeskForm(forms.Form):
    """Takes a table's number and its scores, and perhaps sanctions."""

    round = forms.IntegerField(widget=forms.HiddenInput, min_value=1, max_value=limits.MATCHES)
    seating = forms.CharField(widget=forms.HiddenInput, required=False)
    table = forms.IntegerField(label=_("Table number"), min_value=1, max_value=limits.MATCHES)
    # The desk's script adds these three to an entry that has a sanction.
    sanctions = forms.CharField(widget=forms.HiddenInput, max_length=1000, required=False)
    key = forms.CharField(widget=forms.HiddenInput, max_length=100, required=False)
    seconds_old = forms.IntegerField(widget=forms.HiddenInput, max_value=10**10, required=False)

    def __init__(self, sides: int, data: Any = None, initial: Any = None) -> None:
        super().__init__(data, initial=initial)
        for index in range(sides):
            self.fields[f"score_{index}"] = score_field(_("Score %d") % (index + 1))

    def clean_sanctions(self) -> list[desk_sanctions.TypedSanction]:
        try:
            return desk_sanctions.read(self.cleaned_data["sanctions"])
        except Invalid as error:
            raise forms.ValidationError(str(error)) from error

    def entry(self) -> DeskEntry:
        data = self.cleaned_data
        given = (value for name, value in data.items() if name.startswith("score_"))
        scores = [score for score in given if score is not None]
        return DeskEntry(
            data["round"],
            data["table"],
            scores,
            data["seating"],
            sanctions=data["sanctions"],
            key=data["key"],
            age=timedelta(seconds=max(0, data["seconds_old"] or 0)),
        )


class ClockForm(forms.Form):
    minutes = forms.IntegerField(label=_("Minutes"), min_value=1, max_value=600)


class PrizesForm(forms.Form):
    top = forms.IntegerField(label=_("Places"), min_value=1, max_value=limits.ENTRANTS)
