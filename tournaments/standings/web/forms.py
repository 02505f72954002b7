from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from analytics.scoring import Scoring
from analytics.tiebreaks import TIEBREAKS
from tournaments import limits

_STEPS = 4


def score_field(label: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=0, max_value=limits.SCORE, required=False)


class ScoringForm(forms.Form):
    """Asks how results become standings. The league and tournament forms build on it."""

    win = forms.FloatField(label=_("Points for a win"), required=False)
    draw = forms.FloatField(label=_("For a draw"), required=False)
    loss = forms.FloatField(label=_("For a loss"), required=False)
    bye_score = score_field(_("Score for a bye"))
    forfeit_score = score_field(_("For the winner of a forfeit"))
    full_bye = forms.BooleanField(
        label=_("A bye with no score given is a win by the target to half of it"), required=False
    )

    def __init__(self, data: Any, scoring: Scoring, initial: dict[str, Any] | None = None) -> None:
        self.before = scoring
        shown = dict(zip(("win", "draw", "loss"), (f"{p:g}" for p in scoring.points), strict=True))
        shown |= {f"order_{step}": key for step, key in enumerate(scoring.order)}
        super().__init__(data, initial=vars(scoring) | shown | (initial or {}))
        self.steps = [f"order_{step}" for step in range(max(_STEPS, len(scoring.order)))]
        choices = [("", "—"), *((key, each.labels()[1]) for key, each in TIEBREAKS.items())]
        for name in self.steps:
            label = _("Order the table by") if name == self.steps[0] else _("Then by")
            self.fields[name] = forms.ChoiceField(label=label, choices=choices, required=False)

    def scoring_rows(self) -> list[list[forms.BoundField]]:
        rows = (["win", "draw", "loss"], self.steps, ["bye_score", "forfeit_score"])
        return [[self[name] for name in row] for row in rows]

    def own_fields(self) -> list[forms.BoundField]:
        scoring = {field.name for row in self.scoring_rows() for field in row} | {"full_bye"}
        return [field for field in self if field.name not in scoring]

    def scoring(self) -> dict[str, Any]:
        data = self.cleaned_data
        given = zip((data["win"], data["draw"], data["loss"]), self.before.points, strict=True)
        return {
            "points": [before if points is None else points for points, before in given],
            "order": [data[name] for name in self.steps if data[name]] or self.before.order,
            "bye_score": data["bye_score"],
            "forfeit_score": data["forfeit_score"],
            "target": self.before.target,
            **({"full_bye": data["full_bye"]} if data["full_bye"] or self.before.full_bye else {}),
        }
