"""Links that must work on someone else's device."""

import socket
from ipaddress import IPv4Address
from urllib.parse import urlsplit

import psutil
from django.conf import settings
from django.http import HttpRequest

EVERY_INTERFACE = ("0.0.0.0", "::")
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1", *EVERY_INTERFACE)
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale", "wg")


def public(request: HttpRequest, path: str) -> str:
    """Return a full address that another device can open: the owner's setting, if there is one."""
    if settings.SITE_URL:
        return f"{settings.SITE_URL}{path}"
    url = request.build_absolute_uri(path)
    if is_local(url) and request.META.get("SERVER_NAME") in EVERY_INTERFACE:
        for address in on_the_network()[:1]:
            return f"{request.scheme}://{address}:{urlsplit(url).port or 80}{path}"
    return url


def is_local(url: str) -> bool:
    return urlsplit(url).hostname in _THIS_MACHINE


def on_the_network() -> list[str]:
    """List this machine's addresses, the likeliest to be the hall's first. No host is asked."""
    is_up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), IPv4Address(each.address))
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in is_up and each.family == socket.AF_INET
    ]
    found.sort(key=lambda pair: (pair[0], pair[1].is_link_local, pair[1].packed[0] != 192))
    return [str(address) for _is_virtual, address in found if not address.is_loopback]
