"""What the score pad's pages offer: the games with their usual rules, and where to save."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from pydantic import ValidationError

from engine.games import GAMES
from tournaments import games, labels, limits
from tournaments.errors import Invalid
from tournaments.models import League, Tournament
from tournaments.results.score_pads import ScorePad, chosen_rules, ends_by
from tournaments.results.scoring_rules import rules_for_script


def games_for_script() -> dict[str, dict[str, Any]]:
    return {game: _described(game) | {"title": title} for game, title in labels.games().items()}


def _described(game: str) -> dict[str, Any]:
    option, seatings = ends_by(game), _seatings(game)
    return {
        "rules": rules_for_script(game, {}),
        "ends_by": option,
        "longest": GAMES[game].options[option].values[-1] if game in GAMES else limits.SCORE,
        "is_other": game == games.OTHER,
        "seatings": seatings,
        "usual_seating": "pairs" if games.is_played_in_pairs(game, {}) else next(iter(seatings)),
    }


def _seatings(game: str) -> dict[str, dict[str, Any]]:
    """Return each number of players that the game takes, and `pairs`, with its usual end."""
    offered = {str(n): (n, gettext("%d players") % n) for n in range(2, limits.SIDES + 1)}
    found = {}
    for key, (sides, label) in (offered | {"pairs": (2, gettext("Two pairs"))}).items():
        chosen = chosen_rules(game, in_pairs=key == "pairs")
        if games.is_played_in_pairs(game, chosen) == (key == "pairs"):
            with suppress(Invalid):  # The game is not for that many.
                end = games.rules_in_force(game, chosen, sides).get(ends_by(game))
                found[key] = {"label": label, "end": end}
    return found


@dataclass(frozen=True)
class Place:
    league: League
    ladder: Tournament | None  # None: one will be made.

    def __str__(self) -> str:
        return f"{self.league} · {self.ladder or gettext('a new ladder')}"


class SaveForm(forms.Form):
    place = forms.ChoiceField(label=_("League and ladder"), widget=forms.RadioSelect)
    pad = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, places: Mapping[str, Place], data: Any) -> None:
        super().__init__(data, initial={"place": next(iter(places)) if len(places) == 1 else None})
        self.places = places
        self.fields["place"].choices = [(key, str(place)) for key, place in places.items()]  # type: ignore[attr-defined]

    def clean(self) -> None:
        try:
            self.cleaned_data["pad"] = ScorePad.model_validate_json(
                self.cleaned_data.get("pad", "")
            )
        except ValidationError as error:
            message = _("That pad cannot be read. Go back to it, and try again.")
            raise forms.ValidationError(message) from error
