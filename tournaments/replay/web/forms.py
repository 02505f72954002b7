"""The form that sets up a match to record by tapping, outside any league."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from engine.errors import RulesError
from engine.games import GAMES
from engine.match_rules import SEATS
from engine.rules import make_rules
from tournaments import labels, limits
from tournaments.events.web import house_rules
from tournaments.games import is_played_in_pairs
from tournaments.replay.tapping import Tapped


class TappingForm(forms.Form):
    game = forms.ChoiceField(
        label=_("Game"),
        choices=lambda: [each for each in labels.games().items() if each[0] in GAMES],
    )
    players = forms.CharField(
        label=_("Players"),
        help_text=_("One name on each line, in order of play. Partners are first and third."),
        widget=forms.Textarea(attrs={"rows": 4}),
        required=False,
    )
    target = forms.IntegerField(label=_("Target"), min_value=1, required=False)

    def __init__(self, data: Any, initial: dict[str, str]) -> None:
        super().__init__(data, initial=initial)
        self.fields.update(house_rules.fields())

    def rule_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in ("game", "players")]

    def rules_by_game(self) -> dict[str, dict[str, object]]:
        rules = house_rules.for_script()
        for name, game in GAMES.items():
            if target := game.options.get("target"):
                usual = "" if callable(target.default) else _("As usual: %s") % target.default
                rules[name]["target"] = {"usual": usual, "values": []}
        return rules

    def clean_players(self) -> list[str]:
        names = [" ".join(line.split()) for line in self.cleaned_data["players"].splitlines()]
        if any(len(name) > limits.NAME_LENGTH for name in names):
            raise forms.ValidationError(_("A name has at most %d characters.") % limits.NAME_LENGTH)
        return list(filter(None, names))

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        game, chosen = GAMES[data["game"]], house_rules.chosen(data)
        if data["target"] and "target" in game.options:
            chosen["target"] = data["target"]
        fewest = 4 if is_played_in_pairs(game.name, chosen) else game.players[0]
        players = data["players"] or [_("Player %s") % letter for letter in SEATS[:fewest]]
        try:
            rules = make_rules(game.name, len(players), chosen)
        except RulesError as error:
            raise forms.ValidationError(str(error)) from error
        self.tapped = Tapped(game=game.name, players=players, rules=rules.options())
