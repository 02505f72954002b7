"""Lets a script on any site read what the API tells everybody."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse


def open_to_any_origin(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A browser hides an answer with this header from a script that sent cookies."""

    @wraps(view)
    def opened(request: HttpRequest, **arguments: Any) -> HttpResponse:
        response = view(request, **arguments)
        if request.method in ("GET", "HEAD") and "Authorization" not in request.headers:
            response["Access-Control-Allow-Origin"] = "*"
        return response

    return opened
