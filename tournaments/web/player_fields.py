"""A menu of players, and the form that fills such menus."""

from collections.abc import Iterable
from typing import Any

from django import forms

from tournaments.leagues.roster import PlayerRef
from tournaments.models import Player
from tournaments.web.form_rendering import LongSelect


class PlayerField(forms.TypedChoiceField):
    widget = LongSelect

    def __init__(self, **options: Any) -> None:
        super().__init__(coerce=lambda pk: PlayerRef(id=int(pk)), empty_value=None, **options)


class AboutPlayers(forms.Form):
    """Offers the given players in each of its `PlayerField`s."""

    def __init__(self, players: Iterable[Player], data: Any = None) -> None:
        super().__init__(data, auto_id=f"{type(self).__name__}_%s")
        choices = [("", "—"), *((player.pk, player.name_with_number) for player in players)]
        for field in self.fields.values():
            if isinstance(field, PlayerField):
                field.choices = lambda: choices  # Django would copy a list, slowly.
