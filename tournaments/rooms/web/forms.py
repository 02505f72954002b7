from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from engine.games import GAMES
from engine.match_rules import SEATS
from tournaments import limits
from tournaments.rooms import choices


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

    def clean(self) -> dict[str, Any]:
        """Add the room's `seats` and `options`."""
        data = self.cleaned_data
        if self.errors:
            return data
        game, people = GAMES[data["game"]], (data["friends"] or 0) + 1
        players = data["players"] or max(choices.usual_players(game), people)
        if players < people:
            message = _("You and your friends need %(people)d seats, but the table has %(seats)d.")
            raise forms.ValidationError(message % {"people": people, "seats": players})
        as_partners = data["as_partners"] and game.always_teams
        return data | {
            "seats": choices.seats(players, people, data["level"] or "middling", as_partners),
            "options": choices.short_match(game) if data["is_short"] else {},
        }
