"""The fields for teams, a card and the rounds' dates, which several forms share."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from analytics.cards import Card, Leg, LosingBonus
from tournaments.errors import Invalid
from tournaments.events.break_days import confirm_match_nights
from tournaments.leagues.roster import PlayerRef
from tournaments.web.date_fields import BreaksField, DayField, TimeOfDayField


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


def calendar_fields(days_apart: int = 7) -> dict[str, forms.Field]:
    return {
        "starts": DayField(label=_("The first round's date"), required=False),
        "time": TimeOfDayField(label=_("When fixtures start"), required=False),
        "every_days": forms.IntegerField(
            label=_("Days between rounds"), initial=days_apart, min_value=1, max_value=366
        ),
        "breaks": BreaksField(),
    }


def calendar_from(data: dict[str, Any]) -> dict[str, Any]:
    """Return the dates, once the user has been asked about any break that moves nothing."""
    confirm_match_nights(data["starts"], data["every_days"], data["breaks"])
    return {name: data[name] for name in ("starts", "time", "every_days", "breaks")}


def pasted_names(text: str) -> list[PlayerRef]:
    return [PlayerRef(name.strip()) for name in re.split(r"[,;\t\n]", text) if name.strip()]
