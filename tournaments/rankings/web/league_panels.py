"""Builds the panels that compare a league's players. Each is given the page of ratings to show."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from analytics.figures import grids
from analytics.figures.lines import Series, lines
from analytics.figures.ratings import Interval, intervals, surpluses
from analytics.files import write_csv
from analytics.ratings.summary import AVERAGE
from analytics.summaries.careers import WinRecord
from tournaments.models import Player, Ranking, Rating
from tournaments.web.panels import Names, Panel, PanelCell, together, who

CSV_COLUMNS = ("rank", "name", "rating", "low", "high", "played")


def standing(ranking: Ranking, shown: Sequence[Rating]) -> Panel:
    ratings = ranking.ratings.select_related("player").defer("profile")
    leader = ratings.filter(rank=1).first() or ratings[0]
    contenders = ratings.filter(best_rank=1).count()
    if contenders > 1:
        answer = _("%(name)s leads, but any of %(count)d players could really be the strongest.")
    elif leader.worst_rank == 1:
        answer = _("%(name)s is the strongest, by more than luck explains.")
    else:
        answer = _("%(name)s leads, but luck could explain that.")
    columns = ["#", _("Name"), _("Rating"), _("Interval"), _("Possible ranks"), _("Played")]
    if ranking.report["groups"] > 1:
        columns.append(_("Group"))
    rows: list[list[Any]] = [
        [
            *(each.rank or "–", each.player, round(each.rating), f"{each.low:.0f}–{each.high:.0f}"),
            *(each.ranks, each.played, each.group + 1),
        ][: len(columns)]
        for each in shown
    ]
    return Panel(
        "ranking",
        _("Who is strongest, and how sure is that?"),
        answer % {"name": leader.player, "count": contenders},
        intervals([Interval(who(r.player), r.rating, r.low, r.high) for r in shown], _),
        _(
            "The dot is the best estimate, and the true strength lies in the band for 19 players "
            "in 20. The average is 1500. A side that is 100 ahead wins about two matches in three."
        ),
        columns,
        rows,
        export=lambda: write_csv(CSV_COLUMNS, (each.as_dict().values() for each in ratings)),
    )


def over_time(ranking: Ranking, shown: Sequence[Rating]) -> Panel:
    histories = [each.profile["history"] for each in shown]
    rise, riser = max(
        ((h[-1][1] - h[0][1], each.player) for h, each in zip(histories, shown, strict=True)),
        key=lambda pair: pair[0],
    )
    if rise >= 10:
        answer = _("Of these players, %(name)s has risen most: by %(points)d points.")
    else:
        answer = _("None of these players has risen by as much as 10 points.")
    axis, note = time_axis(ranking)
    by_time = [{when: rating for when, rating, _low, _high in each} for each in histories]
    series = [
        Series(who(each.player), list(points), list(points.values()))
        for each, points in zip(shown, by_time, strict=True)
    ]
    times = sorted({when for points in by_time for when in points})
    return Panel(
        "over-time",
        _("How have the ratings moved?"),
        answer % {"name": riser, "points": rise},
        lines(series, axis, _("Rating"), AVERAGE),
        note,
        [axis, *(each.player for each in shown)],
        [[when, *(points.get(when) for points in by_time)] for when in times],
    )


def time_axis(ranking: Ranking) -> tuple[str, str]:
    """Return the title of the time axis for this ranking's histories, and a note on them."""
    notes = {
        "as-it-stood": _("Each point is the rating from the results up to that date."),
        "hindsight": _("Each point is the strength on that date, as all the results now tell it."),
        "matches": _("Each point is the rating that the player's matches until then support."),
    }
    kind = ranking.report["history"]
    return _("Matches played") if kind == "matches" else _("Date"), notes[kind]


def race(ranking: Ranking, shown: Sequence[Rating]) -> Panel:
    rounds = ranking.report["rounds"]
    first, *rest = ranking.ratings.select_related("player").defer("profile").order_by("-points")[:2]
    lead = first.points - max((each.points for each in rest), default=0)
    answer = _("%(name)s leads, by %(lead)g.") if lead else _("The lead is shared, on %(points)g.")
    series = [Series(who(each.player), rounds, each.profile["race"]) for each in shown]
    notes = [_("Rounds are counted on from one tournament to the next. Penalties are left out.")]
    if ranking.report["legs"]:
        notes.append(_("These are the players' own points for their legs, and not their teams'."))
    return Panel(
        "race",
        _("Who has led the race, round by round?"),
        answer % {"name": first.player, "lead": lead, "points": first.points},
        lines(series, _("Round"), _("League points"), 0),
        " ".join(notes),
        [_("Round"), *(each.player for each in shown)],
        list(zip(rounds, *(line.y for line in series), strict=True))[1:],
    )


def head_to_head(ranking: Ranking, shown: Sequence[Rating]) -> Panel:
    found = [[each.profile["opponents"].get(str(o.player_id)) for o in shown] for each in shown]
    records = [[WinRecord._make(record) if record else None for record in row] for row in found]
    note = _(
        "Read along a row: that player's wins and losses against each of the others. Blue is "
        "ahead and orange is behind. A draw is half of each."
    )
    empty = _("These players have not met. Try another page.")
    return who_beats_whom([each.player for each in shown], records, note, empty)


def who_beats_whom(
    players: Sequence[Player], records: list[list[WinRecord | None]], note: str, empty: str
) -> Panel:
    """Build the grid of records between players or teams. It says `empty` if none have met."""
    meetings = [
        (one, other, record)
        for one, row in zip(players, records, strict=True)
        for other, record in zip(players, row, strict=True)
        if record
    ]
    question = _("Who beats whom?")
    if not meetings:
        return Panel("head-to-head", question, empty)
    name, other, best = max(meetings, key=lambda each: 2 * each[2].won - each[2].played)
    answer = _("The most one-sided record here is %(name)s against %(other)s: %(score)s.")
    return Panel(
        "head-to-head",
        question,
        answer % {"name": name, "other": other, "score": grids.won_and_lost(best)},
        grids.head_to_head(list(map(str, players)), records, _),
        note,
        [_("Name"), _("Opponent"), _("Won"), _("Lost")],
        [[one, other, record.won, record.played - record.won] for one, other, record in meetings],
        is_wide=len(players) > 4,
    )


def partnerships(ranking: Ranking, shown: Sequence[Any]) -> Panel:
    question = _("Which partnerships do better than their players' ratings predict?")
    players = Player.objects.in_bulk([int(pk) for pair in shown for pk in pair[:2]])
    pairs = [
        (players[int(one)], players[int(other)], WinRecord._make(record))
        for one, other, *record in shown
        if int(one) in players and int(other) in players
    ]
    if not pairs:
        empty = _("No pair has played together twice. Enter or import matches played in pairs.")
        return Panel("partnerships", question, empty)
    answer = _(
        "Pairs that won more than luck usually allows: %(lucky)d of %(pairs)d. "
        "By chance alone, up to one pair in 40 would."
    )
    count, lucky = ranking.report["pairs"], ranking.report["lucky_pairs"]
    rows = []
    for one, other, record in pairs:
        url = f"{one.get_absolute_url()}?game={ranking.choice}&with={other.pk}"
        rows.append([Names((one, other), url), *record_cells(record)])
    return Panel(
        "partnerships",
        question,
        answer % {"lucky": lucky, "pairs": count},
        surpluses([(together((one, other)), record) for one, other, record in pairs], _),
        _(
            "A bar that reaches beyond its grey band is unlikely to be luck. Partners who never "
            "change show little, since their ratings already hold how they play together."
        ),
        [_("Pair"), *record_columns()],
        rows,
    )


def record_columns() -> list[str]:
    return [_("Played"), _("Won"), _("Expected"), _("Difference")]


def record_cells(record: WinRecord) -> list[PanelCell]:
    return [record.played, record.won, round(record.expected, 1), round(record.surplus, 1)]
