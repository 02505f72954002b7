"""The score pad, which anyone may keep in their browser, and saving it to a league."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments import access, labels, limits
from tournaments.models import Role
from tournaments.results import score_pads
from tournaments.results.web.score_pad_forms import Place, SaveForm, games_for_script
from tournaments.web import pages


@require_safe
def pad(request: HttpRequest) -> HttpResponse:
    context = {"games": games_for_script(), "seats": range(limits.SIDES), "limits": limits}
    return render(request, "results/score_pad/pad.html", context)


@never_cache
def save(request: pages.SignedInRequest) -> HttpResponse:
    leagues = access.leagues_with_role(request.user, Role.SCORER).order_by("name")
    organised = set(access.leagues_with_role(request.user, Role.ORGANISER))
    game = request.GET.get("game", "")
    if game not in labels.games():
        return redirect("score-pad")
    places, without_ladder = {}, []
    for league in leagues:
        ladders = score_pads.ladders_for(league, game, {"wins": request.GET.get("wins")})
        # The first goes by the league's name, so a second tab's "new ladder" finds the one made.
        if ladders or league in organised:
            places[league.slug] = Place(league, next(iter(ladders), None))
        else:
            without_ladder.append(league)
        places |= {f"{league.slug}/{each.pk}": Place(league, each) for each in ladders[1:]}
    form = SaveForm(places, request.POST or None)
    if form.is_valid():
        sent, place = form.cleaned_data["pad"], places[form.cleaned_data["place"]]
        with pages.refusals_on(form):
            match = score_pads.save(
                sent,
                place.league,
                place.ladder.pk if place.ladder else None,
                request.user,
                may_make_ladder=place.league in organised,
            )
            news = _("The pad is saved in %s.") % match.tournament
            link = format_html('<a href="{}">{}</a>', match.get_absolute_url(), _("See the match"))
            messages.success(request, format_html("{} {}", news, link))
            return redirect(f"{reverse('score-pad')}#saved-{sent.id}")
    context = {"form": form, "without_ladder": without_ladder}
    return render(request, "results/score_pad/save.html", context)
