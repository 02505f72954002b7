from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from engine.games import GAMES
from engine.match_rules import SEATS
from tournaments import limits
from tournaments.rooms import choices
from tournaments.rooms.web.house_rules import HouseRulesForm


def _clocks() -> list[tuple[str, str]]:
    words = {
        "quick": _("Quick: %(seconds)d s a move, %(reserve)d s spare"),
        "usual": _("Usual: %(seconds)d s a move, %(reserve)d s spare"),
        "slow": _("Slow: %(seconds)d s a move, %(reserve)d s spare"),
    }
    presets = [(name, words[name] % clock._asdict()) for name, clock in choices.CLOCKS.items()]
    return [("", _("No clock")), *presets]


class PlayForm(forms.Form):
    """Only the game is needed, and the button that is pressed gives that."""

    game = forms.ChoiceField(choices=[(name, name) for name in GAMES])
    level = forms.ChoiceField(
        label=gettext_lazy("The bots' level"),
        choices=[
            ("easy", gettext_lazy("Easy")),
            ("middling", gettext_lazy("Middling")),
            ("strongest", gettext_lazy("Strongest")),
        ],
        initial="middling",
        widget=forms.RadioSelect,
        required=False,
    )
    friends = forms.TypedChoiceField(
        label=gettext_lazy("Seats for friends"),
        help_text=gettext_lazy("You get a link to send to each friend. Bots take the other seats."),
        choices=[(count, count) for count in range(len(SEATS))],
        coerce=int,
        required=False,
    )
    as_partners = forms.BooleanField(
        label=gettext_lazy("In a game of pairs, a friend is my partner"),
        initial=True,
        required=False,
    )
    players = forms.TypedChoiceField(
        label=gettext_lazy("Players at the table"),
        choices=[("", gettext_lazy("As usual")), *((n, n) for n in range(2, len(SEATS) + 1))],
        coerce=int,
        empty_value=None,
        required=False,
    )
    name = forms.CharField(
        label=gettext_lazy("Your name"), max_length=limits.NAME_LENGTH, required=False
    )
    is_short = forms.BooleanField(
        label=gettext_lazy("A short match: half the target, or three hands"), required=False
    )

    is_open = forms.BooleanField(
        label=gettext_lazy("An open table: anyone may take the other seats, and watch"),
        required=False,
    )
    clock = forms.ChoiceField(
        label=gettext_lazy("Clock"),
        help_text=gettext_lazy("An open or a rated table always has one, by default the usual."),
        choices=_clocks,
        required=False,
    )
    is_rated = forms.BooleanField(
        label=gettext_lazy("A rated match"),
        help_text=gettext_lazy("Your account's name and your results will be public."),
        required=False,
    )

    @cached_property
    def house_rules(self) -> HouseRulesForm:
        """The options of the game that was chosen, which must be valid."""
        return HouseRulesForm(self.cleaned_data["game"], self.data)

    def clean(self) -> dict[str, Any]:
        """Add the room's `seats` and `options`."""
        data = self.cleaned_data
        if self.errors:
            return data
        if not self.house_rules.is_valid():
            raise forms.ValidationError(_("Check the house rules below."))
        in_pairs = self.house_rules.is_in_pairs()
        game, people = GAMES[data["game"]], (data["friends"] or 0) + 1
        players = data["players"] or max(4 if in_pairs else choices.usual_players(game), people)
        if players < people:
            message = _("You and your friends need %(people)d seats, but the table has %(seats)d.")
            raise forms.ValidationError(message % {"people": people, "seats": players})
        as_partners = data["as_partners"] and in_pairs
        if data["is_open"] and players == people:
            raise forms.ValidationError(_("You and your friends take every seat, so none is open."))
        level, is_open = data["level"] or choices.USUAL_LEVEL, data["is_open"]
        length = choices.short_match(game) if data["is_short"] else {}
        return data | {
            "seats": choices.seats(
                players, people, level, as_partners, is_open=is_open, is_rated=data["is_rated"]
            ),
            "clock": choices.CLOCKS.get(data["clock"]),
            "options": length | self.house_rules.options(players),
        }


class JoinForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Your name"),
        help_text=gettext_lazy("Anybody can see it. You may leave it empty."),
        max_length=limits.NAME_LENGTH,
        required=False,
    )
