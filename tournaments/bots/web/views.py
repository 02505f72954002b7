"""Ladders, a bot's page, and a class contest's pages and downloads, which the API sends too."""

from contextlib import ExitStack
from tempfile import TemporaryFile

from django.contrib import messages
from django.db.models import QuerySet
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from analytics.figures.ratings import Interval, intervals
from engine.arena import bundles
from engine.games import GAMES
from tournaments import access, labels
from tournaments.bots import checks, contests, marking, performance, starter_kits, trials, uploading
from tournaments.bots.web.forms import BotForm, HouseBotForm
from tournaments.errors import Invalid
from tournaments.jobs import workers
from tournaments.models import Bot, BotVersion, League, Match, Role, Tournament
from tournaments.replay.reviews import loss_per_decision
from tournaments.replay.web import weakness_views
from tournaments.standings import exports
from tournaments.standings.web.export_views import TYPES
from tournaments.web import live, pages
from tournaments.web.panels import who

LONGEST_SOURCE_SHOWN = 100_000
MOST_OPEN_SHOWN = 30


@require_safe
def ladder(request: HttpRequest, game: str = "") -> HttpResponse:
    entrants = performance.entrants_by_game()
    titles = {name: title for name, title in labels.games().items() if name in GAMES}
    in_order = sorted(titles, key=lambda name: -entrants.get(name, 0))
    game = game or (in_order[0] if entrants else "partners")
    if game not in GAMES:
        raise Http404
    league = League.objects.filter(slug=League.ARENA).first()
    if league:
        live.follow(request, league)
    ratings = list(performance.ladder(game))
    rows = [Interval(who(each.player), each.rating, each.low, each.high) for each in ratings]
    due = Match.objects.filter(tournament__league=league, game=game, status=Match.Status.READY)
    context = {
        "league": league,
        "game": game,
        "game_title": labels.games()[game],
        "games": [(name, titles[name], entrants.get(name)) for name in in_order],
        "ratings": ratings,
        "chart": intervals(rows, _).to_json() if rows else None,
        "is_playing": due.exists(),
        "own_bots": Bot.objects.filter(owner=request.user.pk or 0).order_by("slug"),
        "open_tournaments": _open_tournaments(request)[:MOST_OPEN_SHOWN],
        "why_no_uploads": workers.why_no_uploads(),
    }
    return render(request, "bots/ladder.html", context)


def new_bot(request: HttpRequest) -> HttpResponse:
    owner = access.author(request.user)
    initial = {"game": request.GET.get("game", "partners")}
    league = None
    if "from" in request.GET:
        earlier = access.own_bot(owner, request.GET["from"])
        league = earlier.league
        initial = {"name": earlier.typed_name, "game": earlier.game}
        if list(files := _texts(earlier.versions.latest("number"))) == ["bot.py"]:
            initial["source"] = files["bot.py"] or ""
    form = BotForm(request.POST or None, request.FILES or None, initial=initial)
    if form.is_valid():
        with pages.refusals_on(form):
            name, game = form.cleaned_data["name"], form.cleaned_data["game"]
            return redirect(uploading.upload(owner, name, game, *form.upload(), league=league).bot)
    context = {"form": form, "only_for": league, "why_no_uploads": workers.why_no_uploads()}
    return render(request, "bots/new.html", context)


@require_safe
def bot(request: HttpRequest, slug: str, number: int | None = None) -> HttpResponse:
    bot = access.bot(request.user, slug)
    versions = bot.versions.order_by("-number")
    newest, active = versions[0], versions.filter(status=BotVersion.Status.ACTIVE).first()
    # A rejected upload replaces nothing, so the page still shows the version that plays.
    rejected = newest if active and newest.status == BotVersion.Status.REJECTED else None
    if number:
        version, rejected = get_object_or_404(versions, number=number), None
    else:
        version = active if active and rejected else newest
    game = bot.game or next((g for g in GAMES if g == request.GET.get("game")), "partners")
    compared = list(version.trials.select_related("against").order_by("-against__number"))
    # Read this before the ratings, so that the page polls again if a worker finishes in between.
    is_climbing = not bot.league_id and performance.is_climbing(version, game)
    ratings = performance.ratings(game).filter(player__bot__bot=bot)
    by_version = {rating.player.bot_id: rating for rating in ratings.select_related("player")}
    context: dict[str, object] = {
        "bot": bot,
        "version": version,
        "active": active,
        "rejected": rejected,
        "game": game,
        "game_name": labels.games()[game],
        "rating": by_version.get(version.pk),
        "versions": [(each, by_version.get(each.pk)) for each in versions],
        "opponents": performance.opponents(version, game),
        "losses": performance.recent_losses(version, game),
        "weaknesses": weakness_views.of_version(request.user, version, game),
        "trials": compared,
        "is_owner": access.owns(request.user, bot),
        "is_changing": version.status == BotVersion.Status.CHECKING
        or any(not trial.verdict for trial in compared)
        or is_climbing,
    }
    if rating := by_version.get(version.pk):
        context["loss"] = loss_per_decision(rating.player, game)
    if bot.owner_id:
        context["entries"] = performance.contest_entries(bot, access.visible_leagues(request.user))
    if context["is_owner"]:
        context["rivals"] = trials.rivals(version)
        to_enter = _open_tournaments(request).filter(game=game)
        if bot.league_id:
            to_enter = to_enter.filter(league=bot.league_id)
        context["open_tournaments"] = to_enter[:MOST_OPEN_SHOWN]
        context["logs"] = version.logs.exclude(output="", fault="").defer("moves").order_by("-pk")
    return render(request, "bots/bot.html", context)


@require_safe
def source(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    version = get_object_or_404(access.own_bot(request.user, slug).versions, number=number)
    if "download" in request.GET:
        data = bytes(version.bundle.data)
        return pages.attachment(f"{slug}-v{number}.zip", data, "application/zip")
    return render(
        request, "bots/source.html", {"version": version, "files": _texts(version).items()}
    )


@require_POST
def compare(request: pages.SignedInRequest, slug: str, number: int) -> HttpResponse:
    version = get_object_or_404(access.own_bot(request.user, slug).versions, number=number)
    with pages.refusals_as_messages(request):
        trials.start(version, request.user, _version_number(request.POST.get("against")))
    return redirect(version)


def bench(request: HttpRequest, slug: str) -> HttpResponse:
    bot = access.own_bot(request.user, slug)
    if request.method != "POST":
        consequence = _(
            "It leaves the ladder and every unfinished tournament, and keeps its results. "
            "A new version plays again on the ladder, and where entries are still open."
        )
        return pages.confirm(request, _("Bench %s?") % bot, consequence, bot.get_absolute_url())
    checks.bench(bot)
    return redirect(bot)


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


def _open_tournaments(request: HttpRequest) -> QuerySet[Tournament]:
    return performance.open_tournaments(access.visible_leagues(request.user))


def _version_number(text: str | None) -> int | None:
    try:
        return None if text is None else int(text)
    except ValueError:
        raise Invalid(_("Choose the version to compare with from the list.")) from None


def _texts(version: BotVersion) -> dict[str, str | None]:
    """Return each file's text, or None where it is binary or there is too much to show."""
    texts: dict[str, str | None] = {}
    room = LONGEST_SOURCE_SHOWN
    for name, data in bundles.files(bytes(version.bundle.data)).items():
        texts[name] = None
        if len(data) <= room and b"\0" not in data:
            texts[name] = data.decode(errors="replace")
            room -= len(data)
    return texts


def _file_name(tournament: Tournament, ending: str) -> str:
    return f"{slugify(tournament.name, allow_unicode=True)[:50] or 'doublesix'}-{ending}"
