from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from tournaments import access
from tournaments.models import Result
from tournaments.replay.content import games_in, hand_content
from tournaments.replay.pips import PIPS


@require_safe
def replay(request: HttpRequest, pk: int) -> HttpResponse:
    """The page or, with `?game=1&hand=1`, one hand for its script."""
    match = access.match(request.user, pk)
    games = games_in(get_object_or_404(match.results, state=Result.State.FINAL).record)
    if not games:
        raise Http404
    if "hand" in request.GET:
        game = games[_index(request, "game", len(games))]
        return JsonResponse(hand_content(game, _index(request, "hand", len(game.match.hands))))
    context = {
        "league": match.tournament.league,
        "match": match,
        "hand_counts": [len(game.match.hands) for game in games],
        "pips": PIPS,
    }
    return render(request, "replays/replay.html", context)


def _index(request: HttpRequest, name: str, count: int) -> int:
    try:
        return range(1, count + 1).index(int(request.GET.get(name, "1")))
    except ValueError:
        raise Http404 from None
