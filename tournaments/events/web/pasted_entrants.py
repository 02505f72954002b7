"""Reading a typed or pasted list of entrants."""

import re
from dataclasses import replace

from django import forms
from django.utils.translation import gettext as _

from tournaments.leagues.roster import PlayerRef, TeamRef

_LIST_MARK = re.compile(r"^(?:\d{1,4}[.)]\s+|\d{1,4}\t(?=.*\w)|[-•*]\s+)")
_CELLS = re.compile(r"[;\t]")
_TEAM_LINE = re.compile(r"(?P<name>[^;\t:]+):(?P<players>\s*|.*[;\t,].*)")
_YEAR = re.compile(r"[0-9]{4}")
_SEXES = dict.fromkeys(("f", "female", "woman", "femenino", "mujer"), "f")
_SEXES |= dict.fromkeys(("m", "male", "man", "masculino", "hombre"), "m")


def pasted_entrants(text: str, *, with_teams: bool = False) -> list[list[PlayerRef]]:
    """Read one entrant a line, or raise `ValidationError`.

    A line is `Name`, `Name; club; number; f; 1990` (or with tabs), or `One + Other`. A team is
    `Lara: A; B; C; D`, or `Lara:` above its players' own lines, which are indented.
    """
    entrants: list[list[PlayerRef]] = []
    heading: TeamRef | None = None
    for typed in text.splitlines():
        if not (line := _LIST_MARK.sub("", typed.strip())):
            continue
        if with_teams and (team := _team(line)):
            entrants.append([team])
            heading = None if team.players else team
        elif heading and typed[0].isspace():
            heading = replace(heading, players=(*heading.players, _player(line)))
            entrants[-1] = [heading]
        else:
            entrants.append([_player(part) for part in re.split(r" [+/] ", line)])
            heading = None
    for first, *_partner in entrants:
        if isinstance(first, TeamRef) and not first.players:
            message = _("“%s:” names a team. Put its players after it, or indented below it.")
            raise forms.ValidationError(message % first.name)
    return entrants


def _team(line: str) -> TeamRef | None:
    if not (found := _TEAM_LINE.fullmatch(line)):
        return None
    listed = found["players"].strip()
    names = _CELLS.split(listed) if _CELLS.search(listed) else listed.split(",")
    return TeamRef(found["name"], players=tuple(PlayerRef(n.strip()) for n in names if n.strip()))


def _player(text: str) -> PlayerRef:
    name, club, number, sex, born, *_rest = [*_CELLS.split(text), "", "", "", ""]
    sex, born = sex.strip(), born.strip()
    is_meant = sex.lower() in _SEXES or len(sex) == 1 or any(map(_YEAR.fullmatch, (sex, born)))
    if not is_meant:  # A spreadsheet may have further columns, such as telephone numbers.
        return PlayerRef(name, club, number)
    if (sex and sex.lower() not in _SEXES) or (born and not _YEAR.fullmatch(born)):
        message = _(
            "“%s”: after the club and the number come the sex, f for female or m for male, "
            "and then the year of birth, such as 1990."
        )
        raise forms.ValidationError(message % text.replace("\t", "; "))
    year = int(born) if born else None
    return PlayerRef(name, club, number, sex=_SEXES.get(sex.lower(), ""), born=year)
