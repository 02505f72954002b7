"""A pasted list of teams in a form: its columns' menus, and what is understood by them."""

import hashlib
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext_lazy as _

from analytics.files.listed_teams import Reading, read_teams
from analytics.files.model import ResultsFileError
from analytics.files.team_lists import Role, TeamList, open_list
from tournaments.errors import Invalid
from tournaments.leagues.roster import PlayerRef, TeamRef
from tournaments.teams import new_divisions
from tournaments.teams.new_divisions import NewDivision

_MOST_LETTERS = 500_000
_MENU = {
    Role.IGNORE: _("Not used"),
    Role.TEAM: _("Team"),
    Role.VENUE: _("Venue"),
    Role.DIVISION: _("Division"),
    Role.PLAYERS: _("Players, with commas between them"),
    Role.PLAYER: _("One player"),
    Role.SURNAME: _("A player's surname"),
}


class Column(NamedTuple):
    menu: forms.BoundField
    cells: list[str]


class TeamListField(forms.CharField):
    def __init__(self) -> None:
        super().__init__(
            label=_("Teams"),
            help_text=_(
                "One on each line, with its venue and players if you like: "
                "“Red Lion A; Red Lion; Ana, Ben, Cleo”. "
                "Columns pasted from a spreadsheet work too."
            ),
            widget=forms.Textarea({"rows": 8}),
            max_length=_MOST_LETTERS,
            strip=False,
        )

    def clean(self, value: Any) -> TeamList:
        try:
            return open_list(super().clean(value))
        except ResultsFileError as error:
            raise forms.ValidationError(error.cause) from error


def understood(listed: TeamList, roles: list[str]) -> tuple[Reading, list[NewDivision]]:
    """Read the list, or raise `ValidationError`."""
    try:
        reading = read_teams(listed, roles)
        divisions = [
            NewDivision(
                [
                    TeamRef(
                        team.name, venue=team.venue, players=tuple(map(PlayerRef, team.players))
                    )
                    for team in division.teams.values()
                ],
                division.name,
            )
            for division in reading.divisions
        ]
        new_divisions.check(divisions)
    except (ResultsFileError, Invalid) as error:
        raise forms.ValidationError(str(error)) from error
    if not divisions:
        raise forms.ValidationError(_("The list has no teams."))
    return reading, divisions


class ColumnsForm(forms.Form):
    """Has a menu for each column, as `imports/grid.html` shows them.

    The user's choices hold for as long as the list has the same columns.
    """

    columns_of = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, data: Any, listed: TeamList) -> None:
        self.grid = grid = listed.grid
        layout = fingerprint(grid.headings, grid.roles)
        self.roles = {f"column_{at}": role for at, role in enumerate(grid.roles)}
        if data.get("columns_of") == layout and "automatic" not in data:
            self.roles |= {key: data[key] for key in self.roles if data.get(key) in _MENU}
        super().__init__(initial=self.roles | {"columns_of": layout})
        menu = [(role.value, label) for role, label in _MENU.items()]
        for key, heading in zip(self.roles, grid.headings, strict=True):
            self.fields[key] = forms.ChoiceField(label=heading, choices=menu, required=False)

    @property
    def columns(self) -> list[Column]:
        rows = self.grid.rows
        return [Column(self[key], [row[at] for row in rows]) for at, key in enumerate(self.roles)]

    @property
    def has_named_columns(self) -> bool:
        return list(self.roles.values()) != self.grid.roles


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]
