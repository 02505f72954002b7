"""The small forms of a tournament's organising pages."""

from datetime import datetime, time

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.events.web.pasted_entrants import pasted_entrants
from tournaments.leagues.roster import PlayerRef
from tournaments.results.web.forms import ScoreLines
from tournaments.web.date_fields import DayField
from tournaments.web.player_fields import AboutPlayers, PlayerField


class LateForm(AboutPlayers):
    entrants = forms.CharField(
        label=_("Names, one on each line"), widget=forms.Textarea({"rows": 3})
    )
    takes_teams = False

    def clean_entrants(self) -> list[list[PlayerRef]]:
        return pasted_entrants(self.cleaned_data["entrants"], with_teams=self.takes_teams)


class WithdrawalForm(AboutPlayers):
    player = PlayerField(label=_("Who is leaving"))
    strike_out = forms.BooleanField(
        label=_("Strike out all their results instead of keeping them"),
        help_text=_("They leave the table, and their matches count for nobody."),
        required=False,
    )


class SwapForm(AboutPlayers):
    one = PlayerField(label=_("Swap"))
    other = PlayerField(label=_("With"))


class SubstitutionForm(AboutPlayers):
    out = PlayerField(label=_("Who goes out"))
    incoming = forms.CharField(
        label=_("Who comes in"),
        help_text=_("A reserve, or any other name. A club and a number may follow it."),
        widget=forms.TextInput({"list": "reserves", "autocomplete": "off"}),
    )

    def clean_incoming(self) -> PlayerRef:
        named = [who for line in pasted_entrants(self.cleaned_data["incoming"]) for who in line]
        if len(named) != 1:
            raise forms.ValidationError(_("Name one player to come in."))
        return named[0]


class PenaltyForm(AboutPlayers):
    player = PlayerField(label=_("Player"))
    points = forms.DecimalField(
        label=_("League points to take away"), decimal_places=2, max_digits=8
    )
    reason = forms.CharField(label=_("Reason"), max_length=limits.REASON_LENGTH)
    in_knockout = forms.BooleanField(
        label=_("It is for the knockout, and does not change who qualified"), required=False
    )


class LogForm(forms.Form):
    sides = forms.CharField(
        label=_("Who played"),
        help_text=_("A line for each side. A pair is “Ana + Ben”."),
        widget=forms.Textarea({"rows": 2}),
    )
    scores = ScoreLines(
        label=_("Their scores"),
        help_text=_("In the same order: “104 61”. For several games, a line for each."),
        widget=forms.Textarea({"rows": 1}),
    )
    played_at = DayField(label=_("When, if not today"), required=False)

    def clean_played_at(self) -> datetime | None:
        day = self.cleaned_data["played_at"]
        return timezone.make_aware(datetime.combine(day, time.min)) if day else None

    def clean_sides(self) -> list[list[PlayerRef]]:
        return pasted_entrants(self.cleaned_data["sides"])
