"""Recording a match by tapping its tiles, for a league or alone."""

from hashlib import sha256

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from tournaments import access, labels
from tournaments.errors import Conflict, Refusal
from tournaments.models import Role
from tournaments.replay import tapping
from tournaments.replay.pips import PIPS
from tournaments.replay.web.tapping_forms import TappingForm
from tournaments.results import entering


@require_safe
def alone(request: HttpRequest) -> HttpResponse:
    """Show the form or, once the address names the players, the page for tapping."""
    form = TappingForm(request.GET if "players" in request.GET else None, request.GET.dict())
    if form.is_valid():
        return _page(request, form.tapped, "alone")
    return render(request, "replay/tapping/new.html", {"form": form})


@require_safe
def of_match(request: HttpRequest, pk: int) -> HttpResponse:
    match = entering.reload_match(access.match(request.user, pk, Role.SCORER).pk)
    if not match.takes_result or not all(match.sides):
        raise Conflict(_("This match is waiting for an earlier match or round."))
    if match.game == "other" or match.tournament.is_team_event:
        raise Conflict(_("The referee does not know this game, so it has no record."))
    league = match.tournament.league
    return _page(request, tapping.of_match(match), match.seating, match=match, league=league)


@csrf_exempt  # It reads no account and stores nothing.
@require_POST
def taps(request: HttpRequest) -> HttpResponse:
    """Say where the taps so far lead or, with `review`, what the moves of one hand cost."""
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


def _page(
    request: HttpRequest, tapped: tapping.Tapped, place: str, **context: object
) -> HttpResponse:
    # The browser keeps the taps under this key. A match's key outlasts a change of name.
    identity = tapped.model_dump_json(exclude={"players"} if context else None)
    context |= {
        "key": f"taps:{place}:{sha256(identity.encode()).hexdigest()[:16]}",
        "tapped": tapped.model_dump(),
        "game": labels.games()[tapped.game],
        "pips": PIPS,
    }
    return render(request, "replay/tapping/tap.html", context)
