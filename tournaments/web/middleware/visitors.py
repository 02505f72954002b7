"""Turns a view's refusal or question into a page that explains it, and says how to go on."""

import json
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone

from tournaments import questions
from tournaments.errors import Refusal
from tournaments.web import addresses, live, pages, waiting_forms


class Visitors:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        addresses.note_visitor(request)
        is_api = request.path.startswith("/api/")
        is_form = request.method == "POST" and not is_api
        # `access` activates a league's time zone, which must not outlast the request.
        with (
            timezone.override(None),
            questions.answered_by(questions.Caller(request.POST, is_at_a_page=True))
            if is_form
            else nullcontext(),
        ):
            response = self.get_response(request)
        live.name_the_topic(request, response)
        if response.status_code == 405 and is_api:
            response.content = json.dumps({"detail": f"Use {response['Allow']}."})
            response["Content-Type"] = "application/json"
        elif response.status_code == 405 and request.method == "GET":
            return pages.to_the_page_above(request)
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        """Tell a page that updates itself that its reader is no longer signed in."""
        if request.headers.get("Signed-In") and not request.user.is_authenticated:
            return HttpResponse(status=401)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, live.UpToDate):
            return HttpResponse(status=204)
        if isinstance(error, questions.Unanswered):
            return waiting_forms.ask(request, error.questions)
        if isinstance(error, Refusal):
            return pages.refused(request, error)
        if request.user.is_authenticated:
            return None
        # Someone whose session has ended gets a 404 from a private league, so offer to sign in.
        is_hidden = isinstance(error, Http404) and "once" in request.POST
        if isinstance(error, PermissionDenied) or is_hidden:
            return waiting_forms.sign_in_first(request)
        return None
