"""The pages that a browser shows while the site starts again, and once it has stopped."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments import access
from tournaments.owner import controls


def restart(then: str) -> HttpResponse:
    """Start the site again, and answer a form with a page that goes to `then` when it is back."""
    controls.ask(controls.Wish.RESTART)
    return redirect(reverse("restarting", query={"run": controls.RUN, "next": then}))


@require_safe
@never_cache
def restarting(request: HttpRequest) -> HttpResponse:
    """Anybody may ask, since a restore can end the session of the owner who is waiting."""
    then = request.GET.get("next", "")
    if not (then.startswith("/") and url_has_allowed_host_and_scheme(then, None)):
        then = reverse("home")
    is_waiting = controls.asked() is controls.Wish.RESTART or controls.serving is None
    if request.GET.get("run") != controls.RUN or not is_waiting:
        # The script's question follows no redirect, which would use up the next page's messages.
        return HttpResponse(status=204) if request.method == "HEAD" else redirect(then)
    controls.note_last_page()
    return render(request, "owner/restarting.html", {"serving": controls.serving})


@require_safe
@never_cache
def stopped(request: HttpRequest) -> HttpResponse:
    access.site_owner(request.user)
    if controls.asked() is not controls.Wish.STOP:
        return redirect("owner")
    controls.note_last_page()
    return render(request, "owner/stopped.html")
