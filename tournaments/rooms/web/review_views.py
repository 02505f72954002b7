"""The replay of a room, the review of a seat's moves, and trying its mistakes again."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from engine import advice
from engine.match_rules import SEATS
from engine.records import Record
from tournaments import access
from tournaments.errors import Invalid
from tournaments.replay import words
from tournaments.replay.marks import Stored, place_of
from tournaments.replay.pips import PIPS
from tournaments.replay.web import views as replay_views
from tournaments.rooms import playing, practice, readers, reviews
from tournaments.web import pages


@never_cache
@require_safe
def replay(request: HttpRequest, token: str) -> HttpResponse:
    """Replay the hands that are over, with the review of this seat's moves."""
    seat = access.room_seat(token)
    room = seat.room
    is_waiting = room.wants_review and room.decisions is None
    if "waiting" in request.GET:
        return HttpResponse(status=204) if is_waiting else HttpResponseClientRefresh()
    game = playing.record_of(room)
    if not game.match.hands:
        return redirect(seat)
    own, reader = reviews.decisions_of(seat), readers.of(seat)
    if "hand" in request.GET:
        return replay_views.one_hand(request, [game], own, reader=reader)
    context = {
        "seat": seat,
        "room": room,
        "review": room.wants_review and {"is_done": not is_waiting},
        "loss": room.losses[seat.number] if room.losses else None,
        "mistakes": len(reviews.mistakes_of(seat)),
        "first_place": own is not None and "costliest" in request.GET and _first_place(game, own),
    }
    return render(
        request, "rooms/replay.html", context | replay_views.page_context([game], own, reader)
    )


@require_POST
def ask_for_review(request: HttpRequest, token: str) -> HttpResponse:
    seat = access.room_seat(token)
    with pages.refusals_as_messages(request):
        reviews.ask(seat, request.META["REMOTE_ADDR"])
    return redirect(f"{reverse('room-replay', args=[token])}?costliest")


@never_cache
@require_safe
def try_again(request: HttpRequest, token: str, number: int) -> HttpResponse:
    """Set up one of this seat's mistakes. With `?move=`, judge that move and show the better."""
    seat = access.room_seat(token)
    mistakes = reviews.mistakes_of(seat)
    if not mistakes:
        return redirect("room-replay", token)
    if not 1 <= number <= len(mistakes):
        raise Http404
    exercise = practice.Exercise.of(seat, mistakes[number - 1])
    answer, refusal = None, ""
    if "move" in request.GET:
        try:
            answer = exercise.answer(request.GET["move"])
        except Invalid as error:
            refusal = str(error)
    seen, game = exercise.seen(), words.labelled(exercise.game, exercise.reader)
    scene, tables = seen["scenes"][-1], seen["tables"]
    better = exercise.better_tile(tables) if answer else None
    context = {
        "seat": seat,
        "number": number,
        "count": len(mistakes),
        "pips": PIPS,
        "drawing": {"tables": tables, "scene": scene, "better": better},
        "scene": scene,
        "told": seen["told"],
        "players": [
            {"letter": SEATS[at], "name": name, "tiles": tiles, "has_passed": at in scene["passed"]}
            for at, (name, tiles) in enumerate(zip(game.players, scene["counts"], strict=True))
        ],
        "scores": list(zip(game.side_names, scene["scores"], strict=True)),
        "choices": exercise.choices(),
        "answer": answer,
        "refusal": refusal,
        "place": place_of(playing.record_of(seat.room), exercise.decision),
    }
    return render(request, "rooms/again.html", context, status=400 if refusal else 200)


def _first_place(game: Record, own: list[Stored]) -> str:
    """Choose the costliest move or, if none cost anything, the match's first."""
    costliest = advice.costliest(own, lambda each: each["cost"])
    return place_of(game, costliest[0]) if costliest else "game=1&hand=1&move=1"
