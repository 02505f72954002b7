"""Keeps answers out of shared caches. Unless told not to, a CDN keeps CSV, xlsx and zip files."""

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin


class PrivateByDefault(MiddlewareMixin):
    """List this middleware first, so that it sees every response."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response.setdefault("Cache-Control", "private, no-cache")
        return response
