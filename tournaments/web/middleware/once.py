"""Makes every form act once, however often a double click, a reload or a network sends it.

Each form has a random `once` field. A view that acts on a form redirects, and a repeat gets the
same redirect. A view that returns a page has changed nothing, so the form may be sent again.
A repeat of a form that is still being acted on gets a page that keeps it, and that asks again.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from threading import Lock
from typing import Any

from django.contrib import messages
from django.core.cache import cache
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from tournaments import receipts
from tournaments.models import SentForm
from tournaments.receipts import Receipt
from tournaments.web import pages, waiting_forms

# These two bound what visitors without an account can have stored.
MOST_ANONYMOUS = 10_000
LONGEST_ADDRESS = 1_000

_DOUBLE_CLICK = timedelta(seconds=1.5)
# After a double click, a browser drops the first response and its cookies, so a repeat sends them
# again. Cookies can hold secrets, so they are kept briefly, and never in the database.
_SECONDS_TO_KEEP_COOKIES = 60

_waiting = Lock()


class ActOnce:
    """List this middleware before those that set cookies, so that it sees their cookies."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        with receipts.one_request():
            response = self.get_response(request)
            if receipt := receipts.held():
                with suppress(DatabaseError):  # The answer is still true, and so is the receipt.
                    _remember(receipt, response)
        # Only now, since the sessions' middleware deletes the cookie of a session that has moved.
        if "first_cookies" in vars(request):
            response.cookies = vars(request)["first_cookies"]
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        if request.method != "POST" or "once" not in request.POST:
            return None
        # A form that was edited counts as a new one. The page for a repeat names its original.
        original = request.POST.get(waiting_forms.REPEATS)
        is_only_asking = bool(original) and "HX-Request" in request.headers
        original = original or _digest(request.path, form_contents(request))
        # With the origin, another site cannot have its reader sent the cookies of its own form.
        digest = _digest(original, request.headers.get("Origin"))
        if not is_only_asking and (
            _claim(request, digest) or (_wait_briefly(digest) and _claim(request, digest))
        ):
            return None
        sent = SentForm.objects.filter(digest=digest).first()
        if sent and not sent.has_expired and (sent.leads_to or (sent.writer and sent.is_abandoned)):
            return _repeat(request, sent, is_only_asking=is_only_asking)
        is_under_way = sent is not None and not (sent.is_abandoned or sent.has_expired)
        if is_only_asking and is_under_way:
            return HttpResponse(status=204)
        return waiting_forms.sent_twice(request, original, is_under_way=is_under_way)


def form_contents(request: HttpRequest) -> object:
    files = [(field, file.name, file.size) for field, file in request.FILES.dict().items()]  # type: ignore[union-attr]
    return sorted(request.POST.lists()), files


def _digest(*parts: object) -> str:
    return salted_hmac(__name__, ascii(parts), algorithm="sha256").hexdigest()


def _claim(request: HttpRequest, digest: str) -> bool:
    is_anonymous = not request.user.is_authenticated
    if receipt := receipts.claim(SentForm, digest, is_anonymous=is_anonymous):
        receipts.hold(receipt)
        if is_anonymous:
            oldest = receipt.sent.pk - MOST_ANONYMOUS
            SentForm.objects.filter(is_anonymous=True, pk__lte=oldest).delete()
    return receipt is not None


def _wait_briefly(digest: str) -> bool:
    """Wait for the first click of a double click, unless another thread is already waiting."""
    if not _waiting.acquire(blocking=False):
        return False
    try:
        unanswered = SentForm.objects.filter(digest=digest, leads_to="")
        while unanswered.filter(sent_at__gt=timezone.now() - _DOUBLE_CLICK).exists():
            time.sleep(0.05)
    finally:
        _waiting.release()
    return True


def _remember(receipt: Receipt, response: HttpResponse) -> None:
    leads_to = response.get("Location", "")
    if not leads_to or leads_to.startswith(f"{reverse('sign-in')}?next="):
        receipt.withdraw(has_failed=response.status_code >= 500)
        return
    cache.set(receipt.sent.digest, response.cookies, _SECONDS_TO_KEEP_COOKIES)
    receipt.keep(leads_to=leads_to if len(leads_to) <= LONGEST_ADDRESS else reverse("home"))


def _repeat(request: HttpRequest, sent: SentForm, *, is_only_asking: bool) -> HttpResponse:
    address = sent.leads_to or pages.to_the_page_above(request)["Location"]
    response = (HttpResponseClientRedirect if is_only_asking else HttpResponseRedirect)(address)
    if (cookies := cache.get(sent.digest)) is not None:
        vars(request)["first_cookies"] = cookies
    else:
        messages.info(request, _("That form had already gone through, so it was not repeated."))
    return response
