"""The owner's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tournaments import access


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    access.site_owner(request.user)
    return render(request, "owner/page.html")
