"""Builds the panels on how a tournament may end, and on how a match went."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from analytics import odds, outcomes
from analytics.figures import bars, grids
from analytics.figures.lines import Series, lines
from analytics.files import write_csv
from analytics.ratings.summary import chance_of
from tournaments import labels
from tournaments.leagues import past_names
from tournaments.models import Entrant, Forecast, Match, Player, Tournament
from tournaments.web.panels import Names, Panel, PanelCell, together


def chances(tournament: Tournament, forecast: Forecast, shown: Sequence[Any]) -> list[Panel]:
    """Build the panels of chances. `shown` is one page of the forecast's rows."""
    wanted = tournament.entrants.filter(pk__in=[pk for pk, _row in (*forecast.chances[:1], *shown)])
    found = {each.pk: each for each in past_names.in_entrants(wanted, tournament)}
    names = {pk: together(_players(entrant)) for pk, entrant in found.items()}
    rows = [(pk, row) for pk, row in shown if pk in names]
    if not rows or (best := forecast.chances[0][0]) not in names:
        return []
    places = [str(first) if first == last else f"{first}–{last}" for first, last in forecast.places]

    def cells(pk: int, row: list[float]) -> list[PanelCell]:
        name = Names(_players(found[pk])) if found[pk].partner else found[pk].player
        return [name, *(round(100 * chance, 1) for chance in row)]

    def export(columns: list[str]) -> str:
        entrants = past_names.in_entrants(tournament.entrants.all(), tournament)
        everyone = {entrant.pk: Names(_players(entrant)).name for entrant in entrants}
        whole = (
            [everyone[pk], *(round(100 * chance, 2) for chance in row[: len(columns) - 1])]
            for pk, row in forecast.chances
            if pk in everyone
        )
        return write_csv(columns, whole)

    has_bracket = tournament.ends_in_bracket
    of_winning = [_("Name"), _("Chance (%)")]
    of_places = [_("Name"), *(_("Place %s (%%)") % label for label in places)]
    winning = [(names[pk], 100 * row[0], grids.percent(row[0])) for pk, row in rows]
    uncertainty = _("The doubt in the ratings is included.")
    playouts = number_format(forecast.playouts, force_grouping=True)
    return [
        Panel(
            "winner",
            _("Who will win?"),
            _favourite(forecast, names[best].name),
            bars.amounts(winning, _("Chance of winning (%)")),
            " ".join(
                [*_sources(forecast), *_home(forecast), _method(tournament) % playouts, uncertainty]
            ),
            of_winning,
            [cells(pk, row[:1]) for pk, row in rows],
            export=lambda: export(of_winning),
        ),
        Panel(
            "places",
            _("Where will everyone finish?"),
            _("Each row gives one entrant's chance of finishing in each place."),
            grids.places([names[pk].name for pk, _row in rows], places, [r for _pk, r in rows], _),
            _("In a bracket, those who go out together share a place.") if has_bracket else "",
            of_places,
            [cells(pk, row) for pk, row in rows],
            export=lambda: export(of_places),
            is_wide=len(places) > 5,
        ),
    ]


def _players(entrant: Entrant) -> list[Player]:
    return [player for player in (entrant.player, entrant.partner) if player]


def _favourite(forecast: Forecast, name: str) -> str:
    """Name the entrant with the best chance, unless another is about as likely to win."""
    best, *others = (row[0] for _entrant, row in forecast.chances)
    if odds.is_clear_lead(best, max(others, default=0), forecast.playouts):
        message = _("%(name)s has the best chance: %(chance)s.")
    else:
        message = _("There is no clear favourite. The best chances are about %(chance)s.")
    return message % {"name": name, "chance": grids.percent(best)}


def _sources(forecast: Forecast) -> list[str]:
    """Say which results the ratings came from."""
    basis = forecast.basis
    if "fixtures" in basis:
        message = [
            _("The teams are rated by their fixtures in this league: %d.") % basis["fixtures"]
        ]
        if basis["unrated"]:
            message.append(
                _("Teams with no rating, which count as average: %d.") % basis["unrated"]
            )
        return message
    if not basis["matches"]:
        return [_("No entrant has a rating yet, so all count as equally strong.")]
    if basis["is_from_ladder"]:
        source = _("The ratings come from the matches on the site's bot ladder: %s.")
    else:
        source = _("The ratings come from this league's matches: %s.")
    counts = (f"{labels.games()[game]} ({count})" for game, count in basis["matches"].items())
    message = [source % ", ".join(counts)]
    if forecast.tournament.is_team_event:
        message.append(_("Each team counts as the average of its squad."))
    if basis["unrated"]:
        message.append(_("Players with no rating, who count as average: %d.") % basis["unrated"])
    return message


def _home(forecast: Forecast) -> list[str]:
    """Say what playing at home is worth, if the fixtures show that it is worth anything."""
    if not (points := forecast.basis.get("home")):
        return []
    message = _(
        "Playing at home is included: between equal teams, the home team wins %s of the legs."
    )
    return [message % grids.percent(chance_of(points))]


def _method(tournament: Tournament) -> str:
    if tournament.goes_by_round:
        return _(
            "The rest was played out %s times. Rounds not yet paired are approximated, by seating "
            "neighbours in the table or by lot, with no care for who has met."
        )
    if tournament.has_groups:
        return _(
            "The rest was played out %s times. Until the knockout is drawn, each place in a group "
            "leads to the slot that it would have now."
        )
    if tournament.is_team_event:
        return _("The rest was played out %s times, leg by leg.")
    return _("The rest was played out %s times, match by match.")


def hand_by_hand(match: Match) -> Panel | None:
    """Build the panel of running scores. In a best-of, totals carry over from game to game."""
    if not match.result or not match.result.hands:
        return None
    start = [0] * len(match.sides)
    totals = list(accumulate(match.result.hands, lambda *two: outcomes.totals(two), initial=start))
    seated = [[seat.player for seat in seats] for seats in match.sides]
    sides = map(together, seated)
    leaders = [side for side in map(match.wins.leader, totals) if side is not None]
    changes = sum(1 for one, other in pairwise(leaders) if one != other)
    series = [
        Series(side, range(len(totals)), [r[i] for r in totals]) for i, side in enumerate(sides)
    ]
    target = 0 if match.result.games else match.rules.get("target", 0)
    return Panel(
        "score",
        _("How did the score go, hand by hand?"),
        _("Changes of lead: %d.") % changes if changes else _("The lead never changed hands."),
        lines(series, _("Hand"), _("Points"), target),
        _("The dotted line is the target.") if target else "",
        [_("Hand"), *map(Names, seated)],
        [[hand, *row] for hand, row in enumerate(totals)][1:],
    )
