"""The owner's list of removed leagues."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tournaments import access
from tournaments.backups.removed_leagues import listing, removal, revival
from tournaments.leagues.web.people_views import show_renewals
from tournaments.web import pages

_ON_A_PAGE = 50


def removed_leagues(request: HttpRequest) -> HttpResponse:
    access.site_owner(request.user)
    if request.method == "POST":
        with pages.refusals_as_messages(request):
            key = request.POST.get("league", "")
            revived = revival.bring_back(key, access.account(request.user))
            _report(request, revived)
            return redirect(revived.league)
        return redirect("removed-leagues")
    found = listing.removed()
    context = {
        "page": Paginator(found.leagues, _ON_A_PAGE).get_page(request.GET.get("page")),
        "unreadable": found.unreadable,
        "days": removal.KEPT_FOR.days,
    }
    return render(request, "backups/removed_leagues.html", context)


def _report(request: HttpRequest, revived: revival.Revived) -> None:
    league, was, renewals, ended_ties = revived
    messages.success(request, _("%s is back.") % league)
    if was and was.slug != league.slug:
        text = _("Another league has taken its address, so it is now at %s.")
        messages.warning(request, text % league.get_absolute_url())
    if was and not was.is_from_removal:
        text = _(
            "It is from a backup, so it is private for now. Check its members, and then change "
            "that under Settings if you wish."
        )
        messages.warning(request, text)
    if ended_ties.federation:
        text = _(
            "It is no longer a club of %s, so its results do not count there. Join again under "
            "Settings. The federation must then give the club's tournaments their weights again, "
            "and settle any licences that are in doubt."
        )
        messages.warning(request, text % ended_ties.federation)
    if ended_ties.clubs:
        text = _(
            "Its clubs have to join it again: %s. Until then its rankings lack their results. "
            "Then give their tournaments their weights again, and settle any licences that are "
            "in doubt."
        )
        messages.warning(request, text % ", ".join(ended_ties.clubs))
    show_renewals(request, renewals)
