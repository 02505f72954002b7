"""The house rules of one game, as the page for starting a game offers them."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from engine.games import GAMES
from engine.rules import default_options
from tournaments.events.web import house_rules
from tournaments.games import is_played_in_pairs


class HouseRulesForm(forms.Form):
    """A field for each option of one game. An empty field leaves its option as usual."""

    def __init__(self, game: str, data: Mapping[str, Any] | None = None) -> None:
        super().__init__(data)
        self.game = GAMES[game]
        if target := self.game.options.get("target"):
            self.fields[house_rules.PREFIX + "target"] = forms.IntegerField(
                label=_("Target"),
                min_value=int(target.values[0]),
                max_value=int(target.values[-1]),
                required=False,
            )
        self.fields.update(house_rules.fields_of(game))

    def options(self, players: int) -> dict[str, Any]:
        """Return the choices that differ from the defaults for that many players.

        The form must be valid. Whether the options go together is for `make_rules` to say.
        """
        given = self._given()
        usual = default_options(self.game, players, given.get("set"))
        return {name: value for name, value in given.items() if value != usual[name]}

    def is_in_pairs(self) -> bool:
        return is_played_in_pairs(self.game.name, self._given())

    def _given(self) -> dict[str, Any]:
        return {
            name.removeprefix(house_rules.PREFIX): value
            for name, value in self.cleaned_data.items()
            if value not in (None, "")
        }
