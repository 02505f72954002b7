"""Reads published files as a browser would, with another parser than the one that wrote them."""

import posixpath
import re
from html.parser import HTMLParser
from urllib.parse import urlsplit

_SAFE_NAME = re.compile(r"([a-z0-9][\w.-]*/)*[a-z0-9][\w.-]*\.[A-Za-z0-9]+", re.ASCII)
_STALE_WORDS = re.compile(
    r"\b(today|yesterday|tomorrow|ago|live|sign in|update itself"
    r"|being (worked out|counted|added|played|checked))\b",
    re.IGNORECASE,
)
_FOR_ORGANISERS = re.compile(r"\b(Enter \w+|[Ii]mport|wider dates|overdue)\b")


class Page(HTMLParser):
    def __init__(self, data):
        super().__init__()
        self.elements, self.words = [], []
        self.feed(data.decode())
        self.text = " ".join(" ".join(self.words).split())
        self.ids = {attributes.get("id") for _tag, attributes in self.elements}

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.words.append(data)

    @property
    def references(self):
        return [each[key] for _tag, each in self.elements for key in ("href", "src") if key in each]

    @property
    def has_chart(self):
        return any("data-figure" in each for _tag, each in self.elements)


def in_folder(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def targets(files, name):
    """The names of the files that a page refers to."""
    paths = (urlsplit(each).path for each in Page(files[name]).references)
    return {posixpath.normpath(posixpath.join(posixpath.dirname(name), p)) for p in paths if p}


def faults(files):
    """All that would be dead, stale or in need of a server."""
    pages = {name: Page(data) for name, data in files.items() if name.endswith(".html")}
    found = [f"unsafe name {name}" for name in files if not _SAFE_NAME.fullmatch(name)]
    if len({name.lower() for name in files}) < len(files):
        found.append("names differ only in case")
    for name, page in pages.items():
        found += [f"{name}: {fault}" for fault in _faults_of(name, page, pages, files)]
    for name, data in files.items():
        if "/vendor/" not in name and re.search(rb"localhost|127\.0\.0\.1|testserver|csrf", data):
            found.append(f"{name} names the site")
        if name.endswith(".css") and re.search(rb"url\((?![\"']?data:)|@import", data):
            found.append(f"{name} loads another file")
        is_our_script = name.endswith(".js") and "/vendor/" not in name
        if is_our_script and re.search(rb"(?m)^(import|export) |import\.meta\.|\bfetch\(", data):
            found.append(f"{name} needs a server")
    return found


def _faults_of(name, page, pages, files):
    for words in (_STALE_WORDS, _FOR_ORGANISERS):
        yield from (f"says “{each[0]}”" for each in words.finditer(page.text))
    if "made" not in page.ids or not ("Publi" in page.text or "made.js" in targets(files, name)):
        yield "does not say when it was made"
    for tag, attributes in page.elements:
        is_button = "button" in (attributes.get("class") or "").split()
        if tag in ("form", "button", "input", "select", "textarea", "iframe", "base"):
            yield f"has a {tag}"
        elif any(key.startswith("hx-") for key in attributes) or attributes.get("type") == "module":
            yield f"has a {tag} that needs a server"
        elif is_button and not attributes.keys() & {"href", "hidden"}:
            yield "has a dead button"
        elif attributes.get("property") in ("og:url", "og:image"):
            yield "gives its address"
    for reference in page.references:
        parts = urlsplit(reference)
        target = posixpath.normpath(posixpath.join(posixpath.dirname(name), parts.path))
        target = target if parts.path else name
        if parts.scheme or parts.netloc or parts.query or target not in files:
            yield f"dead link {reference}"
        elif parts.fragment and parts.fragment not in pages[target].ids:
            yield f"dead fragment {reference}"
