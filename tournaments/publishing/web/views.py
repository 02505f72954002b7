"""The page that publishes a league. It only asks: another process does the work."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tournaments import access
from tournaments.errors import os_errors_refused
from tournaments.models import League, Role
from tournaments.publishing import kept_folders, leagues, zips
from tournaments.publishing.web.forms import FolderForm, LanguageForm
from tournaments.web import pages


def publish(request: HttpRequest, slug: str) -> HttpResponse:
    league = access.league(request.user, slug, Role.ORGANISER)
    form = LanguageForm(request.POST or None, initial={"language": league.language})
    if form.is_valid():
        with pages.refusals_as_messages(request), os_errors_refused():
            leagues.set_language(leagues.still_public(league), form.cleaned_data["language"])
            zips.of_league(league).ask()
        return redirect("publish", slug)
    return _page(request, league, zip_form=form)


@require_safe
def download(request: HttpRequest, slug: str) -> HttpResponse:
    league = leagues.still_public(access.league(request.user, slug, Role.ORGANISER))
    try:
        data = zips.of_league(league).path.read_bytes()
    except FileNotFoundError:
        messages.error(request, _("That zip is no longer kept. Make another."))
        return redirect("publish", slug)
    answer = pages.attachment(f"{slug}.zip", data, "application/zip")
    answer["Content-Encoding"] = "identity"  # Compressing it again would only hold up a thread.
    return answer


@require_POST
def keep_folder(request: HttpRequest, slug: str) -> HttpResponse:
    league = access.league(request.user, slug, Role.ORGANISER)
    access.site_owner(request.user)
    form = FolderForm(request.POST, initial={"language": league.language}, auto_id="folder_%s")
    if form.is_valid():
        with pages.refusals_on(form), os_errors_refused():
            kept_folders.keep(league, form.cleaned_data["folder"])
            leagues.set_language(league, form.cleaned_data["language"])
            return redirect("publish", slug)
    return _page(request, league, folder_form=form)


@require_POST
def stop_folder(request: HttpRequest, key: int) -> HttpResponse:
    access.site_owner(request.user)
    kept = next((each for each in kept_folders.every() if each.choice.league_key == key), None)
    if kept:
        kept_folders.stop(key)
        said = _("%s is no longer kept up to date. Any files in it stay as they are.")
        messages.success(request, said % kept.choice.folder)
    return redirect("publish", kept.league.slug) if kept and kept.league else redirect("owner")


def _page(
    request: HttpRequest,
    league: League,
    zip_form: LanguageForm | None = None,
    folder_form: FolderForm | None = None,
) -> HttpResponse:
    initial = {"language": league.language}
    context = {
        "league": league,
        "zip": zips.of_league(league),
        "kept": kept_folders.of_league(league),
        "zip_form": zip_form or LanguageForm(initial=initial),
        "folder_form": folder_form or FolderForm(initial=initial, auto_id="folder_%s"),
    }
    return render(request, "publishing/publish.html", context)
