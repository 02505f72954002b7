"""The fields for teams, a card and the rounds' dates, which several forms share."""

import re
from dataclasses import replace
from datetime import date
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from analytics.cards import Card, Leg, LosingBonus
from analytics.names import name_key
from tournaments import limits
from tournaments.errors import Invalid
from tournaments.leagues.roster import PlayerRef, TeamRef

_FORMATS = ["%Y-%m-%d", "%d/%m/%Y", "%d/%m/%y", "%d.%m.%Y"]
_DIVISION = re.compile(r"(?:divisi[oó]n \w+|\w+ divisi[oó]n):?", re.IGNORECASE)
_HEADINGS = {"team", "teams", "team name", "equipo", "equipos"}


def card_fields() -> dict[str, forms.Field]:
    return {
        "legs": forms.CharField(
            label=_("Legs"),
            help_text=_(
                "Players a side in each leg, such as: 1, 1, 2. "
                "For a leg of another game, add its name: 2 block."
            ),
            max_length=2000,
            required=False,
        ),
        "card_score": forms.ChoiceField(
            label=_("A fixture's score"),
            choices=[("legs", _("Legs won")), ("points", _("The legs' points, added up"))],
            required=False,
        ),
        "leg_points": forms.FloatField(label=_("Points for each leg won"), required=False),
        "bonus_points": forms.FloatField(label=_("Points for a close loss"), required=False),
        "bonus_within": forms.IntegerField(
            label=_("A loss is close by this much or less"), min_value=0, required=False
        ),
        "walkover": forms.RegexField(
            r"^\d{1,7}\D{1,3}\d{1,7}$",
            label=_("A walkover's score"),
            help_text=_("Such as 5–4. If it is empty, every leg to none."),
            strip=True,
            required=False,
        ),
    }


def as_typed(card: Card) -> dict[str, Any]:
    bonus = card.losing_bonus
    return {
        "legs": ", ".join(f"{leg.players} {leg.game}".strip() for leg in card.legs),
        "card_score": card.score,
        "leg_points": f"{card.leg_points:g}",
        "bonus_points": bonus and f"{bonus.points:g}",
        "bonus_within": bonus and bonus.within,
        "walkover": "–".join(map(str, card.walkover or ())),
    }


def card_from(data: dict[str, Any]) -> Card:
    legs = [
        Leg(int(size), game.lower())
        for size, game in re.findall(r"(\d{1,3})[ ]*((?:[^\W\d]|-)*)", data["legs"])
    ]
    within = 1 if data["bonus_within"] is None else data["bonus_within"]
    walkover = [int(score) for score in re.findall(r"\d+", data["walkover"])]
    try:
        return Card(
            tuple(legs),
            data["card_score"] or "legs",
            data["leg_points"] or 0,
            LosingBonus(within, data["bonus_points"]) if data["bonus_points"] else None,
            (walkover[0], walkover[1]) if walkover else None,
        )
    except ValueError as error:
        raise Invalid(str(error)) from error


class DatesField(forms.CharField):
    def clean(self, value: Any) -> list[date]:
        dates = []
        for text in re.findall(r"[^\s,;]+", super().clean(value)):
            try:
                dates.append(forms.DateField(input_formats=_FORMATS).clean(text))
            except forms.ValidationError as error:
                message = _("“%s” is not a date. Write one as 2027-12-24 or 24/12/2027.")
                raise forms.ValidationError(message % text) from error
        return dates


def calendar_fields(days_apart: int = 7) -> dict[str, forms.Field]:
    return {
        "starts": forms.DateField(
            label=_("The first round's date"),
            widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
            required=False,
        ),
        "every_days": forms.IntegerField(
            label=_("Days between rounds"), initial=days_apart, min_value=1, max_value=366
        ),
        "breaks": DatesField(
            label=_("Dates with no play"),
            help_text=_("Such as 24/12/2027, 31/12/2027. Each later round moves back."),
            max_length=4000,
            required=False,
        ),
    }


def calendar_from(data: dict[str, Any]) -> dict[str, Any]:
    return {name: data[name] for name in ("starts", "every_days", "breaks")}


def pasted_divisions(text: str) -> list[list[TeamRef]]:
    """Read a team a line: `Name; venue; one player, another`. An empty line ends a division.

    A tab counts as a semicolon. A line that repeats or omits the team's name adds to its squad.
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
            players = (*team.players, *pasted_names(",".join(squad)))
            teams[key] = replace(team, venue=team.venue or venue, players=players)
    if sum(map(len, found)) > limits.ENTRANTS:
        raise forms.ValidationError(_("A tournament takes at most %d entrants.") % limits.ENTRANTS)
    return [list(teams.values()) for teams in found if teams]


def pasted_names(text: str) -> list[PlayerRef]:
    return [PlayerRef(name.strip()) for name in re.split(r"[,;\t\n]", text) if name.strip()]
