import re
from urllib.parse import unquote, urljoin, urlsplit

import pytest
from django.conf import settings
from django.utils import translation

from tests.tournaments import routes
from tournaments.manual import contents, reading

DOCS = settings.MANUAL_FOLDER
LANGUAGES = [code for code, _name in settings.LANGUAGES]


def anchors(name):
    return [heading.anchor for heading in reading.page(name).headings]


def test_every_file_of_the_manual_is_served():
    files = {path.relative_to(DOCS).as_posix() for path in DOCS.rglob("*.*")}
    assert files == {
        *(f"{name}.{language}.md" for name in contents.GUIDES for language in LANGUAGES),
        *(f"{name}.md" for name in contents.PAGES if name not in contents.GUIDES),
        *(f"{name}.png" for name in contents.PICTURES),
    }


def test_every_link_in_the_files_leads_to_a_file():
    """The site shows a link to anything else as plain text, which would hide a slip."""
    for file in DOCS.rglob("*.md"):
        for link in re.findall(r"\]\(([\w./-]+)[#)]", file.read_text(encoding="utf-8")):
            assert (file.parent / link).exists(), (file.name, link)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_link_on_the_pages_leads_to_a_page_and_a_heading(language):
    with translation.override(language):
        pages = {page.url: page for page in map(reading.page, contents.PAGES)}
        links = [
            urlsplit(urljoin(url, href))
            for url, page in pages.items()
            for href in re.findall(r'<a href="([^"]*)"', page.html)
        ]
        own = [link for link in links if not link.scheme]
        assert len(own) > 100
        for link in own:
            assert unquote(link.fragment) in ["", *anchors(pages[link.path].name)], link


def test_each_forms_link_names_a_route_and_a_heading():
    known = {name for names in routes.PAGES.values() for name in names.split()}
    assert contents.PART_BY_ROUTE.keys() <= known
    for part in contents.PART_BY_ROUTE.values():
        name, _mark, anchor = part.partition("#")
        assert name in contents.PAGES
        assert not anchor or (anchor in anchors(name) and name not in contents.GUIDES), part


def test_a_form_links_to_its_part(visit):
    page = visit("owner").get("/leagues/club/members/")
    assert 'href="/help/organising/#members"' in page.text
    assert '<h2 id="members">' in page.client.get("/help/organising/").text


def test_guides_follow_the_readers_language_and_the_manual_says_it_is_english(db, client):
    spanish = {"Accept-Language": "es"}
    assert "Guía del capitán" in client.get("/help/", headers=spanish).text
    guide = client.get("/help/guides/organiser/", headers=spanish).text
    assert 'lang="es"><h1 id="guía-del-organizador">' in guide
    assert '<a href="/help/guides/captain/">su guía</a>' in guide
    assert 'lang="en"><h1 id="rules">' in client.get("/help/rules/", headers=spanish).text


def test_a_page_needs_nothing_from_another_site(db, client):
    pictures = [
        source
        for name in contents.PAGES
        for source in re.findall(r'src="([^"]*)"', reading.page(name).html)
    ]
    assert "/help/play.png" in pictures
    assert all(client.get(source).content.startswith(b"\x89PNG") for source in pictures)


def test_a_link_to_the_source_code_is_plain_text():
    assert "../examples/bots/doubles_first.py" in (DOCS / "bots.md").read_text(encoding="utf-8")
    html = reading.page("bots").html
    assert 'href=""' not in html
    assert "../examples" not in html
    assert html.count("<a ") == html.count("</a>")


@pytest.mark.parametrize("path", ["nothing/", "../README/", "guides/player.es/", "other.png"])
def test_only_listed_files_are_read(db, client, path):
    assert client.get(f"/help/{path}", follow=True).status_code == 404
