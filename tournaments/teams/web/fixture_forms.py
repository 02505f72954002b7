"""The forms that call a week off, and add or rearrange a fixture."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.models import Season, Tournament
from tournaments.web.date_fields import DayField, TimeOfDayField
from tournaments.web.edit_forms import EditForm
from tournaments.web.player_fields import PlayerField


class BreakForm(forms.Form):
    first = DayField(label=_("The date with no play"))
    last = DayField(label=_("For a longer break, its last day"), required=False)
    whole_season = forms.BooleanField(
        label=_("In all of the season's divisions and cups"), initial=True, required=False
    )

    def __init__(self, data: Any, tournament: Tournament) -> None:
        super().__init__(data)
        self.tournament = tournament
        if not tournament.season or tournament.season.tournaments.count() == 1:
            del self.fields["whole_season"]

    def where(self) -> Tournament | Season:
        season = self.tournament.season
        return season if season and self.cleaned_data.get("whole_season") else self.tournament


class FixtureForm(forms.Form):
    home = PlayerField(label=_("Home team"))
    away = PlayerField(label=_("Away team"))
    date = DayField(label=_("Date"), required=False)
    time = TimeOfDayField(label=_("Time"), required=False)
    venue = forms.CharField(
        label=_("Venue"),
        help_text=_("If it is empty, the home team's."),
        max_length=limits.NAME_LENGTH,
        required=False,
    )

    def __init__(self, data: Any, tournament: Tournament) -> None:
        super().__init__(data)
        playing = tournament.entrants.filter(has_withdrawn=False).order_by("player__key")
        teams = playing.select_related("player", "partner", "team")
        for field in self.fields.values():
            if isinstance(field, PlayerField):
                field.choices = [("", "—"), *((each.player_id, str(each)) for each in teams)]


class RearrangeForm(EditForm):
    date = DayField(
        label=_("Date"),
        required=False,
        help_text=_("Leave it empty to postpone the fixture until a date is agreed."),
    )
    time = TimeOfDayField(label=_("Time"), required=False)
    venue = forms.CharField(
        label=_("Venue"),
        required=False,
        max_length=limits.NAME_LENGTH,
        widget=forms.TextInput(attrs={"list": "venues"}),
    )
