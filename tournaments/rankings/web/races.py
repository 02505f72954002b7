"""Builds the race for points, of a league's players or of a tournament's teams."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from analytics.figures import theme
from analytics.figures.lines import Series, lines
from tournaments.models import Penalty, Player, Ranking
from tournaments.rankings.web import season_tags
from tournaments.web.panels import Panel

_MOST_NAMED = 4  # More who share the lead are neither named nor coloured.


def totals_of(ranking: Ranking) -> dict[int, float]:
    """Return everyone's points as a table counts them, by player, the most first.

    That includes those who have points but no rating, as after a bye. Penalties have no date, so
    they are left out of a ranking between dates.
    """
    totals = defaultdict(float, ranking.ratings.order_by().values_list("player", "points"))
    totals.update({pk: points[-1] for pk, points in _of_the_unrated(ranking).items()})
    if not (ranking.since or ranking.until):
        tournaments = (ranking.season or ranking.league).tournaments.filter(
            game=ranking.game, is_for_bots=ranking.is_for_bots, card={}
        )
        penalties = Penalty.objects.filter(tournament__in=tournaments)
        for pk, points in penalties.values_list("player", "points"):
            totals[pk] = round(totals[pk] - float(points), 3)
    return dict(sorted(totals.items(), key=lambda each: (-each[1], each[0])))


def of_players(
    ranking: Ranking, totals: Mapping[int, float], shown: Sequence[int], found: int | None
) -> list[Panel]:
    """Build the race of the players `shown`. It is empty until a refit follows a merge of them."""
    most = max(totals.values())
    first = [pk for pk, total in totals.items() if total == most][: _MOST_NAMED + 1]
    players = Player.objects.in_bulk([*first, *shown])
    if set(first) - players.keys() or not (shown := [pk for pk in shown if pk in players]):
        return []
    season_tags.put_on(players.values(), ranking)
    rounds = ranking.report["rounds"]
    rated = ranking.ratings.filter(player__in=shown).order_by()
    points = _of_the_unrated(ranking) | dict(rated.values_list("player", "profile__race"))
    if ranking.since or ranking.until:
        penalties = _("Penalties have no date, so they are left out.")
    else:
        penalties = _("Penalties count in the last round.")
    notes = [
        _("Only matches of %s count here.") % ranking.label,
        _("Rounds are counted on from one tournament to the next."),
        penalties,
    ]
    if ranking.report["legs"]:
        notes.append(_("These are the players' own points for their legs, and not their teams'."))
    racers = [players[pk] for pk in shown]
    leaders = [str(players[pk]) for pk in first]
    return [panel(rounds, racers, points, totals, leaders, " ".join(notes), found)]


def panel(
    rounds: Sequence[int],
    shown: Sequence[Player],
    points: Mapping[int, Sequence[float]],
    totals: Mapping[int, float],
    leaders: Sequence[str],
    note: str,
    found: int | None = None,
) -> Panel:
    """Draw a line for each of `shown`, through their `points` and ending at their total.

    `totals` has everyone's, on this page or not, and `leaders` names those who have the most.
    """
    most, *rest = sorted(totals.values(), reverse=True)
    lead = round(most - max(rest, default=0), 3)
    are_named, series = len(leaders) <= _MOST_NAMED, []
    for player in shown:
        colour = theme.GOLD if are_named and totals[player.pk] == most else theme.GREY
        who = theme.Subject(str(player), theme.BLUE if player.pk == found else colour)
        earlier = points.get(player.pk, [0] * len(rounds))[:-1]
        series.append(Series(who, rounds, [*earlier, totals[player.pk]]))
    if lead:
        answer = _("%(name)s leads on points, by %(lead)g.")
    elif are_named:
        answer = _("%(name)s share the lead, on %(points)g.")
    else:
        answer = _("The lead is shared, on %(points)g.")
    return Panel(
        "race",
        _("Who has led the race, round by round?"),
        answer % {"name": get_text_list(list(leaders), _("and")), "lead": lead, "points": most},
        lines(series, _("Round"), _("League points"), 0),
        note,
        [_("Round"), *shown],
        list(zip(rounds, *(line.y for line in series), strict=True))[1:],
    )


def _of_the_unrated(ranking: Ranking) -> dict[int, list[float]]:
    return {int(pk): points for pk, points in ranking.report.get("unrated_races", {}).items()}
