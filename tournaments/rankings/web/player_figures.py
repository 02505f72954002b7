"""Words a player's figures for the page, and lists the numbers behind them."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from analytics.summaries.careers import Recent
from tournaments.models import Match, Rating
from tournaments.rankings import comparisons
from tournaments.web.panels import Names, Panel, PanelCell, number


class Stat(NamedTuple):
    """One figure, beside the league's. `average` is empty until a refit has compared it."""

    key: str
    label: str
    value: str
    average: str
    percentile: int | None


def stats(rating: Rating) -> list[Stat]:
    kinds: dict[str, tuple[str, Callable[[float], str]]] = {
        "rating": (_("Rating"), number),
        "wins": (_("Matches won"), _percent),
        "scored": (_("Points scored a hand"), _tenths),
        "conceded": (_("Points conceded a hand"), _tenths),
        "hands-won": (_("Hands won"), _percent),
        "went-out": (_("Hands won by going out"), _percent),
        "blocks-won": (_("Blocked hands won"), _percent),
    }
    compared, found = comparisons.stored(rating), []
    for key, value in comparisons.figures_of(rating).items():
        (label, written), beside = kinds[key], compared.get(key)
        average, percentile = (written(beside.average), beside.percentile) if beside else ("", None)
        found.append(Stat(key, label, written(value), average, percentile))
    return found


def change(rating: Rating) -> dict[str, str]:
    """Return the change in strength and the ends of its interval, if it could be measured."""
    figures = {"by": rating.change, "low": rating.change_low, "high": rating.change_high}
    return {key: _signed(value) for key, value in figures.items() if value is not None}


def downloads(shown: Sequence[Rating], league_ids: Collection[int]) -> dict[str, Panel]:
    """Return the tables behind the form and the figures, by their key in `?csv=`.

    The form lists single matches, so it has only those that were played in these leagues.
    """
    endings = {
        "won-out": _("Won, going out"),
        "won-blocked": _("Won, blocked"),
        "tied": _("Tied"),
        "lost-blocked": _("Lost, blocked"),
        "lost-out": _("Lost, others went out"),
    }
    form: list[list[PanelCell]] = []
    points: list[list[PanelCell]] = []
    ended: list[list[PanelCell]] = []
    for rating in shown:
        name, hands = Names([rating.player]), rating.profile["hands"]
        for match in _recent(rating, league_ids):
            form.append([name, match.day or "–", match.won, round(match.expected, 2)])
        if hands:
            means = (round(hands[key] / hands["hands"], 1) for key in ("for", "against"))
            points.append([name, round(hands["hands"]), *means])
        if any(counts := [hands.get(key, 0) for key in endings]):
            ended.append([name, *counts])
    tables = [
        ("form", _("Recent form"), [_("Match"), _("Won"), _("Expected")], form),
        ("points", _("Points a hand"), [_("Hands"), _("Scored"), _("Conceded")], points),
        ("endings", _("How hands end"), list(endings.values()), ended),
    ]
    return {
        key: Panel(key, title, "", columns=[_("Name"), *columns], rows=rows)
        for key, title, columns, rows in tables
        if rows
    }


def _recent(rating: Rating, league_ids: Collection[int]) -> list[Recent]:
    recent = list(map(Recent._make, reversed(rating.profile["recent"])))
    matches = Match.objects.filter(pk__in=[each.match for each in recent])
    league_of = dict(matches.values_list("pk", "tournament__league"))
    return [each for each in recent if league_of.get(each.match) in league_ids]


def _percent(share: float) -> str:
    return f"{share:.0%}"


def _tenths(value: float) -> str:
    return number(value, 1)


def _signed(value: float) -> str:
    return f"+{number(value)}" if round(value) > 0 else number(value)
