"""Builds links for other people's devices, and checks whether those devices can open them."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address, ip_address
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

import psutil
from django.conf import settings
from django.http import HttpRequest

Trouble = Literal["loopback", "container", "virtual", "elsewhere"]

EVERY_INTERFACE = ("0.0.0.0", "::")
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_VIRTUAL = (
    *("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox"),
    *("tun", "utun", "tailscale", "wg", "zt"),
)
_MOST_HOSTS = 100

# The hosts by which other devices have reached this process.
_reached: set[str] = set()


def public(request: HttpRequest, path: str, chosen: str = "") -> str:
    """Return a full address that another device can open. The owner's setting comes first."""
    if site := settings.SITE_URL or chosen:
        return site + path
    site = f"{request.scheme}://{request.get_host()}"
    if is_local(site) and request.META.get("SERVER_NAME") in EVERY_INTERFACE:
        site = next(iter(own_sites(request)), site)
    return site + path


def own_sites(request: HttpRequest) -> list[str]:
    """List the site's address on each of this machine's networks, the most likely one first."""
    port = urlsplit(f"//{request.get_host()}").port or 80
    return [f"{request.scheme}://{address}:{port}" for address in on_the_network()]


def trouble(request: HttpRequest, site: str) -> Trouble | None:
    """Say why phones probably cannot reach the site at that address."""
    if is_local(site):
        return "loopback"
    if has_been_reached(site):
        return None
    if request.META.get("SERVER_NAME") in _LOOPBACK:
        return "loopback"
    host, adapters = str(urlsplit(site).hostname), _adapters()
    if is_in_a_container():
        return "container" if host in adapters else None
    if host in adapters:
        return "virtual" if _is_virtual(adapters[host], host) else None
    try:
        ip_address(host)
    except ValueError:
        return None  # Only a phone can tell whether a name leads here.
    return "elsewhere"


def note_visitor(request: HttpRequest) -> None:
    """Remember the host that a request used, if it came from another device."""
    host = request.headers.get("Host", "")
    if settings.SITE_URL or host in _reached or len(_reached) >= _MOST_HOSTS:
        return
    # A request from this computer to one of its own addresses comes from that same address.
    caller = request.META.get("REMOTE_ADDR", "").removeprefix("::ffff:")
    if caller not in _LOOPBACK and caller not in _adapters():
        _reached.add(host)


def has_been_reached(site: str) -> bool:
    """Say whether another device has used that address. Assume so if the owner set `SITE_URL`."""
    return bool(settings.SITE_URL) or (urlsplit(site).netloc in _reached and not is_local(site))


def on_the_network() -> list[str]:
    """List this machine's addresses. The one most likely to be on the hall's network is first."""
    adapters, usual = _adapters(), _on_the_default_route()
    return sorted(adapters, key=lambda each: (_is_virtual(adapters[each], each), each != usual))


def is_local(url: str) -> bool:
    return urlsplit(url).hostname in (*_LOOPBACK, *EVERY_INTERFACE)


def _is_virtual(adapter: str, address: str) -> bool:
    return adapter.lower().startswith(_VIRTUAL) or IPv4Address(address).is_link_local


def _adapters() -> dict[str, str]:
    """Return the name of the network adapter that has each of this machine's addresses."""
    is_up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    return {
        each.address: name
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in is_up and each.family == socket.AF_INET
        if not IPv4Address(each.address).is_loopback
    }


def _on_the_default_route() -> str | None:
    # Connecting a UDP socket only looks up a route. It sends nothing, and no host has this address.
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("203.0.113.1", 9))
        return str(probe.getsockname()[0])
    return None


def is_in_a_container() -> bool:
    return Path("/.dockerenv").exists() or Path("/run/.containerenv").exists()
