"""The forms that set up a league of teams, rearrange its fixtures and make its next season."""

import re
from datetime import date, timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from analytics.cards import Card
from tournaments import games, labels, limits
from tournaments.errors import Invalid
from tournaments.events.planning import Plan
from tournaments.events.web.forms import SettingsForm
from tournaments.events.web.organising_forms import AboutPlayers
from tournaments.formats import FORMATS
from tournaments.formats.single_elimination import SINGLE_ELIMINATION
from tournaments.leagues.roster import TeamRef
from tournaments.models import League, Season, Tournament
from tournaments.teams.presets import PRESETS
from tournaments.teams.promotion import Division
from tournaments.teams.web import shared_fields
from tournaments.teams.web.shared_fields import calendar_fields, calendar_from

_OWN = "own"


def teams_field() -> forms.CharField:
    return forms.CharField(
        label=_("Teams"),
        help_text=_(
            "One on each line, with its venue and players if you like: "
            "“Red Lion A; Red Lion; Ana, Ben, Cleo”. Columns pasted from a spreadsheet work too."
        ),
        widget=forms.Textarea({"rows": 8}),
        strip=False,
    )


class DivisionsForm(forms.Form):
    season = forms.CharField(
        label=_("Season"),
        max_length=limits.NAME_LENGTH,
        widget=forms.TextInput({"list": "seasons"}),
    )
    teams = teams_field()
    preset = forms.ChoiceField(
        label=_("The card"),
        choices=[
            *((name, _(preset.title)) for name, preset in PRESETS.items()),
            (_OWN, _("Our own card")),
        ],
        widget=forms.RadioSelect,
        initial=next(iter(PRESETS)),
    )
    game = forms.ChoiceField(
        label=_("Game"), choices=lambda: {"": _("The card's own")} | labels.games(), required=False
    )
    format = forms.ChoiceField(
        label=_("Format"),
        choices=[
            (name, _(each.title))
            for name, each in FORMATS.items()
            if each.pairs_ahead and not each.enters_alone
        ],
    )
    meetings = forms.IntegerField(
        label=_("Fixtures with each opponent"), initial=2, min_value=1, max_value=8, required=False
    )
    win = forms.FloatField(label=_("Points for a win"), initial=2, required=False)
    draw = forms.FloatField(label=_("For a draw"), initial=1, required=False)

    def __init__(self, data: Any, league: League) -> None:
        super().__init__(data, initial={"season": league.today.year})
        self.fields |= shared_fields.card_fields() | calendar_fields()

    def own_card(self) -> list[forms.BoundField]:
        return [self[name] for name in (*shared_fields.card_fields(), "win", "draw")]

    def clean_teams(self) -> list[list[TeamRef]]:
        if not (divisions := shared_fields.pasted_divisions(self.cleaned_data["teams"])):
            raise forms.ValidationError(_("A tournament needs at least two entrants."))
        return divisions

    def plan(self) -> Plan:
        data, card = self.cleaned_data, self._card()
        preset, options = PRESETS.get(data["preset"]), {"matches_per_pair": data["meetings"] or 2}
        points = preset.points if preset else (data["win"] or 0, data["draw"] or 0, 0)
        return Plan(
            name="",
            format=data["format"],
            game=data["game"] or (preset.game if preset else games.OTHER),
            options=options if FORMATS[data["format"]].everyone_meets else {},
            scoring={"points": points},
            season=data["season"],
            card=card,
            **calendar_from(data),
        )

    def _card(self) -> Card:
        data = self.cleaned_data
        if data["preset"] == _OWN:
            return shared_fields.card_from(data)
        if data["legs"]:
            raise Invalid(
                _("You have typed legs of your own. Choose “Our own card”, or clear them.")
            )
        return PRESETS[data["preset"]].card


class LateTeamsForm(AboutPlayers):
    entrants = teams_field()

    def clean_entrants(self) -> list[list[TeamRef]]:
        divisions = shared_fields.pasted_divisions(self.cleaned_data["entrants"])
        return [[team] for teams in divisions for team in teams]


class TeamSettingsForm(SettingsForm):
    """Adds the card and the dates. After the start, only the points for legs can change."""

    def __init__(self, data: Any, tournament: Tournament) -> None:
        super().__init__(data, tournament)
        self.fields["bye_score"].widget = self.fields["forfeit_score"].widget = forms.HiddenInput()
        self.fields["season"].help_text = ""
        self.fields |= shared_fields.card_fields()
        card = tournament.card_spec  # An imported list of fixtures has no card yet.
        self.initial = {**self.initial, **(shared_fields.as_typed(card) if card else {})}
        if "game" in self.fields:
            self.fields["best_of"].widget = forms.HiddenInput()
            self.fields |= calendar_fields()
            self.initial |= {"starts": tournament.starts, "every_days": tournament.every_days}
            self.initial["breaks"] = ", ".join(tournament.breaks)
        elif card:
            self.fields["legs"].disabled = self.fields["card_score"].disabled = True

    def scoring_rows(self) -> list[list[forms.BoundField]]:
        """Leave out the scores of a bye and a forfeit, which the card's walkover gives."""
        return super().scoring_rows()[:-1]

    def changes(self) -> dict[str, Any]:
        data = self.cleaned_data
        changes = super().changes()
        if data["legs"] or "legs" in self.initial:
            changes["card"] = shared_fields.card_from(data)
        if "starts" in data:
            changes |= calendar_from(data) | {"starts": data["starts"] or "none"}
        return changes


class CupForm(forms.Form):
    name = forms.CharField(label=_("Name"), initial=_("Cup"), max_length=limits.NAME_LENGTH)

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.fields |= calendar_fields(days_apart=28)

    def plan(self) -> Plan:
        data, options = self.cleaned_data, {"draw": "random"}
        format = SINGLE_ELIMINATION.name
        return Plan(data["name"], format, game="", options=options, **calendar_from(data))


class RearrangeForm(forms.Form):
    date = forms.DateField(
        label=_("Date"),
        required=False,
        help_text=_("Leave it empty to postpone the fixture until a date is agreed."),
        widget=forms.DateInput(format="%Y-%m-%d", attrs={"type": "date"}),
    )
    time = forms.TimeField(
        label=_("Time"),
        required=False,
        widget=forms.TimeInput(format="%H:%M", attrs={"type": "time"}),
    )
    venue = forms.CharField(
        label=_("Venue"),
        required=False,
        max_length=limits.NAME_LENGTH,
        widget=forms.TextInput(attrs={"list": "venues"}),
    )


class NextSeasonForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=limits.NAME_LENGTH)
    swap = forms.IntegerField(
        label=_("Teams that go up, and down"), min_value=0, max_value=limits.ENTRANTS
    )
    starts = forms.DateField(
        label=_("Date of the first round"),
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        required=False,
    )
    breaks = forms.CharField(
        label=_("Dates without play"),
        help_text=_("One on each line, such as 2027-12-27. Past dates are not carried over."),
        widget=forms.Textarea({"rows": 3}),
        required=False,
    )

    def __init__(self, data: Any, last: Season, divisions: list[Division]) -> None:
        """Offer the next name, and the same day of the week a year later."""
        name = re.sub(r"\d+", lambda old: str(int(old[0]) + 1).zfill(len(old[0])), last.name)
        began = [day for each in divisions if (day := each.tournament.starts) and day.year < 9999]
        initial = {
            "name": "" if name == last.name else name,
            "swap": min([last.swap, *(each.most_swapped for each in divisions)]),
            "starts": min(began) + timedelta(weeks=52) if began else None,
        }
        super().__init__(data, initial=initial)
        if len({each.tournament.division for each in divisions}) == 1:
            del self.fields["swap"]

    def clean_breaks(self) -> list[date]:
        typed = self.cleaned_data["breaks"].replace(",", " ").replace(";", " ").split()
        if len(typed) > limits.BREAKS:
            raise forms.ValidationError(_("Give at most %d dates.") % limits.BREAKS)
        return list(map(_day, typed))


def _day(text: str) -> date:
    # Only this order is taken, since 03/04 is a different day in different countries.
    try:
        return date.fromisoformat(text)
    except ValueError as error:
        raise forms.ValidationError(_("“%s” is not a date such as 2027-12-27.") % text) from error
