"""Follows the links from a league's page as a visitor would, and makes a file of each answer."""

import json
from collections import deque
from functools import partial

from django.contrib.auth.models import AnonymousUser
from django.http import Http404, HttpResponse, QueryDict
from django.urls import resolve
from django.utils import timezone, translation
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.errors import Refusal
from tournaments.models import League
from tournaments.publishing.extent import Extent
from tournaments.publishing.folders import FRONT_PAGE
from tournaments.publishing.web import markup, static_files
from tournaments.publishing.web.addresses import Address, Addresses
from tournaments.web.for_files import FileRequest

# Only this script and the front page hold the time, so other pages change only with their content.
STAMP = "made.js"


def files_of(league: League, language: str) -> dict[str, bytes]:
    """Return the files by name. The two that say when they were made come last."""
    with translation.override(language), timezone.override(league.zone):
        return _Crawl(league).files()


class _Crawl:
    def __init__(self, league: League) -> None:
        self._extent = Extent(league)
        self._addresses = Addresses(self._extent)
        now = date_format(timezone.localtime(), "DATETIME_FORMAT")
        self._stamp = _("Published %(time)s (%(zone)s)") % {"time": now, "zone": league.time_zone}
        self._pages: dict[Address, markup.Page] = {}
        self._files: dict[str, bytes] = {}
        self._names: dict[Address, str] = {}
        self._redirects: dict[Address, Address] = {}
        self._static_names: dict[str, str | None] = {f"/{STAMP}": STAMP}

    def files(self) -> dict[str, bytes]:
        waiting = deque([self._addresses.front_page])
        seen = set(waiting)
        while waiting:
            for address in self._visit(waiting.popleft()):
                if address not in seen:
                    seen.add(address)
                    waiting.append(address)
        while self._pages:
            address, page = self._pages.popitem()
            linked = markup.with_links(page, partial(self._new_reference, address))
            self._files[self._names[address]] = linked
        script = f'document.getElementById("made").textContent = {json.dumps(self._stamp)};\n'
        self._files[FRONT_PAGE] = self._files.pop(FRONT_PAGE)
        return self._files | {STAMP: script.encode()}

    def _visit(self, address: Address) -> list[Address]:
        """Keep the answer at an address, and return the addresses to which it leads."""
        try:
            answer = self._answer(address)
        except (Http404, Refusal):  # Such as a calendar that has too many fixtures.
            if address == self._addresses.front_page:
                raise
            return []
        if "Location" in answer:
            if target := self._addresses.find(answer["Location"], address):
                self._redirects[address] = target
            return [target] if target else []
        self._names[address] = name = self._addresses.file_name(address)
        if not name.endswith(".html"):
            self._files[name] = answer.content
            return []
        self._pages[address] = page = markup.without_forms(answer.text, address)
        found = (self._addresses.find(each, address) for each in page.references)
        return [each for each in found if each]

    def _answer(self, address: Address) -> HttpResponse:
        request = FileRequest()
        request.method, request.user = "GET", AnonymousUser()
        request.path = request.path_info = address.path
        query = address.url.partition("?")[2]
        request.GET = QueryDict(query)
        request.META = {"HTTP_HOST": "localhost", "QUERY_STRING": query}
        request.resolver_match = route = resolve(address.path)
        if address == self._addresses.front_page:
            vars(request)["stamp"] = self._stamp
        if address.route == "player":
            vars(request)["is_brief"] = route.kwargs["pk"] not in self._extent.players_in_full
        answer: HttpResponse = route.func(request, **route.kwargs)
        return answer

    def _new_reference(self, source: Address, url: str) -> str | None:
        if url.startswith("#"):
            return url
        fragment = ""
        if target := self._addresses.find(url, source):
            name = self._names.get(self._redirects.get(target, target))
            fragment = "".join(url.partition("#")[1:])
        else:
            name = self._static_name(url)
        return name and _relative(name, self._names[source]) + fragment

    def _static_name(self, url: str) -> str | None:
        if url not in self._static_names:
            needed = static_files.files_for(url)
            self._files |= needed
            self._static_names[url] = next(iter(needed), None)
        return self._static_names[url]


def _relative(name: str, source: str) -> str:
    folder = source[: source.rfind("/") + 1]
    return (
        name.removeprefix(folder) if name.startswith(folder) else "../" * source.count("/") + name
    )
