"""The filter that every dashboard keeps in its URL."""

from collections.abc import Iterable, Sequence

from django import forms
from django.http import QueryDict
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from tournaments.models import League, Ranking
from tournaments.web.date_fields import DayField
from tournaments.web.form_rendering import LongSelect


class FilterForm(forms.Form):
    """Needs at least one of `rankings`. It uses the first if the chosen game has no results."""

    since = DayField(label=_("From"), required=False)
    until = DayField(label=_("To"), required=False)

    def __init__(
        self, league: League, rankings: Sequence[Ranking], query: QueryDict, *, takes_dates: bool
    ) -> None:
        self._takes_dates = takes_dates
        self.whole = find_ranking(rankings, query.get("game", "")) or rankings[0]
        super().__init__(query.dict() | {"game": self.whole.choice}, label_suffix="")
        games = [(each.choice, each.label) for each in rankings]
        self.fields["game"] = forms.ChoiceField(label=_("Game"), choices=games)
        seasons = {str(season.pk): season for season in league.seasons.all()}
        self.fields["season"] = forms.TypedChoiceField(
            label=_("Season"),
            required=False,
            choices=[("", _("All time")), *((pk, each.name) for pk, each in seasons.items())],
            coerce=seasons.get,
            empty_value=None,
            widget=forms.Select if seasons else forms.HiddenInput,
        )
        self.order_fields(["game", "season"])
        for name in () if takes_dates else ("since", "until"):
            if not self.data.get(name):
                self.fields[name].widget = forms.HiddenInput()

    def offer_players(self, name: str, label: str, players: Iterable[tuple[int, str]]) -> None:
        """Add a choice that is not part of the filter. Call it once the form has been checked."""
        choices = [("", "—"), *players]
        self.fields[name] = forms.ChoiceField(
            label=label, choices=lambda: choices, required=False, widget=LongSelect
        )

    def summary(self) -> str:
        """Say what is chosen, for when the form is folded away."""
        chosen = getattr(self, "cleaned_data", {})
        parts = [self.whole.label, chosen.get("season")]
        for name in ("since", "until"):
            if day := chosen.get(name):
                parts.append(f"{self.fields[name].label} {date_format(day)}")
        if not any(parts[1:]):
            parts.append(_("All time"))
        return " · ".join(str(part) for part in parts if part)

    def clean(self) -> None:
        since, until = (self.cleaned_data.get(name) for name in ("since", "until"))
        if (since or until) and not self._takes_dates:
            text = _("Leave the dates empty: they would give away a private club's single matches.")
            self.add_error("since" if since else "until", text)
        elif since and until and since > until:
            self.add_error("until", _("The last day is before the first."))


def find_ranking(rankings: Sequence[Ranking], choice: str) -> Ranking | None:
    """Find a game's ranking of people. If only bots have played the game, find theirs."""
    by_choice = {each.choice: each for each in rankings}
    return by_choice.get(choice) or by_choice.get(f"{choice}-bots")
