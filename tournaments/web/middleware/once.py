"""Makes every form act once, however often a double click, a reload or a network sends it.

Each form has a random `once` field. A view that acts on a form redirects, and a repeat gets the
same redirect. A view that returns a page has changed nothing, so the form may be sent again.
"""

import time
from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from tournaments.errors import Conflict
from tournaments.models import SentForm
from tournaments.web import pages

REMEMBERED = timedelta(days=1)
_SECONDS_TO_WAIT = 30
# After a double click, a browser drops the first response and its cookies, so a repeat sends them
# again. Cookies can hold secrets, so they are kept briefly, and never in the database.
_SECONDS_TO_KEEP_COOKIES = 60


class ActOnce(MiddlewareMixin):
    """List this middleware before those that set cookies, so that it sees their cookies."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if sent := getattr(request, "sent_form", None):
            _remember(sent, response)
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        if request.method != "POST" or "once" not in request.POST:
            return None
        digest, give_up_at = _digest(request), time.monotonic() + _SECONDS_TO_WAIT
        while time.monotonic() < give_up_at:
            sent, is_first = SentForm.objects.get_or_create(digest=digest)
            if is_first:
                vars(request)["sent_form"] = sent
                return None
            if sent.leads_to:
                return _repeat(request, sent)
            time.sleep(0.05)
        message = _("This form was already sent. Check whether it went through.")
        return pages.refused(request, Conflict(message))


def form_contents(request: HttpRequest) -> object:
    files = [(field, file.name, file.size) for field, file in request.FILES.dict().items()]  # type: ignore[union-attr]
    return sorted(request.POST.lists()), files


def _digest(request: HttpRequest) -> str:
    """Hash the form's contents too, so that a form that was edited counts as a new one."""
    contents = ascii((request.path, form_contents(request)))
    return salted_hmac(__name__, contents, algorithm="sha256").hexdigest()


def _remember(sent: SentForm, response: HttpResponse) -> None:
    leads_to = response.get("Location", "")
    if not leads_to or leads_to.startswith(f"{reverse('sign-in')}?next="):
        sent.delete()
        return
    cache.set(sent.digest, response.cookies, _SECONDS_TO_KEEP_COOKIES)
    SentForm.objects.filter(pk=sent.pk).update(leads_to=leads_to)
    SentForm.objects.filter(sent_at__lt=timezone.now() - REMEMBERED).delete()


def _repeat(request: HttpRequest, sent: SentForm) -> HttpResponse:
    response = HttpResponseRedirect(sent.leads_to)
    if (cookies := cache.get(sent.digest)) is not None:
        response.cookies = cookies
    else:
        messages.info(request, _("That form had already been sent, so it was not repeated."))
    return response
