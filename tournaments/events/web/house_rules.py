"""Makes a form field for each game option. A page shows only those of the chosen game."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from engine.game import OptionWords, RuleOption
from tournaments.games import game_options
from tournaments.web.form_rendering import LongSelect

PREFIX = "rule-"


def fields() -> dict[str, forms.Field]:
    games = game_options.by_game().values()
    return {
        PREFIX + name: _field(words, [own[name] for own in games if name in own])
        for name, words in game_options.words().items()
    }


def fields_of(game: str) -> dict[str, forms.Field]:
    """Make the fields of one game, with only its own values, for a page that needs no script."""
    words, made = game_options.words(), {}
    for name, option in game_options.by_game()[game].items():
        made[PREFIX + name] = field = _field(words[name], [option])
        usual = _usual(words[name], option)
        if isinstance(field, forms.ChoiceField):
            values = {str(value): value for value in option.values}
            labels = [
                (text, game_options.value_in_words(words[name], values[text])) for text in values
            ]
            made[PREFIX + name] = forms.TypedChoiceField(
                label=field.label,
                choices=[("", usual), *labels],
                coerce=values.__getitem__,
                widget=LongSelect,
                required=False,
            )
        else:
            field.widget.attrs["placeholder"] = usual
    return made


def _usual(words: OptionWords, option: RuleOption) -> str:
    if callable(option.default):
        return _("As usual")
    return _("As usual: %s") % game_options.value_in_words(words, option.default)


def _field(words: OptionWords, options: Iterable[RuleOption]) -> forms.Field:
    allowed = [option.values for option in options]
    if isinstance(span := allowed[0], range):
        return forms.IntegerField(
            label=words.label, min_value=span[0], max_value=span[-1], required=False
        )
    values = {v: game_options.value_in_words(words, v) for each in allowed for v in each}
    choices = [("", _("As usual")), *values.items()]
    return forms.ChoiceField(label=words.label, choices=choices, widget=LongSelect, required=False)


def names_for(game: object) -> list[str]:
    return [PREFIX + name for name in game_options.by_game().get(str(game), ())]


def chosen(data: Mapping[str, Any]) -> dict[str, Any]:
    """Return the options that were filled in, of those that the chosen game has."""
    given = (name for name in names_for(data["game"]) if data.get(name) not in (None, ""))
    return {name.removeprefix(PREFIX): data[name] for name in given}


def for_script() -> dict[str, dict[str, object]]:
    """For each game's fields, give the values to offer and the label of the empty choice."""
    words = game_options.words()

    def entry(name: str, option: RuleOption) -> dict[str, object]:
        values = [] if isinstance(option.values, range) else list(map(str, option.values))
        return {"usual": _usual(words[name], option), "values": values}

    return {
        game: {PREFIX + name: entry(name, option) for name, option in own.items()}
        for game, own in game_options.by_game().items()
    }
