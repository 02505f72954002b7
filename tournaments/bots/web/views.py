"""Ladders, uploading a bot, and a bot's own pages."""

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from analytics.figures.ratings import Interval, intervals
from engine.arena import bundles
from engine.games import GAMES
from tournaments import access, labels
from tournaments.bots import checks, performance, trials, uploading
from tournaments.bots.web.forms import BotForm
from tournaments.errors import Invalid
from tournaments.jobs import workers
from tournaments.models import Bot, BotVersion, League, Match, Tournament
from tournaments.replay.reviews import loss_per_decision
from tournaments.replay.web import weakness_views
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
