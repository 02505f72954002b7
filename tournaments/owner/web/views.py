"""The owner's page."""

from itertools import islice

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from tournaments import access, questions
from tournaments.errors import Conflict, in_words
from tournaments.owner import controls, in_play, preferences
from tournaments.owner.web import away
from tournaments.web import addresses

_MOST_NAMED = 3


@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    access.site_owner(request.user)
    serving, address = controls.serving, addresses.public(request, "")
    is_everywhere = bool(serving and serving.host in addresses.EVERY_INTERFACE)
    has_others = is_everywhere and not settings.SITE_URL
    context = {
        "serving": serving,
        "is_everywhere": is_everywhere,
        "fixed_address": settings.SITE_URL,
        "address": "" if addresses.trouble(request, address) == "loopback" else address,
        "other_addresses": [
            each for each in (addresses.own_sites(request) if has_others else []) if each != address
        ],
        "phone_has_connected": addresses.has_been_reached(address),
        "can_stop": _can_stop(),
    }
    return render(request, "owner/page.html", context)


@require_POST
def phones(request: HttpRequest) -> HttpResponse:
    access.site_owner(request.user)
    if controls.serving is None or controls.serving.is_host_fixed:
        raise Conflict(_("How this site was started decides who can connect, so this page cannot."))
    may_connect = "allow" in request.POST
    if not may_connect:
        consequences = _what_is_in_play()
        if not addresses.is_local(request.build_absolute_uri()):
            consequences.append(_("The address that you are using now will stop working."))
        _confirm(consequences, _("Disconnect phones"))
    try:
        with preferences.changing() as chosen:
            chosen.phones_may_connect = may_connect
    except OSError as error:
        raise Conflict(_("That could not be saved: %s") % in_words(error)) from error
    return away.restart(reverse("owner"))


@require_POST
def stop(request: HttpRequest) -> HttpResponse:
    access.site_owner(request.user)
    if not _can_stop():
        raise Conflict(_("Another program runs this site, so stop it there."))
    _confirm(_what_is_in_play(), _("Stop the site"))
    controls.ask(controls.Wish.STOP)
    return redirect("stopped")


def _can_stop() -> bool:
    """A container that is given its host is a service, which would only be started again."""
    serving = controls.serving
    return serving is not None and not (serving.is_host_fixed and addresses.is_in_a_container())


def _what_is_in_play() -> list[str]:
    sentences = []
    if names := [str(each) for each in islice(in_play.tournaments(), _MOST_NAMED)]:
        sentences.append(_("Still being played: %s.") % "; ".join(names))
    if in_play.has_rooms():
        sentences.append(_("People are playing in rooms."))
    return sentences


def _confirm(consequences: list[str], go_on: str) -> None:
    if consequences:
        cut_off = _("Nothing is lost, but players will not be able to reach the site.")
        questions.confirm(" ".join([*consequences, cut_off]), go_on)
