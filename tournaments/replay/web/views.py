"""Replaying and reviewing a match, and recording one by tapping its tiles."""

from collections.abc import Sequence
from hashlib import sha256

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from engine.records import Record
from engine.review import MAX_DECISIONS
from tournaments import access, labels
from tournaments.bots import move_notes
from tournaments.errors import Conflict, Refusal
from tournaments.models import Result, Review, Role
from tournaments.replay import reviews, tapping
from tournaments.replay.content import games_in, hand_content
from tournaments.replay.marks import Stored, costliest_moves, marks
from tournaments.replay.pips import PIPS
from tournaments.replay.web.forms import TappingForm
from tournaments.replay.words import ONLOOKER, Reader
from tournaments.results import entering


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
    own_bots = move_notes.of_author(match, result, request.user.pk)
    if "hand" in request.GET:
        return one_hand(request, games, decisions, own_bots)
    context = {
        "league": match.tournament.league,
        "match": match,
        "review": review,
        "has_own_bot": own_bots is not None,
        "losses": review and review.losses.select_related("seat__player").order_by("seat"),
    }
    return render(request, "replay/replay.html", context | page_context(games, decisions))


def one_hand(
    request: HttpRequest,
    games: Sequence[Record],
    decisions: Sequence[Stored] | None,
    own_bots: move_notes.OwnBots | None = None,
    reader: Reader = ONLOOKER,
) -> HttpResponse:
    """Give the script the hand that it asks for. `decisions` is None until there is a review."""
    number = _index(request, "game", len(games))
    index = _index(request, "hand", len(games[number].match.hands))
    content = hand_content(games[number], index, reader)
    if decisions is not None:
        own = [each for each in decisions if (each["game"], each["hand"]) == (number, index)]
        content |= marks(games[number], index, own, reader)
    if own_bots:
        content |= move_notes.in_hand(own_bots, games, number, index)
    return JsonResponse(content)


def page_context(
    games: Sequence[Record], decisions: Sequence[Stored] | None, reader: Reader = ONLOOKER
) -> dict[str, object]:
    return {
        "hand_counts": [len(game.match.hands) for game in games],
        "pips": PIPS,
        "costliest": decisions and costliest_moves(games, decisions, reader),
        "review_limits": (reviews.MOST_GAMES, MAX_DECISIONS),
    }


# A CSRF token in the button would stop readers from sharing a cached match page. Anyone may ask,
# and a match is reviewed only once, so a forged or repeated request does no harm.
@csrf_exempt
@require_POST
def ask_for_review(request: HttpRequest, pk: int) -> HttpResponse:
    reviews.ask(access.match(request.user, pk), request.META["REMOTE_ADDR"])
    return redirect("replay", pk)


@require_safe
def tap_alone(request: HttpRequest) -> HttpResponse:
    """Show the form or, once the address names the players, the page for tapping."""
    form = TappingForm(request.GET if "players" in request.GET else None, request.GET.dict())
    if form.is_valid():
        # The address has an id, so that the same players can tap any number of matches.
        return _tapping_page(request, form.tapped, "alone", request.GET.get("id", ""))
    return render(request, "replay/tapping/new.html", {"form": form})


@require_safe
def tap_match(request: HttpRequest, pk: int) -> HttpResponse:
    match = entering.reload_match(access.match(request.user, pk, Role.SCORER).pk)
    if not match.takes_result or not all(match.sides):
        raise Conflict(_("This match is waiting for an earlier match or round."))
    if match.game == "other" or match.tournament.is_team_event:
        raise Conflict(_("The referee does not know this game, so it has no record."))
    league = match.tournament.league
    return _tapping_page(
        request, tapping.of_match(match), match.seating, match=match, league=league
    )


@csrf_exempt  # It reads no account and stores nothing.
@require_POST
def taps(request: HttpRequest) -> HttpResponse:
    """Return the position after the taps so far. With `review`, review one hand instead."""
    try:
        onlooker = tapping.follow(request.POST.get("match", ""))
        if (number := request.POST.get("review")) is not None:
            costliest = tapping.review_hand(onlooker, number, request.META["REMOTE_ADDR"])
            review = render_to_string("replay/tapping/review.html", {"costliest": costliest})
            return JsonResponse({"review": review})
    except Refusal as refusal:
        return JsonResponse({"detail": str(refusal)}, status=refusal.status)
    content = tapping.content(onlooker)
    parts = {
        name: render_to_string(f"replay/tapping/{name}.html", content) for name in ("ask", "sheet")
    }
    return JsonResponse(
        {
            **parts,
            "taken": onlooker.count,
            "stage": onlooker.stage,
            "table": tapping.table(onlooker),
            "record": onlooker.text(),
        }
    )


def _index(request: HttpRequest, name: str, count: int) -> int:
    try:
        return range(1, count + 1).index(int(request.GET.get(name, "1")))
    except ValueError:
        raise Http404 from None


def _tapping_page(
    request: HttpRequest, tapped: tapping.Tapped, place: str, own_id: str = "", **context: object
) -> HttpResponse:
    # The browser stores the taps under this key. Renaming a league's player does not change it.
    identity = tapped.model_dump_json(exclude={"players"} if context else None) + own_id
    context |= {
        "key": f"taps:{place}:{sha256(identity.encode()).hexdigest()[:16]}",
        "tapped": tapped.model_dump(),
        "game": labels.games()[tapped.game],
        "pips": PIPS,
    }
    return render(request, "replay/tapping/tap.html", context)
