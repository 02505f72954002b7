"""Requests and answers as whole things, so that no thread ever waits for a client."""

import json
import random
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from http import HTTPStatus
from io import BytesIO
from ipaddress import IPv6Address, ip_address, ip_network
from typing import IO, Any, NamedTuple

from django.conf import settings
from django.http import parse_cookie

Scope = dict[str, Any]


@dataclass
class Request:
    method: str
    scheme: str
    path: str
    query: str
    headers: dict[str, str]  # Their names are in lower case.
    address: str
    body: IO[bytes] = field(default_factory=BytesIO)
    size: int = 0

    @classmethod
    def of(cls, scope: Scope) -> "Request":
        headers: dict[str, str] = {}
        for raw_name, raw_value in scope["headers"]:
            name, value = raw_name.decode("latin-1"), raw_value.decode("latin-1")
            if "_" in name:  # WSGI would mistake it for the header that has a hyphen there.
                continue
            separator = "; " if name == "cookie" else ", "
            headers[name] = headers[name] + separator + value if name in headers else value
        peer = (scope["client"] or [""])[0]
        return cls(
            method=scope["method"],
            scheme="https" if _forwarded(headers, "proto") == "https" else "http",
            path=scope["path"],
            query=scope["query_string"].decode("ascii"),
            headers=headers,
            address=_subscriber(_forwarded(headers, "for")) or _subscriber(peer),
        )

    @cached_property
    def cookies(self) -> dict[str, str]:
        return parse_cookie(self.headers.get("cookie", ""))

    @property
    def is_read(self) -> bool:
        return self.method in ("GET", "HEAD")

    @property
    def has_credentials(self) -> bool:
        """Say whether it claims an account. Only Django can tell whether that is true."""
        return "authorization" in self.headers or settings.SESSION_COOKIE_NAME in self.cookies


def _forwarded(headers: dict[str, str], what: str) -> str:
    """Return what the outermost of the site's own proxies said. A client can forge the rest."""
    if not settings.PROXIES:
        return ""
    return headers.get(f"x-forwarded-{what}", "").split(",")[-settings.PROXIES :][0].strip()


@lru_cache(maxsize=10_000)
def _subscriber(text: str) -> str:
    """Return the address that limits are counted by. In IPv6 one subscriber has a whole /64."""
    if text.count(":") == 1 or "]" in text:  # Some proxies add the port.
        text = text.lstrip("[").partition("]" if "]" in text else ":")[0]
    try:
        address = ip_address(text)
    except ValueError:
        return ""
    if not isinstance(address, IPv6Address) or address.is_loopback:
        return str(address)
    return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False).network_address)


class Answer(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes

    def header(self, name: str) -> str:
        wanted = name.lower().encode()
        return next((value.decode("latin-1") for key, value in self.headers if key == wanted), "")


class Refusal(NamedTuple):
    """What the server says by itself. It has both languages, since it does not ask Django."""

    status: HTTPStatus
    for_a_program: str
    english: str
    spanish: str


BUSY = Refusal(
    HTTPStatus.SERVICE_UNAVAILABLE,
    "The site is busy. Try again shortly.",
    "The site is busy. This page will try again by itself in a few seconds.",
    "El sitio está ocupado. Esta página volverá a intentarlo en unos segundos.",
)
BUSY_FOR_A_FORM = BUSY._replace(
    english="The site is busy, and has done nothing. Reload this page to send the form again.",
    spanish="El sitio está ocupado y no ha hecho nada. Recarga esta página para reenviar el "
    "formulario.",
)
TOO_LARGE = Refusal(
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    "The request is too large.",
    "That is too large to send. Go back, and choose a smaller file.",
    "Es demasiado grande para enviarlo. Vuelve atrás y elige un archivo más pequeño.",
)
_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>Doublesix</title>
<p>{english}<p lang="es">{spanish}</html>"""


def busy(request: Request) -> Answer:
    pause = str(random.randint(2, 10))  # So that a crowd does not come back all at once.
    if request.is_read:
        return refuse(request, BUSY, {"retry-after": pause, "refresh": pause})
    return refuse(request, BUSY_FOR_A_FORM, {"retry-after": pause})


def refuse(request: Request, refusal: Refusal, headers: dict[str, str]) -> Answer:
    kind, text = "text/html; charset=utf-8", _PAGE.format(**refusal._asdict())
    if request.path.startswith("/api/"):
        kind, text = "application/json", json.dumps({"detail": refusal.for_a_program})
    body = text.encode()
    headers |= {"content-type": kind, "content-length": str(len(body)), "cache-control": "no-store"}
    return Answer(refusal.status, [(k.encode(), v.encode()) for k, v in headers.items()], body)
