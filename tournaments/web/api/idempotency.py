"""Makes a request to the API act once, however often it is sent with one `Idempotency-Key`.

A request that succeeds is remembered for a day, and a repeat of it gets the same response.
A request that was refused has changed nothing, so the client may send it again.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from tournaments.accounts.users import user_with_token
from tournaments.models import SentRequest
from tournaments.web.middleware.once import REMEMBERED, form_contents


def once_for_each_key(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def once(request: HttpRequest, **arguments: Any) -> HttpResponse:
        key = request.headers.get("Idempotency-Key")
        token = request.headers.get("Authorization", "").partition(" ")[2]
        if not (key and request.method != "GET" and (user := user_with_token(token))):
            return view(request, **arguments)
        try:
            contents = _digest(request.method, request.path, _body(request))
        except RequestDataTooBig:  # The view reports this error itself.
            return view(request, **arguments)
        SentRequest.objects.filter(sent_at__lt=timezone.now() - REMEMBERED).delete()
        sent, is_first = SentRequest.objects.get_or_create(
            digest=_digest(user.pk, key), defaults={"contents": contents}
        )
        if not is_first:
            return _repeat(sent, contents)
        try:
            response = view(request, **arguments)
            # An answer that holds a secret says "no-store".
            if response.status_code < 300 and "no-store" not in response.get("Cache-Control", ""):
                sent.status, sent.answer = response.status_code, response.text
                sent.save()
        finally:
            if sent.status is None:
                sent.delete()
        return response

    return once


def _body(request: HttpRequest) -> object:
    """Return what was sent. A multipart body is parsed, since its boundary changes each time."""
    return form_contents(request) if request.content_type == "multipart/form-data" else request.body


def _digest(*parts: object) -> str:
    return salted_hmac(__name__, ascii(parts), algorithm="sha256").hexdigest()


def _repeat(sent: SentRequest, contents: str) -> HttpResponse:
    if sent.contents != contents:
        detail = _("This Idempotency-Key was used for a different request.")
        return JsonResponse({"detail": detail}, status=422)
    if sent.status is None:
        detail = _("The first request with this Idempotency-Key has not been answered yet.")
        return JsonResponse({"detail": detail}, status=409, headers={"Retry-After": "1"})
    return HttpResponse(sent.answer, content_type="application/json", status=sent.status)
