"""Requesting every route of the site's URL table, and reading what comes back."""

import gzip
import io
import re
import zipfile
from copy import deepcopy
from html import unescape
from itertools import product
from urllib.parse import parse_qsl, urljoin, urlsplit

from django.db import transaction
from django.urls import URLPattern, get_resolver

_PARAMETER = re.compile(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>")


def routes(resolver=None, prefix=""):
    """Every route's pattern, with a parameter as `{name}`. The API and the admin are included."""
    for entry in (resolver or get_resolver()).url_patterns:
        part = _PARAMETER.sub(lambda found: f"{{{found[1] or found[2]}}}", str(entry.pattern))
        pattern = prefix + part.strip("^$")
        yield from [pattern] if isinstance(entry, URLPattern) else routes(entry, pattern)


def paths(values):
    """Fill each route in every way. `values` is by a parameter's name or by the folder above it.

    A parameter that is in neither is tried with `values["anything"]`.
    """
    for route in dict.fromkeys(routes()):
        found = re.findall(r"(?:([\w-]+)/)?\{(\w+)\}", route)
        choices = [values.get(name) or values.get(at) or values["anything"] for at, name in found]
        for chosen in product(*choices):
            yield "/" + re.sub(r"\{\w+\}", "{}", route).format(*chosen)


def walk(client, starts, typed):
    """Yield each path with the text of an answer: to a GET, and to a form that holds `typed`.

    Links that add a query are followed, once for each path and set of names.
    """
    waiting, seen = [(path, "", "") for path in starts], set()
    for path, query, by_link in waiting:
        answer = _undone(client, "get", f"{path}?{query}")
        yield by_link + path, text_of(answer)
        if not query and answer.status_code != 404:
            is_api = path.startswith("/api/")
            options = {"content_type": "application/json"} if is_api else {}
            yield path, text_of(_undone(client, "post", path, typed, **options))
        for link in re.findall(r'href="([/?][^"]*)"', answer.content.decode(errors="replace")):
            to = urlsplit(urljoin(path, unescape(link)))
            kind = re.sub(r"\d+", "", to.path), *sorted(dict(parse_qsl(to.query)))
            if to.query and kind not in seen:
                seen.add(kind)
                # A captain's page gives the key to the team's calendar, so the link opens that too.
                is_captains = path.startswith("/captains/") and to.path.endswith(".ics")
                waiting.append((to.path, to.query, f"{path} " if is_captains else ""))


def text_of(answer):
    """An answer's headers, cookies and body in lower case, with archives and workbooks opened."""
    body = answer.getvalue()
    if answer.get("Content-Encoding") == "gzip":
        body = gzip.decompress(body)
    text = _opened(body).replace("\r\n ", "")  # A calendar folds its long lines.
    said = [str(each) for each in getattr(answer.wsgi_request, "_messages", ())]
    return "\n".join([*(f"{k}: {v}" for k, v in answer.headers.items()), *said, text]).lower()


def _opened(data):
    if not data.startswith(b"PK"):
        return data.decode(errors="replace")
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return "\n".join(name + _opened(archive.read(name)) for name in archive.namelist())


def _undone(client, method, *args, **options):
    cookies = deepcopy(client.cookies)  # One of the routes signs out.
    with transaction.atomic():
        answer = getattr(client, method)(*args, **options)
        transaction.set_rollback(True)
    client.cookies = cookies
    return answer
