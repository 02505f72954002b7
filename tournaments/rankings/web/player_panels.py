"""Builds the panels for one player or bot, or for two side by side."""

from collections.abc import Sequence
from typing import Literal

from django.utils.translation import gettext as _

from analytics.figures.grids import won_and_lost
from analytics.figures.lines import Series, lines
from analytics.figures.ratings import surpluses
from analytics.ratings.summary import AVERAGE
from analytics.summaries.careers import WinRecord
from tournaments.models import Player, Ranking, Rating
from tournaments.rankings.web import league_panels, season_tags
from tournaments.web.panels import Names, Panel, who

_MOST_MET = 12


def panels(ranking: Ranking, shown: Sequence[Rating], *, has_hidden_matches: bool) -> list[Panel]:
    """Build the panels. Skip partners if there were none."""
    has_partners = any(each.profile["partners"] for each in shown)
    return [
        Panel("history", _("How has the rating moved?"), league_panels.why_hidden())
        if has_hidden_matches
        else _history(ranking, shown),
        *(_met(ranking, each, "partners") for each in shown if has_partners),
        *(_met(ranking, each, "opponents") for each in shown),
    ]


def verdict(one: Rating, other: Rating) -> str:
    """Say which player is stronger, whether that is certain, and how their matches went."""
    ahead, behind = sorted((one, other), key=lambda each: -each.rating)
    gap = ahead.rating - behind.rating
    if gap > (one.spread**2 + other.spread**2) ** 0.5:
        message = _("%(name)s is %(gap).0f rating points ahead, which is more than luck explains.")
    else:
        message = _("%(name)s is %(gap).0f rating points ahead, which could be luck.")
    if record := ahead.profile["opponents"].get(str(behind.player_id)):
        score = won_and_lost(WinRecord._make(record))
        met = _("Against %(other)s: %(score)s.") % {"other": behind.player, "score": score}
    else:
        met = _("They have not played against each other.")
    return f"{message % {'name': ahead.player, 'gap': gap}} {met}"


def _history(ranking: Ranking, shown: Sequence[Rating]) -> Panel:
    axis, note = league_panels.time_axis(ranking)
    series = []
    for each in shown:
        when, rating, low, high = zip(*each.profile["history"], strict=True)
        series.append(Series(who(each.player), when, rating, (low, high)))
    # The first rating is left unsaid: the step from it is mostly the estimate settling.
    message = _("%(name)s stands at %(last)d.")
    return Panel(
        "history",
        _("How has the rating moved?"),
        " ".join(message % {"name": s.who.name, "last": s.y[-1]} for s in series),
        lines(series, axis, _("Rating, with its 95% interval"), AVERAGE),
        note,
        [_("Name"), axis, _("Rating"), _("Low"), _("High")],
        [[Names([each.player]), *point] for each in shown for point in each.profile["history"]],
    )


def _met(ranking: Ranking, rating: Rating, kind: Literal["partners", "opponents"]) -> Panel:
    key, name = f"{kind}-{rating.player_id}", {"name": rating.player}
    if kind == "partners":
        question = _("With whom does %(name)s do best?") % name
    else:
        question = _("Against whom does %(name)s do best?") % name
    records = {int(pk): WinRecord._make(record) for pk, record in rating.profile[kind].items()}
    most = sorted(records, key=lambda pk: -records[pk].played)[:_MOST_MET]
    players = Player.objects.in_bulk(most)
    season_tags.put_on(players.values(), ranking)
    met = [(player, records[pk]) for pk, player in players.items()]
    if not met:
        advice = _("Enter a match played in pairs, and the partner shows here.")
        return Panel(key, question, _("There is nobody to compare yet."), advice=advice)
    met.sort(key=lambda each: -each[1].surplus)
    best, record = next((each for each in met if each[1].won), met[0])
    if not record.won:
        answer = _("Nobody yet: there is no win to go by.")
    elif record.surplus > record.luck:
        answer = _("%(name)s, at %(score)s: well beyond what the ratings expect.")
    else:
        answer = _("%(name)s, at %(score)s: within luck of what the ratings expect.")
    return Panel(
        key,
        question,
        answer % {"name": best, "score": won_and_lost(record)},
        surpluses([(who(player), record) for player, record in met], _),
        _("These are the %d met most often.") % len(met) if len(met) < len(records) else "",
        [_("Name"), *league_panels.record_columns()],
        [[player, *league_panels.record_cells(record)] for player, record in met],
    )
