"""The form for a sanction on a match's page, and what that page shows of sanctions."""

from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext_lazy as _

from analytics.results import Outcome
from analytics.sanctions import Counted
from tournaments import limits
from tournaments.leagues.past_names import PastNames
from tournaments.leagues.roster import PlayerRef
from tournaments.models import Match, Player, Sanction, User
from tournaments.results.sanctions import give
from tournaments.standings import sanctions


class SanctionForm(forms.Form):
    prefix = "sanction"

    player = forms.TypedChoiceField(label=_("Player"), coerce=int)
    kind = forms.ChoiceField(
        label=_("Sanction"),
        choices=[("points", _("Points off")), *Sanction.Colour.choices, ("absent", _("Absent"))],
    )
    points = forms.IntegerField(
        label=_("How many points"),
        help_text=_("Usually 40 or 80. With 80 or more comes a yellow card."),
        min_value=1,
        max_value=limits.SCORE,
        required=False,
    )
    reason = forms.CharField(
        label=_("What happened"),
        help_text=_("Only the league's members can read it."),
        max_length=limits.REASON_LENGTH,
    )

    def __init__(self, match: Match, data: Any = None) -> None:
        super().__init__(data)
        self._match = match
        seated = [(seat.player_id, seat.label) for side in match.sides for seat in side]
        self.fields["player"].choices = [("", "—"), *seated]  # type: ignore[attr-defined]

    def clean(self) -> None:
        kind, points = self.cleaned_data.get("kind"), self.cleaned_data.get("points")
        if kind == "points" and not points and "points" not in self.errors:
            self.add_error("points", _("Say how many points."))
        elif kind and kind != "points" and points:
            self.add_error("points", _("A card or an absence takes no points. Give them apart."))

    def save(self, by: User) -> Sanction:
        data = self.cleaned_data
        return give(
            self._match,
            PlayerRef(id=data["player"]),
            data["reason"],
            by,
            points=data["points"] or 0,
            card=data["kind"] if data["kind"] in Sanction.Colour.values else "",
            absent=data["kind"] == "absent",
        )


class CountedLine(NamedTuple):
    player: Player
    outcome: Outcome
    scored: int
    conceded: int


def shown(match: Match, form: SanctionForm | None, *, may_score: bool) -> dict[str, Any]:
    """Return what `results/sanctions.html` needs."""
    given = list(match.sanctions.select_related("player"))
    PastNames(match.tournament.league_id).put_on((each.player for each in given), match.tournament)
    counted = sanctions.counted(match) if given else {}
    seats = (seat for side in match.sides for seat in side if seat.player_id in counted)
    if form is None and may_score and match.takes_result and sanctions.applies_to(match):
        form = SanctionForm(match)
    return {
        "sanctions": given,
        "counted": [CountedLine(seat.player, *counted[seat.player_id]) for seat in seats],
        "goes_on_after_loss": _goes_on_after_loss(match, counted),
        "sanction_form": form,
    }


def _goes_on_after_loss(match: Match, counted: dict[int, Counted]) -> str:
    """Name the side that a sanction sends on in a bracket, if the match is a loss for it too."""
    side = match.result.decided_for if match.result and counted else None
    if side is None or any(each.outcome is Outcome.WON for each in counted.values()):
        return ""
    return match.side_names[side]
