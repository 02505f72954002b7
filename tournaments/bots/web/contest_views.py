"""Entering bots in a contest, marking it, and its downloads, which the API sends too."""

from contextlib import ExitStack
from tempfile import TemporaryFile

from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tournaments import access
from tournaments.bots import contests, marking, starter_kits, uploading
from tournaments.bots.web.forms import BotForm, HouseBotForm
from tournaments.jobs import workers
from tournaments.models import Role, Tournament
from tournaments.standings import exports
from tournaments.standings.web.export_views import TYPES
from tournaments.web import pages


@require_POST
def enter_bot(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk)
    bot = access.own_bot(request.user, request.POST.get("bot", ""))
    with pages.refusals_as_messages(request):
        contests.enter(tournament, bot, share_source="share_source" in request.POST)
        messages.success(request, _("%s is entered.") % bot)
    return redirect(tournament)


@require_POST
def withdraw_bot(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk)
    bot = access.own_bot(request.user, request.POST.get("bot", ""))
    with pages.refusals_as_messages(request):
        contests.withdraw(tournament, bot)
        messages.success(request, _("%s is no longer entered.") % bot)
    return redirect(tournament)


def submit_entry(request: HttpRequest, pk: int) -> HttpResponse:
    contest, owner = access.tournament(request.user, pk), access.author(request.user)
    contests.check_is_class(contest)
    latest = owner.bots.filter(league=contest.league, game=contest.game).order_by("pk").last()
    initial = {"name": latest.typed_name if latest else ""}
    form = BotForm(request.POST or None, request.FILES or None, initial=initial)
    del form.fields["game"]
    if form.is_valid():
        with pages.refusals_on(form):
            upload = form.cleaned_data["name"], contest.game, *form.upload()
            version = uploading.upload(owner, *upload, league=contest.league, contest=contest)
            messages.success(
                request, _("%s is entered, and plays if it passes its check.") % version
            )
            return redirect(version)
    context = {
        "form": form,
        "contest": contest,
        "only_for": contest.league,
        "command": starter_kits.command(contest),
        "why_no_uploads": workers.why_no_uploads(),
    }
    return render(request, "bots/new.html", context)


def marking_page(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk, Role.ORGANISER)
    form = HouseBotForm(request.POST or None)
    if form.is_valid():
        with pages.refusals_on(form):
            contests.add_house_bots(tournament, [form.cleaned_data["house_bot"]])
            return redirect("marking", pk)
    context = {"form": form, "marks": marking.marks(tournament)}
    return pages.render_tournament(request, "bots/contests/marking.html", tournament, context)


@require_safe
def marks(request: HttpRequest, pk: int, format: str) -> HttpResponse:
    return marks_file(access.tournament(request.user, pk, Role.ORGANISER), format)


@require_safe
def sources(request: HttpRequest, pk: int) -> FileResponse:
    return sources_file(access.tournament(request.user, pk, Role.ORGANISER))


@require_safe
def records(request: HttpRequest, pk: int) -> HttpResponse:
    return records_file(access.tournament(request.user, pk, Role.ORGANISER))


@require_safe
def starter_kit(request: HttpRequest, pk: int) -> HttpResponse:
    return kit_file(access.tournament(request.user, pk))


def marks_file(tournament: Tournament, format: str) -> HttpResponse:
    if format not in TYPES:
        raise Http404
    data = exports.as_file((marking.Mark._fields, marking.marks(tournament)), format)
    return pages.attachment(_file_name(tournament, f"marks.{format}"), data, TYPES[format])


def sources_file(tournament: Tournament) -> FileResponse:
    # The zip is built on disk, since an entry may be large. The response closes the file.
    with ExitStack() as on_failure:
        file = on_failure.enter_context(TemporaryFile())
        marking.write_sources(tournament, file)
        on_failure.pop_all()
    file.seek(0)
    name = _file_name(tournament, "entries.zip")
    return FileResponse(file, as_attachment=True, filename=name, content_type="application/zip")


def records_file(tournament: Tournament) -> HttpResponse:
    data = "\n".join(text.rstrip() + "\n" for text in exports.records(tournament)).encode()
    return pages.attachment(
        _file_name(tournament, "records.dom"), data, "text/plain; charset=utf-8"
    )


def kit_file(tournament: Tournament) -> HttpResponse:
    data = starter_kits.kit(tournament)
    return pages.attachment(_file_name(tournament, "starter-kit.zip"), data, "application/zip")


def _file_name(tournament: Tournament, ending: str) -> str:
    return f"{slugify(tournament.name, allow_unicode=True)[:50] or 'doublesix'}-{ending}"
