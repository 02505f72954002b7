"""Help: the guides, the manual's contents, and its pages."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from tournaments.manual import contents, reading


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    context = {
        "guides": [reading.page(name) for name in contents.GUIDES],
        "chapters": [
            (chapter.title, [reading.page(name) for name in chapter.pages])
            for chapter in contents.CHAPTERS
        ],
    }
    return render(request, "manual/index.html", context)


@require_safe
def page(request: HttpRequest, page: str) -> HttpResponse:
    if page not in contents.PAGES:
        raise Http404
    beside = next((each.pages for each in contents.CHAPTERS if page in each.pages), contents.GUIDES)
    context = {"page": reading.page(page), "beside": [reading.page(name) for name in beside]}
    return render(request, "manual/page.html", context)


@require_safe
@cache_control(private=True, max_age=3600)
def picture(request: HttpRequest, picture: str) -> HttpResponse:
    if picture not in contents.PICTURES:
        raise Http404
    return HttpResponse((settings.MANUAL_FOLDER / f"{picture}.png").read_bytes(), "image/png")
