"""Makes a request to the API act once, however often it is sent with one `Idempotency-Key`.

A request that succeeds is remembered for a day, and a repeat of it gets the same response.
A request that was refused has changed nothing, so the client may send it again. So has one
that a crash cut short before its write.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from tournaments import receipts
from tournaments.accounts.users import user_with_token
from tournaments.models import SentRequest
from tournaments.web.middleware.once import form_contents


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
        digest = _digest(user.pk, key)
        if (receipt := receipts.claim(SentRequest, digest, contents=contents)) is None:
            return _repeat(SentRequest.objects.filter(digest=digest).first(), contents)
        response = None
        try:
            with receipts.one_request():
                receipts.hold(receipt)
                response = view(request, **arguments)
            return response
        finally:
            with suppress(DatabaseError):  # The answer is still true, and so is the receipt.
                _remember(receipt, response)

    return once


def _body(request: HttpRequest) -> object:
    """Return what was sent. A multipart body is parsed, since its boundary changes each time."""
    return form_contents(request) if request.content_type == "multipart/form-data" else request.body


def _digest(*parts: object) -> str:
    return salted_hmac(__name__, ascii(parts), algorithm="sha256").hexdigest()


def _remember(receipt: receipts.Receipt, response: HttpResponse | None) -> None:
    if response is None:
        receipt.withdraw(has_failed=True)
    # An answer that holds a secret says "no-store".
    elif response.status_code >= 300 or "no-store" in response.get("Cache-Control", ""):
        receipt.withdraw(has_failed=False)
    else:
        receipt.keep(status=response.status_code, answer=response.text)


def _repeat(sent: SentRequest | None, contents: str) -> HttpResponse:
    if sent and sent.contents != contents:
        detail = _("This Idempotency-Key was used for a different request.")
        return JsonResponse({"detail": detail}, status=422)
    if sent and sent.status:
        return HttpResponse(sent.answer, content_type="application/json", status=sent.status)
    if sent and sent.writer and sent.is_abandoned:
        detail = _("The first request with this Idempotency-Key went through. Its answer was lost.")
        return JsonResponse({"detail": detail, "went_through": True}, status=409)
    detail = _("The first request with this Idempotency-Key has not been answered yet.")
    return JsonResponse({"detail": detail}, status=409, headers={"Retry-After": "1"})
