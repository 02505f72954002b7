"""Builds the panels for one player or bot, or for two side by side."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Literal

from django.urls import reverse
from django.utils.translation import gettext as _

from analytics.figures import bars, theme
from analytics.figures.grids import won_and_lost
from analytics.figures.lines import Series, lines
from analytics.figures.ratings import surpluses
from analytics.ratings.summary import AVERAGE
from analytics.summaries.careers import Recent, WinRecord
from tournaments.models import Player, Ranking, Rating
from tournaments.rankings.web import league_panels
from tournaments.web.panels import CellLink, Names, Panel, number, who

_MOST_MET = 12


def panels(ranking: Ranking, shown: Sequence[Rating]) -> list[Panel]:
    """Build the panels. Skip partners if there were none, and hands if every match was a leg."""
    may_have_hands = ranking.report["legs"] < ranking.matches
    has_partners = any(each.profile["partners"] for each in shown)
    return [
        _history(ranking, shown),
        _form(shown),
        *(_met(each, "partners") for each in shown if has_partners),
        *(_met(each, "opponents") for each in shown),
        *([_points(shown), _endings(shown)] if may_have_hands else []),
    ]


def verdict(one: Rating, other: Rating) -> str:
    """Say which player is stronger, whether that is certain, and how their matches went."""
    ahead, behind = sorted((one, other), key=lambda each: -each.rating)
    gap = ahead.rating - behind.rating
    if gap > (one.spread**2 + other.spread**2) ** 0.5:
        message = _("%(name)s is %(gap).0f points ahead, which is more than luck explains.")
    else:
        message = _("%(name)s is %(gap).0f points ahead, which could be luck.")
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
    message = _("%(name)s: from %(first)d to %(last)d.")
    return Panel(
        "history",
        _("How has the rating moved?"),
        " ".join(message % {"name": s.who.name, "first": s.y[0], "last": s.y[-1]} for s in series),
        lines(series, axis, _("Rating, with its 95% interval"), AVERAGE),
        note,
        [_("Name"), axis, _("Rating"), _("Low"), _("High")],
        [[Names([each.player]), *point] for each in shown for point in each.profile["history"]],
    )


def _form(shown: Sequence[Rating]) -> Panel:
    message = _("%(name)s won %(won)g of the last %(count)d, where %(expected)s was expected.")
    series, answers, rows = [], [], []
    for each in shown:
        recent = [Recent._make(match) for match in each.profile["recent"]]
        ahead = accumulate((match.won - match.expected for match in recent), initial=0.0)
        series.append(
            Series(who(each.player), range(len(recent) + 1), [round(y, 2) for y in ahead])
        )
        won, expected = sum(m.won for m in recent), number(sum(m.expected for m in recent), 1)
        figures = {"name": each.player, "won": won, "count": len(recent), "expected": expected}
        answers.append(message % figures)
        name = Names([each.player])
        rows += [
            (name, CellLink(day or "–", reverse("match", args=[pk])), won, round(chance, 2))
            for pk, day, won, chance in reversed(recent)
        ]
    return Panel(
        "form",
        _("How is recent form?"),
        " ".join(answers),
        lines(series, _("The latest matches, oldest first"), _("Wins more than expected"), 0),
        _("The line rises with a win and falls with a loss, and moves more for a surprise."),
        [_("Name"), _("Match"), _("Won"), _("Expected")],
        rows,
    )


def _met(rating: Rating, kind: Literal["partners", "opponents"]) -> Panel:
    key, name = f"{kind}-{rating.player_id}", {"name": rating.player}
    if kind == "partners":
        question = _("With whom does %(name)s do best?") % name
    else:
        question = _("Against whom does %(name)s do best?") % name
    records = {int(pk): WinRecord._make(record) for pk, record in rating.profile[kind].items()}
    most = sorted(records, key=lambda pk: -records[pk].played)[:_MOST_MET]
    met = [(player, records[pk]) for pk, player in Player.objects.in_bulk(most).items()]
    if not met:
        return Panel(key, question, _("Enter a match played in pairs, and the partner shows here."))
    met.sort(key=lambda each: -each[1].surplus)
    best, record = met[0]
    if record.surplus > record.luck:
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


def _points(shown: Sequence[Rating]) -> Panel:
    question = _("How many points does a hand bring?")
    sums = [(Names([each.player]), hands) for each in shown if (hands := each.profile["hands"])]
    if not sums:
        return Panel(
            "points", question, _("Enter a result as a score sheet or a record to see this.")
        )
    names = [name for name, _hands in sums]
    scored, conceded = ([round(h[k] / h["hands"], 1) for _n, h in sums] for k in ("for", "against"))
    parts = [
        bars.BarPart(_("Scored"), theme.BLUE, scored),
        bars.BarPart(_("Conceded"), theme.ORANGE, conceded),
    ]
    rows = list(
        zip(names, (hands["hands"] for _name, hands in sums), scored, conceded, strict=True)
    )
    message = _("%(name)s scores %(scored)s a hand and concedes %(conceded)s.")
    return Panel(
        "points",
        question,
        " ".join(
            message % {"name": name, "scored": number(ours, 1), "conceded": number(theirs, 1)}
            for name, _count, ours, theirs in rows
        ),
        bars.side_by_side(list(map(str, names)), parts, _("Points a hand")),
        _("From score sheets and records. A pair's points count for both its players."),
        [_("Name"), _("Hands"), _("Scored"), _("Conceded")],
        rows,
    )


def _endings(shown: Sequence[Rating]) -> Panel:
    kinds = {
        "won-out": (_("Won, going out"), theme.BLUE),
        "won-blocked": (_("Won, blocked"), theme.SKY),
        "tied": (_("Tied"), theme.GREY),
        "lost-blocked": (_("Lost, blocked"), theme.ORANGE),
        "lost-out": (_("Lost, others went out"), theme.VERMILION),
    }
    question = _("How do the hands end?")
    rows = [(Names([r.player]), [r.profile["hands"].get(k, 0) for k in kinds]) for r in shown]
    if not (rows := [(name, counts) for name, counts in rows if any(counts)]):
        return Panel("endings", question, _("Send a match's record with its result to see this."))
    parts = [
        bars.BarPart(label, colour, [counts[index] / sum(counts) for _name, counts in rows])
        for index, (label, colour) in enumerate(kinds.values())
    ]
    message = _("%(name)s wins %(share).0f%% of hands.")
    return Panel(
        "endings",
        question,
        " ".join(message % {"name": name, "share": 100 * sum(c[:2]) / sum(c)} for name, c in rows),
        bars.shares([str(name) for name, _counts in rows], parts, _("Share of hands")),
        _("From records. A hand is won by the side with the best score in it."),
        [_("Name"), *(part.name for part in parts)],
        [[name, *counts] for name, counts in rows],
    )
