"""Turns a page of the site into one that needs no server."""

from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import urlencode

from django.template.loader import render_to_string
from selectolax.lexbor import LexborHTMLParser, LexborNode

from tournaments.publishing.web.addresses import ROUTES, Address

# A notice with this role tells of something that is under way, and will soon be over.
_NEEDS_THE_SITE = "form, button, [data-site-only], .notice[role=status]"
_REFERENCES = "[href], [src]"
_CONTROLS = "a.button, a[download], .tabs > a, .chips > a, .more > a"
_HOLDERS_OF_LINKS = ".downloads, .more, .page-help, .fold, .actions"


class Page(NamedTuple):
    html: str
    references: list[str]


class Option(NamedTuple):
    text: str
    url: str
    is_current: bool


def without_forms(html: str, address: Address) -> Page:
    """Take out all that asks the site for something. A menu of published pages becomes links."""
    tree = LexborHTMLParser(html)
    for form in tree.css("form:not([method=post]):not([action])"):
        form.inner_html = "".join(_as_links(menu, address) for menu in form.css("select[name]"))
        form.unwrap()
    for node in reversed(tree.css(_NEEDS_THE_SITE)):
        node.decompose()
    for node in tree.css("[hx-get], [hx-preserve]"):
        for name in node.attributes:
            if name.startswith("hx-") or name == "data-is-streamed":
                del node.attrs[name]
    references = [node.attrs[_reference_of(node)] or "" for node in tree.css(_REFERENCES)]
    return Page(tree.html or "", list(dict.fromkeys(references)))


def with_links(page: Page, new_reference: Callable[[str], str | None]) -> bytes:
    """Point each reference at its file. One that has no file is left as text, or left out."""
    tree = LexborHTMLParser(page.html)
    new = {old: new_reference(old) for old in page.references}
    for node in tree.css(_REFERENCES):
        name = _reference_of(node)
        if reference := new[node.attrs[name] or ""]:
            node.attrs[name] = reference
        elif node.tag == "a":
            del node.attrs[name]
        else:
            node.decompose()
    for node in tree.css(f":is({_CONTROLS}):not([href]):not([hidden])"):
        node.decompose()
    for node in reversed(tree.css(f":is({_HOLDERS_OF_LINKS}):not(:has(a[href]))")):
        node.decompose()
    for script in tree.css("script[type=module]"):  # A browser loads no module from a disk.
        del script.attrs["type"]
        script.attrs["defer"] = ""
    return (tree.html or "").encode()


def _reference_of(node: LexborNode) -> str:
    return "href" if "href" in node.attrs else "src"


def _as_links(menu: LexborNode, address: Address) -> str:
    name, nodes = menu.attrs["name"] or "", menu.css("option")
    if len(nodes) < 2 or not ROUTES[address.route].takes(name):
        return ""
    others = {key: value for key, value in address.query if key not in ("page", "rows")}
    current = (menu.css_first("option[selected]") or nodes[0]).attrs["value"]
    options = [
        Option(node.text(), f"?{urlencode(others | {name: value or ''})}", value == current)
        for node in nodes
        for value in [node.attrs["value"]]
    ]
    return render_to_string("publishing/menu.html", {"options": options})
