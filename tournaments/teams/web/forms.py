"""The forms that set up a league of teams, change its settings and make its next season."""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from math import gcd
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from analytics.cards import Card
from analytics.files.listed_teams import Reading
from analytics.names import name_key
from tournaments import games, labels, limits, questions
from tournaments.errors import Invalid
from tournaments.events.break_days import confirm_match_nights
from tournaments.events.planning import Plan
from tournaments.events.web.settings_forms import SettingsForm
from tournaments.formats import FORMATS
from tournaments.formats.single_elimination import SINGLE_ELIMINATION
from tournaments.leagues.roster import TeamRef
from tournaments.models import League, Season, Tournament
from tournaments.teams import new_divisions
from tournaments.teams.new_divisions import NewDivision
from tournaments.teams.presets import PRESETS
from tournaments.teams.promotion import Division
from tournaments.teams.web import shared_fields
from tournaments.teams.web.pasted_lists import ColumnsForm, TeamListField, fingerprint, understood
from tournaments.teams.web.shared_fields import calendar_fields, calendar_from
from tournaments.web.date_fields import BreaksField, DayField
from tournaments.web.player_fields import AboutPlayers

_OWN = "own"


class DivisionsForm(forms.Form):
    season = forms.CharField(
        label=_("Season"),
        max_length=limits.NAME_LENGTH,
        widget=forms.TextInput({"list": "seasons"}),
    )
    teams = TeamListField()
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
        self.league = league
        self.menus: ColumnsForm | None = None
        self.reading: Reading | None = None
        self.divisions: list[NewDivision] = []

    def own_card(self) -> list[forms.BoundField]:
        return [self[name] for name in (*shared_fields.card_fields(), "win", "draw")]

    def clean_teams(self) -> None:
        listed = self.cleaned_data["teams"]
        self.menus = ColumnsForm(self.data, listed)
        self.reading, self.divisions = understood(listed, list(self.menus.roles.values()))

    @property
    def shown(self) -> str:
        """Identify the list as it is understood, which the user must have seen."""
        return fingerprint(self.divisions)

    @property
    def is_agreed(self) -> bool:
        return "create" in self.data and self.data.get("shown") == self.shown

    def named_divisions(self) -> list[tuple[str, Sequence[TeamRef]]]:
        key = name_key(self.data.get("season", ""))
        season = next((s for s in self.league.seasons.all() if name_key(s.name) == key), None)
        tiers = enumerate(self.divisions, new_divisions.next_tier(season))
        return [(new_divisions.name_of(each, tier), each.teams) for tier, each in tiers]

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
    entrants = TeamListField()

    def clean_entrants(self) -> None:
        listed = self.cleaned_data["entrants"]
        reading, divisions = understood(listed, listed.grid.roles)
        self._teams = [team for division in divisions for team in division.teams]
        self._is_plain = len(self._teams) == sum(bool(row.filled) for row in listed.rows)
        self._is_plain &= not reading.notes and all(listed.grid.roles)

    def confirmed_teams(self) -> list[TeamRef]:
        """Show how the list was understood, unless each line is a team and nothing is left out."""
        if not self._is_plain:
            lines = (
                "; ".join([team.name, team.venue or "–", ", ".join(p.name for p in team.players)])
                for team in self._teams
            )
            shown = " ".join(f"“{line.rstrip('; ')}”" for line in lines)
            text = _("The list is read as these teams, venues and players: %s") % shown
            questions.double_check(text, str(_("Add")))
        return self._teams


class TeamSettingsForm(SettingsForm):
    """Adds the division, the card and the dates. An imported tournament has no card yet."""

    def __init__(self, data: Any, tournament: Tournament) -> None:
        super().__init__(data, tournament)
        self.card = card = tournament.card_spec
        calendar = calendar_fields()
        self.fields["division"] = forms.IntegerField(
            label=_("Division"),
            help_text=_("Its tier in the season: 1 is the top. Leave it empty for a cup."),
            min_value=1,
            max_value=99,
            required=False,
        )
        self.fields |= shared_fields.card_fields()
        self.initial = {**self.initial, **(shared_fields.as_typed(card) if card else {})}
        self.initial |= {name: getattr(tournament, name) for name in ("division", *calendar)}
        if card:
            self.fields["season"].help_text = ""
            for name in ("bye_score", "forfeit_score"):
                self.fields[name].widget = forms.HiddenInput()
        if "game" in self.fields:
            self.fields["best_of"].widget = forms.HiddenInput()
        # A form that was opened before the start keeps its fields, so that a change is refused.
        if "starts" in data if data else self.is_open:
            self.fields |= calendar
            return
        self.fields["time"] = calendar["time"]
        if tournament.starts and tournament.status == Tournament.Status.RUNNING:
            self.fields["breaks"] = calendar["breaks"]
        if card:
            self.fields["legs"].disabled = self.fields["card_score"].disabled = True

    def first_card(self) -> list[forms.BoundField]:
        """List the card's fields if there is no card yet, since most imports need none."""
        return [] if self.card else [self[name] for name in (*shared_fields.card_fields(), "time")]

    def own_fields(self) -> list[forms.BoundField]:
        apart = {field.name for field in self.first_card()}
        return [field for field in super().own_fields() if field.name not in apart]

    def scoring_rows(self) -> list[list[forms.BoundField]]:
        """Leave out the scores of a bye and a forfeit, if the card's walkover gives them."""
        return super().scoring_rows()[: -1 if self.card else None]

    def changes(self) -> dict[str, Any]:
        data = self.cleaned_data
        changes = super().changes()
        if data["legs"] or self.card:
            changes["card"] = shared_fields.card_from(data)
        if "starts" not in self.fields:
            if "breaks" in self.changed_data and "breaks" in self.data:
                changes["breaks"] = data["breaks"]
                added = set(data["breaks"]) - set(map(date.fromisoformat, self.initial["breaks"]))
                confirm_match_nights(self.initial["starts"], self.initial["every_days"], added)
        elif {"starts", "every_days", "breaks"}.intersection(self.changed_data):
            changes |= calendar_from(data) | {"starts": data["starts"] or "none"}
        for name in ("division", "time"):
            if name in self.changed_data and name in self.data:
                changes[name] = data[name] or "none"
        return changes


class CupForm(forms.Form):
    name = forms.CharField(label=_("Name"), initial=_("Cup"), max_length=limits.NAME_LENGTH)

    def __init__(self, data: Any, season: Season) -> None:
        top = season.tournaments.exclude(division=None).order_by("division").first()
        super().__init__(data, initial={"breaks": top.breaks if top else []})
        self.fields |= calendar_fields(days_apart=28)

    def plan(self) -> Plan:
        data, options = self.cleaned_data, {"draw": "random"}
        format = SINGLE_ELIMINATION.name
        # The season's breaks need hold no cup night, so nothing is asked about them.
        dates = {name: data[name] for name in calendar_fields()}
        return Plan(data["name"], format, game="", options=options, **dates)


class NextSeasonForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=limits.NAME_LENGTH)
    swap = forms.IntegerField(
        label=_("Teams that go up, and down"), min_value=0, max_value=limits.ENTRANTS
    )
    starts = DayField(label=_("Date of the first round"), required=False)
    breaks = BreaksField()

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
        self._every_days = gcd(*(each.tournament.every_days for each in divisions))
        if len({each.tournament.division for each in divisions}) == 1:
            del self.fields["swap"]

    def confirm_breaks(self) -> None:
        data = self.cleaned_data
        confirm_match_nights(data["starts"], self._every_days, data["breaks"])
