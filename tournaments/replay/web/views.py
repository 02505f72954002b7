from collections.abc import Sequence

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from engine.records import Record
from engine.review import MAX_DECISIONS
from tournaments import access
from tournaments.models import Result, Review
from tournaments.replay import reviews
from tournaments.replay.content import games_in, hand_content
from tournaments.replay.marks import Stored, costliest_moves, marks
from tournaments.replay.pips import PIPS


@require_safe
def replay(request: HttpRequest, pk: int) -> HttpResponse:
    """Show the page or, with `?game=1&hand=1`, give its script one hand."""
    match = access.match(request.user, pk)
    result = get_object_or_404(match.results, state=Result.State.FINAL)
    review = Review.objects.filter(result=result).first()
    if "waiting" in request.GET:
        return (
            HttpResponse(status=204)
            if review and not review.is_done
            else HttpResponseClientRefresh()
        )
    games = games_in(result.record)
    if not games:
        raise Http404
    decisions = review.decisions if review and review.is_done else None
    if "hand" in request.GET:
        return one_hand(request, games, decisions)
    context = {
        "league": match.tournament.league,
        "match": match,
        "review": review,
        "losses": review and review.losses.select_related("seat__player").order_by("seat"),
    }
    return render(request, "replay/replay.html", context | page_context(games, decisions))


def one_hand(
    request: HttpRequest, games: Sequence[Record], decisions: Sequence[Stored] | None
) -> HttpResponse:
    """Give the script the hand that it asks for. `decisions` is None until there is a review."""
    number = _index(request, "game", len(games))
    index = _index(request, "hand", len(games[number].match.hands))
    content = hand_content(games[number], index)
    if decisions is not None:
        own = [each for each in decisions if (each["game"], each["hand"]) == (number, index)]
        content |= marks(games[number], index, own)
    return JsonResponse(content)


def page_context(games: Sequence[Record], decisions: Sequence[Stored] | None) -> dict[str, object]:
    return {
        "hand_counts": [len(game.match.hands) for game in games],
        "pips": PIPS,
        "costliest": decisions and costliest_moves(games, decisions),
        "review_limits": (reviews.MOST_GAMES, MAX_DECISIONS),
    }


# With a token in its button, a crowd could not share a match's page. Any reader may ask, and a
# match is reviewed once, so a forged or repeated request gains nothing.
@csrf_exempt
@require_POST
def ask_for_review(request: HttpRequest, pk: int) -> HttpResponse:
    reviews.ask(access.match(request.user, pk), request.META["REMOTE_ADDR"])
    return redirect("replay", pk)


def _index(request: HttpRequest, name: str, count: int) -> int:
    try:
        return range(1, count + 1).index(int(request.GET.get(name, "1")))
    except ValueError:
        raise Http404 from None
