"""The forms of a league's roster and of its members' page."""

from collections.abc import Iterable
from typing import Any, Literal

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.models import Player, Role
from tournaments.web.edit_forms import EditForm
from tournaments.web.player_fields import AboutPlayers, PlayerField


class MergeForm(AboutPlayers):
    drop = PlayerField(label=_("This name"))
    keep = PlayerField(label=_("Is the same player as"))


class InvitationForm(AboutPlayers):
    role = forms.TypedChoiceField(label=_("Role"), coerce=lambda value: Role(int(value)))
    player = PlayerField(label=_("Link the account to a player"), required=False)
    reusable = forms.BooleanField(
        label=_("One link for a whole class"),
        help_text=_("Everyone who has it can join as a player, until you revoke it."),
        required=False,
    )

    def __init__(self, players: Iterable[Player], roles: Iterable[Role], data: Any) -> None:
        super().__init__(players, data)
        self.fields["role"].choices = [(role.value, role.label) for role in roles]  # type: ignore[attr-defined]


class PlayerForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=limits.NAME_LENGTH)
    club = forms.CharField(label=_("Club"), max_length=limits.NAME_LENGTH, required=False)
    number = forms.CharField(
        label=_("Membership number"), max_length=limits.NAME_LENGTH, required=False
    )
    sex = forms.ChoiceField(
        label=_("Sex"), choices=[("", "—"), *Player.Sex.choices], required=False
    )
    born = forms.IntegerField(
        label=_("Year of birth"),
        help_text=_("For categories by sex and age. Only organisers see these two."),
        required=False,
    )

    def clean_born(self) -> int | Literal["none"]:
        born: int | None = self.cleaned_data["born"]
        return "none" if born is None else born


class EditPlayerForm(EditForm, PlayerForm):
    pass
