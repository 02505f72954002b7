"""Joining a federation, and its organisers' pages: clubs, licences and weights."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from tournaments import access
from tournaments.federations import joining, licences, weights
from tournaments.federations.licences import State
from tournaments.federations.web.forms import JoinForm, LicenceForm, WeightsForm
from tournaments.models import Role
from tournaments.web import pages

_LICENCES_A_PAGE = 50
_WEIGHTS_A_PAGE = 25
_STATES = {
    State.MATCHED: gettext_lazy("The federation has this licence and this name."),
    State.NEW: gettext_lazy("This licence is new, and is about to be added."),
    State.SETTLED: gettext_lazy("Settled by an organiser."),
    State.LEFT_OUT: gettext_lazy("Left out by an organiser."),
    State.NO_NUMBER: gettext_lazy("The club gives no licence."),
    State.OTHER_NAME: gettext_lazy("The federation has this licence under another name."),
    State.OTHER_NUMBER: gettext_lazy("The federation has this name, but not with this licence."),
    State.HELD_TWICE: gettext_lazy("The federation has this name and licence twice."),
}


def join_federation(request: HttpRequest, slug: str) -> HttpResponse:
    league = access.league(request.user, slug, Role.OWNER)
    form = JoinForm(request.POST or None, request.user)
    if form.is_valid():
        federation = form.cleaned_data["federation"]
        with pages.refusals_on(form):
            runs_both = access.has_role(request.user, federation, Role.ORGANISER)
            joining.join(league, federation, runs_both=runs_both)
            return redirect("join-federation", slug)
    context = {"league": league, "form": form, "affiliation": joining.of_club(league)}
    return render(request, "federations/join.html", context)


@require_POST
def leave_federation(request: HttpRequest, slug: str) -> HttpResponse:
    league = access.league(request.user, slug, Role.OWNER)
    if found := joining.of_club(league):
        with pages.refusals_as_messages(request):
            joining.end(league, found.federation)
    return redirect("join-federation", slug)


@require_safe
def clubs(request: HttpRequest, slug: str) -> HttpResponse:
    league = access.league(request.user, slug, Role.ORGANISER)
    context = {
        "league": league,
        "affiliations": joining.of_federation(league),
        "unsettled": sum(each.state in licences.UNSETTLED for each in licences.of_clubs(league)),
    }
    return render(request, "federations/clubs.html", context)


@require_POST
def answer_club(request: HttpRequest, slug: str, club: str) -> HttpResponse:
    found = access.affiliation(request.user, slug, club)
    with pages.refusals_as_messages(request):
        (joining.accept if "accept" in request.POST else joining.end)(found.club, found.federation)
    return redirect("clubs", slug)


@require_safe
def licence_list(request: HttpRequest, slug: str) -> HttpResponse:
    league = access.league(request.user, slug, Role.ORGANISER)
    shows_settled = "settled" in request.GET
    wanted = licences.ANSWERED if shows_settled else licences.UNSETTLED
    found = [each for each in licences.of_clubs(league) if each.state in wanted]
    page = Paginator(found, _LICENCES_A_PAGE).get_page(request.GET.get("page"))
    rows = [(each, _STATES[each.state]) for each in licences.with_players(list(page))]
    context = {"league": league, "page": page, "rows": rows, "shows_settled": shows_settled}
    return render(request, "federations/licences.html", context)


def settle_licence(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    league, player = access.club_player(request.user, slug, pk)
    found = licences.with_players([e for e in licences.of_clubs(league) if e.player == player.pk])
    if not found:
        raise Http404
    (licence,) = found
    likely = [licence.counts_as] if licence.counts_as else licence.candidates
    form = LicenceForm(request.POST or None, league, likely)
    if form.is_valid():
        with pages.refusals_on(form):
            licences.settle(league, player.pk, form.cleaned_data["answer"])
            return redirect("licences", slug)
    context = {"league": league, "form": form, "licence": licence, "why": _STATES[licence.state]}
    return render(request, "federations/licence.html", context)


def weight_list(request: HttpRequest, slug: str) -> HttpResponse:
    league = access.league(request.user, slug, Role.ORGANISER)
    found = weights.weighable(league).select_related("league", "season").order_by("-pk")
    page = Paginator(found, _WEIGHTS_A_PAGE).get_page(request.GET.get("page"))
    shown = list(page)
    if request.method == "POST":  # A new tournament may have moved the others to the next page.
        typed = (name.removeprefix("weight-") for name in request.POST)
        ids = [int(text) for text in typed if text.isdecimal() and len(text) < 19]
        shown = list(found.filter(pk__in=ids))
    form = WeightsForm(request.POST or None, weights.of_each(league, shown))
    if form.is_valid():
        with pages.refusals_on(form):
            weights.set_weights(league, form.changes())
            messages.success(request, _("The weights are saved."))
            return redirect(request.get_full_path())
    return render(
        request, "federations/weights.html", {"league": league, "form": form, "page": page}
    )
