"""What a page or the API says when a request fails through no fault of its sender."""

import sys

from django.db import InterfaceError, InternalError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

# PostgreSQL's refusal to write to a read-only database is an `InternalError`.
_DATABASE_TROUBLE = (OperationalError, InterfaceError, InternalError)


def server_error(request: HttpRequest) -> HttpResponse:
    """Answer without using the database. Django calls this while it handles the exception."""
    status, detail = 500, _("The fault is ours, and it is in the log of the site.")
    headers = {"Cache-Control": "no-store"}
    if isinstance(sys.exception(), _DATABASE_TROUBLE):
        status, detail = 503, _("The site cannot use its database. Try again shortly.")
        headers["Retry-After"] = "5"
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": detail}, status=status, headers=headers)
    return HttpResponse(render_to_string(f"{status}.html"), status=status, headers=headers)
