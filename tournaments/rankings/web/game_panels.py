"""Builds the panels on the games themselves, and on how well the ratings predict them."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from analytics.figures import bars, theme
from analytics.figures.ratings import Interval, calibration, estimates
from analytics.summaries.calibration import Band
from analytics.summaries.hands import worth_of_the_lead
from tournaments.models import Ranking
from tournaments.web.panels import Panel, number


def panels(rankings: Sequence[Ranking]) -> list[Panel]:
    """Build panels with a row for each ranking that has records. The text describes the first."""
    recorded = [each for each in rankings if each.report["hands"].get("hands", 0) > 1]
    return [_blocks(recorded), _lead(recorded)]


def forecasts(ranking: Ranking) -> Panel:
    question = _("How well did the ratings predict?")
    if not (bands := [Band._make(band) for band in ranking.report["bands"]]):
        empty = _("Each day is forecast from those before it, and there are too few days so far.")
        advice = _("Enter results of two sides for another day.")
        return Panel("forecasts", question, empty, advice=advice)
    count = sum(band.matches for band in bands)
    figures = {
        "count": count,
        "forecast": 100 * sum(band.forecast * band.matches for band in bands) / count,
        "won": 100 * sum(band.won * band.matches for band in bands) / count,
    }
    answer = _(
        "Favourites were expected to win %(forecast).0f%% of the time, and won %(won).0f%%. "
        "Matches forecast: %(count)d."
    )
    return Panel(
        "forecasts",
        question,
        answer % figures,
        calibration(bands, _),
        _(
            "Each match was forecast from earlier ones, and each dot gathers matches with like "
            "forecasts. If the ratings are honest, the bands cross the dotted line."
        ),
        [_("Matches"), _("Forecast (%)"), _("Won (%)"), _("Low"), _("High")],
        [[band.matches, *(round(100 * share, 1) for share in band[1:])] for band in bands],
    )


def _blocks(rankings: list[Ranking]) -> Panel:
    question = _("How often does a hand block?")
    if not rankings:
        return _without_records("blocks", question)
    kinds = {
        "blocked": (_("Blocked"), theme.faint(theme.BLUE, 0.45)),
        "out": (_("Someone went out"), theme.faint(theme.GREY, 0.45)),
        "target": (_("The target was reached"), theme.faint(theme.GREY, 0.2)),
    }
    sums = [each.report["hands"] for each in rankings]
    parts = [
        bars.BarPart(label, colour, [each.get(kind, 0) / each["hands"] for each in sums])
        for kind, (label, colour) in kinds.items()
    ]
    answer = _("%(game)s: %(share).0f%% of %(count)d hands were blocked.")
    share = 100 * parts[0].values[0]
    return Panel(
        "blocks",
        question,
        answer % {"game": rankings[0].label, "share": share, "count": sums[0]["hands"]},
        bars.shares([each.label for each in rankings], parts, _("Share of hands")),
        _("A hand is blocked when nobody can play."),
        [_("Game"), _("Hands"), *(part.name for part in parts)],
        [
            [ranking.label, hands["hands"], *(hands.get(kind, 0) for kind in kinds)]
            for ranking, hands in zip(rankings, sums, strict=True)
        ],
    )


def _lead(rankings: list[Ranking]) -> Panel:
    question = _("What is the lead worth?")
    if not rankings:
        return _without_records("lead", question)
    worths, rows = [], []
    for ranking in rankings:
        hands = ranking.report["hands"]
        gain, reach = worth_of_the_lead(hands)
        worths.append(Interval(theme.Subject(ranking.label), gain, gain - reach, gain + reach))
        shares = [100 * hands[key] / hands["hands"] for key in ("leader-wins", "fair-wins")]
        rows.append((ranking.label, *(round(each, 1) for each in (*worths[-1][1:], *shares))))
    (game, _colour), gain, _low, high = worths[0]
    answer = _("%(game)s: %(gain)s points a hand, give or take %(reach)s.")
    return Panel(
        "lead",
        question,
        answer % {"game": game, "gain": number(gain, 1), "reach": number(high - gain, 1)},
        estimates(worths, _("Points a hand"), 0, digits=1),
        _(
            "How much better the side that led scored than the mean of the others, with a 95% "
            "interval. Where the highest double leads, this includes the worth of holding it."
        ),
        [
            _("Game"),
            _("Points a hand"),
            _("Low"),
            _("High"),
            _("Leader won (%)"),
            _("Even share (%)"),
        ],
        rows,
    )


def _without_records(key: str, question: str) -> Panel:
    advice = _("Send a match's record with its result, or import a .dom file.")
    return Panel(key, question, _("This needs a record of the moves."), advice=advice)
