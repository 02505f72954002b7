from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from tournaments import access
from tournaments.imports import uploads
from tournaments.imports.blank import blank_file
from tournaments.imports.choices import Choices
from tournaments.imports.previews import Preview
from tournaments.imports.web.forms import ChoicesForm, FileForm
from tournaments.models import Role, Upload
from tournaments.standings.web import export_views
from tournaments.web import pages


def new_upload(request: pages.SignedInRequest, slug: str) -> HttpResponse:
    league = access.league(request.user, slug, Role.ORGANISER)
    form = FileForm(request.POST, request.FILES) if request.method == "POST" else FileForm()
    if form.is_valid():
        with pages.refusals_on(form):
            file = form.cleaned_data["file"]
            return redirect(uploads.receive(league, request.user, file, Choices()))
    waiting = uploads.uploads_of(league).exclude(status=Upload.Status.DONE)
    return render(request, "imports/new.html", {"league": league, "form": form, "waiting": waiting})


def upload(request: pages.SignedInRequest, slug: str, pk: int) -> HttpResponse:
    upload = _find(request, slug, pk)
    if "HX-Request" in request.headers:
        return HttpResponse(status=204) if upload.is_with_a_worker else HttpResponseClientRefresh()
    chosen, preview = Choices(**upload.choices), Preview(**upload.preview)
    is_open = upload.status in (Upload.Status.READY, Upload.Status.REFUSED)
    form = ChoicesForm(request.POST or None, upload.name, chosen, preview)
    if is_open and form.is_valid():
        with pages.refusals_on(form):
            if request.POST.get("shown", "") != preview.fingerprint and "confirm" in request.POST:
                messages.info(request, _("The preview has changed since you saw it. Look again."))
            elif "confirm" in request.POST and not form.has_changed():
                uploads.confirm(upload, request.user, form.with_ticks(chosen))
            else:
                uploads.choose(upload, form.choices())
                if "confirm" in request.POST:
                    message = _("You changed something, so check the new preview before importing.")
                    messages.info(request, message)
            return redirect(upload)
    context = {"league": upload.league, "upload": upload, "preview": preview, "form": form}
    return render(request, "imports/upload.html", context)


@require_POST
def discard_upload(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    uploads.discard(_find(request, slug, pk))
    return redirect("import", slug)


@require_safe
def blank_results(request: HttpRequest, format: str) -> HttpResponse:
    if format not in export_views.TYPES:
        raise Http404
    name = f"{_('Results').lower()}.{format}"
    return pages.attachment(name, blank_file(format), export_views.TYPES[format])


def _find(request: HttpRequest, slug: str, pk: int) -> Upload:
    return get_object_or_404(
        uploads.uploads_of(access.league(request.user, slug, Role.ORGANISER)), pk=pk
    )
