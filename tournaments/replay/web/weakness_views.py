"""The section "Where it loses points", of a bot's page and of a player's."""

from contextlib import suppress

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from tournaments import access
from tournaments.bots import reviewed
from tournaments.models import BotVersion, Player
from tournaments.replay import weaknesses


def of_version(visitor: access.Visitor, version: BotVersion, game: str) -> weaknesses.Report | None:
    """Return None if the version has not played, or the visitor may not see its matches."""
    with suppress(Http404):
        if player := reviewed.player_of(version):
            return weaknesses.of_player(access.player(visitor, player.pk), game)
    return None


@require_safe
def weaknesses_part(request: HttpRequest, pk: int) -> HttpResponse:
    """Give the section alone to a page that is waiting for reviews."""
    player = access.player(request.user, pk)
    game = weaknesses.chosen_game(player, request.GET.get("game", ""))
    if "HX-Request" not in request.headers:
        return _back_to(player, game)
    context = {"weaknesses": weaknesses.of_player(player, game)}
    return render(request, "replay/weaknesses/section.html", context)


# As for one match: anyone may ask, a match is reviewed only once, and the same limits hold.
@csrf_exempt
@require_POST
def review_latest(request: HttpRequest, pk: int) -> HttpResponse:
    player = access.player(request.user, pk)
    game = weaknesses.chosen_game(player, request.GET.get("game", ""))
    weaknesses.ask(player, game, request.META["REMOTE_ADDR"])
    return _back_to(player, game)


def _back_to(player: Player, game: str) -> HttpResponse:
    if player.bot and reviewed.player_of(player.bot) == player:
        return redirect(f"{player.bot.get_absolute_url()}?game={game}#weaknesses")
    return redirect(f"{reverse('player', args=[player.pk])}?game={game}#weaknesses")
