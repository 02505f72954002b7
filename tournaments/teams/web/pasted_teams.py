"""Reading teams, venues and squads as they are typed, or pasted from a spreadsheet."""

import re
from dataclasses import replace

from django import forms
from django.utils.translation import gettext as _

from analytics.names import name_key
from tournaments import limits
from tournaments.leagues.roster import PlayerRef, TeamRef

_DIVISION = re.compile(r"(?:divisi[oó]n \w+|\w+ divisi[oó]n):?", re.IGNORECASE)
_HEADINGS = {"team", "teams", "team name", "equipo", "equipos"}


def divisions(text: str) -> list[list[TeamRef]]:
    """Read a team a line: `Name; venue; one player, another`. An empty line ends a division.

    Tabs do for semicolons. A line that repeats a team, or leaves it out, adds to its squad.
    """
    found: list[dict[str, TeamRef]] = [{}]
    key = ""
    for number, line in enumerate(text.splitlines(), 1):
        name, venue, *squad = [cell.strip() for cell in (*re.split(r"[;\t]", line), "")]
        if not (venue or any(squad)) and (not name or _DIVISION.fullmatch(name)):
            found.append({})
        elif name.lower() not in _HEADINGS:
            key, teams = name_key(name) or key, found[-1]
            if not name and key not in teams:
                raise forms.ValidationError(_("Line %d does not begin with a team.") % number)
            team = teams.get(key, TeamRef(name))
            players = (*team.players, *names(",".join(squad)))
            teams[key] = replace(team, venue=team.venue or venue, players=players)
    if sum(map(len, found)) > limits.ENTRANTS:
        raise forms.ValidationError(_("A tournament takes at most %d entrants.") % limits.ENTRANTS)
    return [list(teams.values()) for teams in found if teams]


def names(text: str) -> list[PlayerRef]:
    return [PlayerRef(name.strip()) for name in re.split(r"[,;\t\n]", text) if name.strip()]
