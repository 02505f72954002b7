"""The HTTP API. Each route finds its object through `access`, and calls a feature's logic."""

from django.core.exceptions import PermissionDenied, RequestDataTooBig
from django.http import Http404, HttpRequest, HttpResponse
from django.http.request import RawPostDataException
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from ninja.errors import HttpError

from tournaments.errors import Refusal
from tournaments.questions import Unanswered
from tournaments.web.api import questions
from tournaments.web.api.idempotency import once_for_each_key
from tournaments.web.api.openapi import DocumentedAPI
from tournaments.web.api.origins import open_to_any_origin
from tournaments.web.api.requests import TokenAuth

api = DocumentedAPI(
    title="Doublesix",
    version="1",
    description="Public data needs no token. To get a token, run `doublesix user NAME`.",
    auth=TokenAuth(),
    parser=questions.ParserWithoutAnswers(),
    urls_namespace="api",
)
api.add_decorator(questions.taking_answers)
api.add_decorator(once_for_each_key, mode="view")
api.add_decorator(open_to_any_origin, mode="view")


def _refuse(request: HttpRequest, error: Exception | type[Exception]) -> HttpResponse:
    match error:
        case Unanswered():
            return api.create_response(request, questions.as_json(error), status=409)
        case Refusal():
            status, detail = error.status, str(error)
        case PermissionDenied():
            status, detail = 403, str(error)
        case Http404():
            status, detail = 404, _("Not found.")
        case RawPostDataException():  # The route wants the body, which has been read as a form.
            status, detail = 422, _("The body is not valid JSON.")
        case HttpError(status_code=400) if not isinstance(error.__cause__, RequestDataTooBig):
            status, detail = 422, _("The body is not valid JSON.")
        case HttpError() if error.status_code != 400:
            status, detail = error.status_code, str(error)
        case _:
            status, detail = 413, _("The request is too large.")
    return api.create_response(request, {"detail": detail}, status=status)


@csrf_exempt
@open_to_any_origin
def not_found(request: HttpRequest, rest: str) -> HttpResponse:
    return _refuse(request, Http404())


for kind in (
    Unanswered,
    Refusal,
    PermissionDenied,
    Http404,
    HttpError,
    RequestDataTooBig,
    RawPostDataException,
):
    api.add_exception_handler(kind, _refuse)
