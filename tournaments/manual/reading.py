"""Turns a page of the manual into HTML, with links that lead to the site's own copies."""

import posixpath
import re
from collections import Counter
from functools import cache
from itertools import pairwise
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from markdown_it import MarkdownIt
from markdown_it.token import Token

from tournaments.manual.contents import GUIDES, PAGES

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
# A wide table or block of code scrolls by itself, also from the keyboard.
_MARKDOWN.add_render_rule(
    "fence",
    lambda _renderer, tokens, index, *_: format_html(
        '<pre tabindex="0"><code>{}</code></pre>', tokens[index].content
    ),
)
_MARKDOWN.add_render_rule("table_open", lambda *_: '<div class="scroll" tabindex="0"><table>')
_MARKDOWN.add_render_rule("table_close", lambda *_: "</table></div>")
_FILE_ENDING = re.compile(r"(\.[a-z]{2})?\.md$")


class Heading(NamedTuple):
    level: int
    anchor: str
    text: str


class Page(NamedTuple):
    name: str
    language: str
    headings: list[Heading]
    opening: str
    html: SafeString

    @property
    def title(self) -> str:
        return self.headings[0].text

    @property
    def sections(self) -> list[Heading]:
        return [heading for heading in self.headings if heading.level == 2]

    @property
    def url(self) -> str:
        return address(self.name)


def address(part: str) -> str:
    """Return the address of a page, or of a part such as `organising#results`."""
    name, mark, anchor = part.partition("#")
    return reverse("help-page", args=[name]) + mark + anchor


def page(name: str) -> Page:
    """Return one of `PAGES`. A guide is in the reader's language, and the rest are in English."""
    if name in GUIDES:
        language = get_language().partition("-")[0]
        return _read(name, language, f"{name}.{language}.md")
    return _read(name, "en", f"{name}.md")


@cache
def _read(name: str, language: str, file: str) -> Page:
    tokens = _MARKDOWN.parse((settings.MANUAL_FOLDER / file).read_text(encoding="utf-8"))
    for token in tokens:
        token.attrs.pop("style", None)  # A column's alignment, which the site's policy forbids.
        _redirect_links(token.children or [], posixpath.dirname(name))
    headings = _name_headings(tokens)
    paragraphs = (text for tag, text in pairwise(tokens) if tag.type == "paragraph_open")
    opening = next(map(_text, paragraphs), "")
    html = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    return Page(name, language, headings, opening, SafeString(html))


def _name_headings(tokens: list[Token]) -> list[Heading]:
    """Give each heading the id that GitHub gives it, so that one link works in both places."""
    headings = []
    seen: Counter[str] = Counter()
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            text = _text(tokens[index + 1])
            slug = re.sub(r"[^\w\- ]", "", text.lower()).replace(" ", "-")
            token.attrs["id"] = anchor = f"{slug}-{seen[slug]}" if seen[slug] else slug
            seen[slug] += 1
            headings.append(Heading(int(token.tag[1]), anchor, text))
    return headings


def _text(inline: Token) -> str:
    return "".join(" " if t.type == "softbreak" else t.content for t in inline.children or [])


def _redirect_links(tokens: list[Token], folder: str) -> None:
    """Point links at the site. A link to a file of the source code is left as plain text."""
    is_dropped = False
    for token in tokens:
        if token.type == "image":
            picture = posixpath.basename(str(token.attrs["src"])).removesuffix(".png")
            token.attrs |= {"src": reverse("help-picture", args=[picture]), "loading": "lazy"}
        elif token.type == "link_open":
            target = _target(str(token.attrs["href"]), folder)
            token.attrs["href"] = target
            token.hidden = is_dropped = not target
        elif token.type == "link_close":
            token.hidden = is_dropped


def _target(href: str, folder: str) -> str:
    link = urlsplit(href)
    if link.scheme or not link.path:
        return href
    name = _FILE_ENDING.sub("", posixpath.normpath(posixpath.join(folder, link.path)))
    if name not in PAGES:
        return ""
    return address(f"{name}#{link.fragment}" if link.fragment else name)
