"""The page of an account's mistakes."""

from collections.abc import Sequence
from typing import NamedTuple

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.text import capfirst
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from engine.mistakes import Kind
from engine.weaknesses import Estimate
from tournaments import labels
from tournaments.rooms import progress
from tournaments.web import pages
from tournaments.web.pages import SignedInRequest


class Cell(NamedTuple):
    estimate: Estimate
    matches: int


@login_required
@never_cache
@require_safe
def my_mistakes(request: SignedInRequest) -> HttpResponse:
    game = progress.chosen_game(request.user, request.GET.get("game", ""))
    report, titles = progress.of_account(request.user, game), labels.games()
    months = report.months
    context = {
        "weaknesses": report,
        "games": {name: titles[name] for name in progress.games_of(request.user)},
        "month_names": [capfirst(date_format(m.first_day, "YEAR_MONTH_FORMAT")) for m in months],
        "kinds_by_month": _kinds_by_month(months),
    }
    return render(request, "rooms/mistakes.html", context)


@login_required
@require_POST
def review_my_matches(request: SignedInRequest) -> HttpResponse:
    game = progress.chosen_game(request.user, request.POST.get("game", ""))
    with pages.refusals_as_messages(request):
        progress.ask(request.user, game, request.META["REMOTE_ADDR"])
    return redirect(f"{reverse('my-mistakes')}?game={game}")


def _kinds_by_month(months: Sequence[progress.Month]) -> list[tuple[Kind, list[Cell]]]:
    """Make the table's rows, in the order of the latest month's costs."""
    met = dict.fromkeys(kind for month in months for kind in month.kinds)
    nothing = Estimate(0.0, None, None)
    return [
        (kind, [Cell(month.kinds.get(kind, nothing), month.matches) for month in months])
        for kind in sorted(met, key=lambda kind: kind is Kind.OTHER)
    ]
