"""Builds the panels that compare a league's players. Each is given the page of ratings to show."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from analytics.figures import grids, theme
from analytics.figures.ratings import Interval, estimates, intervals, surpluses
from analytics.files import write_csv
from analytics.ratings.summary import chance_of
from analytics.summaries.careers import WinRecord
from tournaments.models import Player, Ranking, Rating
from tournaments.rankings import leaders
from tournaments.rankings.web import season_tags
from tournaments.web.panels import Names, Panel, PanelCell, number, together

CSV_COLUMNS = ("rank", "name", "rating", "low", "high", "played")
MOST_IN_A_GRID = 12  # As many columns as fit a phone.


def standing(
    ranking: Ranking,
    shown: Sequence[Rating],
    found: int | None = None,
    category: Sequence[Rating] = (),
) -> Panel:
    """`category` is all the ratings of one category, if the panel is of that alone."""
    ratings = ranking.ratings.select_related("player").defer("profile")
    best = category[0] if category else ratings.filter(rank=1).first() or ratings[0]
    season_tags.put_on((each.player for each in (best, *shown)), ranking)
    contenders = ratings.filter(best_rank=1).count()
    first_two = category[:2] or ratings.exclude(rank=None)[:2]
    if len(leaders.of_ratings(first_two)) > 1:
        answer = _("The highest rating is shared, so nobody leads.")
    elif category:
        answer = _("%(name)s has the highest rating in this category.")
    elif contenders > 1:
        answer = _("%(name)s has the highest rating, but any of %(count)d could be the strongest.")
    elif best.worst_rank == 1:
        answer = _("%(name)s is the strongest, by more than luck explains.")
    else:
        answer = _("%(name)s has the highest rating, but luck could explain that.")
    ranks = _("Possible ranks overall") if category else _("Possible ranks")
    columns = ["#", _("Name"), _("Rating"), _("Interval"), ranks, _("Played")]
    if ranking.report["groups"] > 1:
        columns.append(_("Group"))
    rows: list[list[Any]] = [
        [
            *(each.rank or "–", each.player, round(each.rating), f"{each.low:.0f}–{each.high:.0f}"),
            *(each.ranks, each.played, each.group + 1),
        ][: len(columns)]
        for each in shown
    ]
    notes = [
        _("A rating measures strength, by whom a player beat. The table counts points."),
        _(
            "The dot is the best estimate, and the true strength lies in the band for 19 players "
            "in 20. The average is 1500. A side that is 100 ahead wins about two matches in three."
        ),
        *_at_home(ranking),
    ]
    is_found = any(each.player_id == found for each in shown)
    bands = [
        Interval(_subject(r.player, not is_found or r.player_id == found), r.rating, r.low, r.high)
        for r in shown
    ]
    return Panel(
        "ranking",
        _("Who is strongest, and how sure is that?"),
        answer % {"name": best.player, "count": contenders},
        intervals(bands, _),
        " ".join(notes),
        columns,
        rows,
        export=lambda: write_csv(
            CSV_COLUMNS, (each.as_dict().values() for each in category or ratings)
        ),
    )


def _subject(player: Player, stands_out: bool) -> theme.Subject:
    return theme.Subject(str(player), theme.BLUE if stands_out else theme.GREY)


def _at_home(ranking: Ranking) -> list[str]:
    if not (home := ranking.report.get("home")):
        return []
    message = _(
        "Playing at home, or being named first, is worth %(points)s rating points (%(low)s to "
        "%(high)s): between equals, that side wins %(share).0f%% of the time."
    )
    share = 100 * chance_of(home["points"])
    return [message % {"share": share, **{k: number(home[k]) for k in ("points", "low", "high")}}]


def improving(ranking: Ranking, shown: Sequence[Rating]) -> Panel:
    """Build the panel of changes in strength. `shown` is a page of those that are known."""
    question = _("Who is improving?")
    everyone = ranking.ratings.select_related("player").defer("profile")

    def export() -> str:
        rows = ([each.player.name, *_change(each), each.played] for each in everyone)
        return write_csv(("name", "change", "low", "high", "played"), rows)

    if ranking.is_for_bots:
        empty = _("A version of a bot never changes. Compare its versions under Strength.")
        return Panel("improving", question, empty, export=export)
    if not shown:
        empty = _(
            "It is too early to say. This needs dated results, and players with 8 matches in the "
            "later half of the period and 8 before it."
        )
        return Panel("improving", question, empty, export=export)
    risers = [int(pk) for pk in ranking.report.get("risers", [])]
    named = everyone.filter(player__in=risers).order_by("-change") if risers else []
    season_tags.put_on((each.player for each in (*named, *shown)), ranking)
    message = _("%(name)s has improved, by about %(points)s rating points.")
    answers = [message % {"name": r.player, "points": number(r.change or 0)} for r in named]
    bands = [
        Interval(_subject(r.player, r.player_id in risers), *(each or 0 for each in _change(r)))
        for r in shown
    ]
    return Panel(
        "improving",
        question,
        " ".join(answers) or _("Nobody has clearly improved."),
        estimates(bands, _("Change in rating, with its 95% interval"), 0, digits=0),
        _(
            "Strength in the later half of the period, against strength before it. Among many "
            "players somebody always has a lucky run, so only a rise beyond that is named, in blue."
        ),
        [_("Name"), _("Change in rating"), _("Low"), _("High"), _("Played")],
        [[each.player, *_change(each), each.played] for each in shown],
        export=export,
    )


def _change(rating: Rating) -> list[int | None]:
    figures = (rating.change, rating.change_low, rating.change_high)
    return [None if each is None else round(each) for each in figures]


def why_hidden() -> str:
    return _("This is not shown, since it would give away single matches of a private club.")


def time_axis(ranking: Ranking) -> tuple[str, str]:
    """Return the title of the time axis for this ranking's histories, and a note on them."""
    notes = {
        "as-it-stood": _("Each point is the rating from the results up to that date."),
        "hindsight": _("Each point is the strength on that date, as all the results now tell it."),
        "matches": _("Each point is the rating that the player's matches until then support."),
    }
    kind = ranking.report["history"]
    return _("Matches played") if kind == "matches" else _("Date"), notes[kind]


def head_to_head(ranking: Ranking, shown: Sequence[Rating]) -> Panel:
    season_tags.put_on((each.player for each in shown), ranking)
    found = [[each.profile["opponents"].get(str(o.player_id)) for o in shown] for each in shown]
    records = [[WinRecord._make(record) if record else None for record in row] for row in found]
    note = _(
        "A row has a player's wins against each of the others, and a column their losses. Blue is "
        "ahead and orange is behind. A draw is half a win."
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
        is_wide=len(players) > MOST_IN_A_GRID,
    )


def partnerships(ranking: Ranking, shown: Sequence[Any]) -> Panel:
    question = _("Which partnerships do better than their players' ratings predict?")
    players = Player.objects.in_bulk([int(pk) for pair in shown for pk in pair[:2]])
    season_tags.put_on(players.values(), ranking)
    pairs = [
        (players[int(one)], players[int(other)], WinRecord._make(record))
        for one, other, *record in shown
        if int(one) in players and int(other) in players
    ]
    if not pairs:
        empty = _("No pair has played together twice.")
        advice = _("Enter or import matches played in pairs.")
        return Panel("partnerships", question, empty, advice=advice)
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
