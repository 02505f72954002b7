"""The HTTP API. Each route finds its object through `access` and calls a service."""

from django.core.exceptions import PermissionDenied, RequestDataTooBig
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI
from ninja.errors import HttpError

from tournaments.api import (
    bots,
    entrants,
    exports,
    leagues,
    matches,
    members,
    ratings,
    tournaments,
    uploads,
)
from tournaments.api.requests import TokenAuth
from tournaments.errors import Refusal

api = NinjaAPI(
    title="Doublesix",
    version="1",
    description="Reading what is public needs no token. `doublesix user NAME` prints one.",
    auth=TokenAuth(),
    urls_namespace="api",
)
for module in (leagues, ratings, members, tournaments, entrants, matches, uploads, exports, bots):
    api.add_router("", module.router)


def _refuse(request: HttpRequest, error: Exception | type[Exception]) -> HttpResponse:
    match error:
        case Refusal():
            status, detail = error.status, str(error)
        case PermissionDenied():
            status, detail = 403, str(error)
        case Http404():
            status, detail = 404, _("Not found.")
        case HttpError(status_code=400) if isinstance(error.__cause__, RequestDataTooBig):
            status, detail = 413, _("The request is too large.")
        case HttpError(status_code=400):
            status, detail = 422, _("The body is not valid JSON.")
        case HttpError():
            status, detail = error.status_code, str(error)
        case _:
            status, detail = 413, _("The request is too large.")
    return api.create_response(request, {"detail": detail}, status=status)


@csrf_exempt
def not_found(request: HttpRequest, rest: str) -> HttpResponse:
    return _refuse(request, Http404())


for kind in (Refusal, PermissionDenied, Http404, HttpError, RequestDataTooBig):
    api.add_exception_handler(kind, _refuse)
