"""The forms that change a team, and transfer one of its players."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.leagues import team_records
from tournaments.leagues.roster import PlayerRef
from tournaments.models import Entrant, Player, Team
from tournaments.teams.web import shared_fields
from tournaments.web.date_fields import DayField
from tournaments.web.edit_forms import EditForm

_NO_TEAM = "none"


class TeamForm(EditForm):
    name = forms.CharField(
        label=_("Name"),
        max_length=limits.NAME_LENGTH,
        required=False,
        help_text=_("Earlier seasons keep the old name."),
    )
    venue = forms.CharField(
        label=_("Venue"),
        max_length=limits.NAME_LENGTH,
        required=False,
        help_text=_("Home fixtures that are still to be played move with it, in the cups too."),
    )
    joining = forms.CharField(
        label=_("New players, one on each line"), widget=forms.Textarea({"rows": 3}), required=False
    )
    leaving = forms.TypedMultipleChoiceField(
        label=_("Players who are leaving"),
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    def __init__(self, data: Any, team: Entrant) -> None:
        super().__init__(data, initial={"name": team.name, "venue": team.venue})
        self.fields["leaving"].choices = [(player.pk, player) for player in team.squad]  # type: ignore[attr-defined]

    def clean_joining(self) -> list[PlayerRef]:
        return shared_fields.pasted_names(self.cleaned_data["joining"])


class TransferForm(forms.Form):
    player = forms.TypedChoiceField(label=_("Player"), coerce=int)
    to = forms.TypedChoiceField(
        label=_("New team"), coerce=lambda value: None if value == _NO_TEAM else int(value)
    )
    date = DayField(
        label=_("First day"), help_text=_("Fixtures before this date stay with the old team.")
    )

    def __init__(self, data: Any, team: Team) -> None:
        super().__init__(data, initial={"date": team.league.today})
        # Those who have left are offered too, so that a wrong date can be corrected.
        players = Player.objects.filter(pk__in=team.registrations.values("player")).order_by("key")
        teams = team_records.competing(team_records.of_the_same_season(team))
        others = teams.exclude(pk=team.pk).select_related("player").order_by("player__key")
        self.fields["player"].choices = [("", "—"), *((each.pk, each) for each in players)]  # type: ignore[attr-defined]
        self.fields["to"].choices = [  # type: ignore[attr-defined]
            ("", "—"),
            *((each.player_id, each) for each in others),
            (_NO_TEAM, _("No team")),
        ]
