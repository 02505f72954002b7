"""Makes every embed and picture a visitor's view, and lets other sites frame embeds alone."""

from collections.abc import Callable

from csp.decorators import csp_replace
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound, QueryDict
from django.urls import is_valid_path
from django.utils.http import urlencode

from tournaments.web.sharing import pictures, wishes
from tournaments.web.sharing.wishes import Wish


class Embeds:
    """List this after the content security policy, and before whatever reads a cookie."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if (wish := _wish(request)) is None:
            return self.get_response(request)
        _become_a_visitor(request)
        _keep_known_choices(request, wish)
        vars(request)["wish"] = wish
        response = self.get_response(request)
        response.cookies.clear()  # They would replace those that the reader really has.
        if response.status_code not in (200, 304):
            return response
        if "followed" not in vars(request):  # It is not a league's page, so it is not bare.
            return HttpResponseNotFound(headers={"X-Frame-Options": "DENY"})
        return _framable(request, response) if wish.kind == "embed" else response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return error.response if isinstance(error, pictures.Drawn) else None


def _wish(request: HttpRequest) -> Wish | None:
    if request.method not in ("GET", "HEAD") or request.GET.keys().isdisjoint(("embed", "png")):
        return None
    found = is_valid_path(request.path_info)
    return wishes.read(found.url_name, request.GET) if found else None


def _become_a_visitor(request: HttpRequest) -> None:
    name = settings.LANGUAGE_COOKIE_NAME
    language = _language(request) or request.COOKIES.get(name)
    request.COOKIES = {name: language} if language else {}
    for header in ("HTTP_COOKIE", "HTTP_AUTHORIZATION", "HTTP_SIGNED_IN"):
        request.META.pop(header, None)
    vars(request).pop("headers", None)  # It is a cached copy of `META`.


def _keep_known_choices(request: HttpRequest, wish: Wish) -> None:
    """Links are built from `GET`, and lead to whole pages. Updates and caches go by the address."""
    choices = wishes.choices(request)
    own = {"embed": "1", "part": wish.key} if wish.kind == "embed" else {"png": wish.key}
    if wish.kind == "preview":
        own["preview"] = "1"
    if language := _language(request):
        own["lang"] = language
    request.META["QUERY_STRING"] = urlencode(choices | own)
    request.GET = QueryDict(urlencode(choices))


def _language(request: HttpRequest) -> str:
    asked = request.GET.get("lang", "")
    return asked if asked in dict(settings.LANGUAGES) else ""


def _framable(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    del response["X-Frame-Options"]
    # The library offers this only as a view's decorator, which marks the view's response.
    csp_replace({"frame-ancestors": ["*"]})(lambda _request: response)(request)
    return response
