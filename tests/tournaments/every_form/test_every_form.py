"""Walks every form on the site, and fails on one that `cases.py` does not know."""

import re
from contextlib import contextmanager
from copy import deepcopy
from html import unescape
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import pytest
from django.apps import apps
from django.contrib.auth import get_user
from django.core import mail
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.template.library import SimpleNode
from django.urls import resolve
from django.utils import translation

from tests.tournaments.every_form.cases import CASES, Case
from tests.tournaments.pages import form_with, forms, press
from tournaments.models import Bundle, KeptFile, Penalty

TEMPLATES = Path(__file__).parents[3] / "templates"
# The desk's script sends the first, and tests/browser covers it. The others hold another form.
NOT_CASES = {"hall/desk_entry.html", "web/forms/unsent.html", "web/forms/sent_twice.html"}
# These act on the process and not on the database. tests/tournaments/owner covers them.
NOT_CASES |= {"owner/phones.html", "owner/stop.html"}
# These change files, which no rollback undoes. tests/tournaments/backups covers them.
NOT_CASES |= {"backups/page.html", "backups/restore.html"}
# These change files in the data folder. tests/tournaments/publishing covers them.
NOT_CASES |= {"publishing/publish.html", "publishing/stop.html"}


@pytest.fixture(autouse=True)
def forms_say_where_they_are_written(monkeypatch):
    render = SimpleNode.render

    def with_place(node, context):
        place = f"{node.origin.template_name}:{node.token.lineno}"
        mark = f'<input type="hidden" name="written-at" value="{place}">'
        return render(node, context) + (mark if node.func.__name__ == "form_tokens" else "")

    monkeypatch.setattr(SimpleNode, "render", with_place)


@contextmanager
def trying(case):
    """Undoes the case afterwards, and names it if it fails."""
    with transaction.atomic(), translation.override("en"):
        try:
            yield
        except Exception as error:
            error.add_note(str(case))
            raise
        transaction.set_rollback(True)
    cache.clear()


def everything():
    models = apps.get_app_config("tournaments").get_models()
    kept = [model for model in models if model.__name__ not in ("SentForm", "KeptFile", "Attempt")]
    return [list(model.objects.order_by("pk").values_list()) for model in kept], len(mail.outbox)


@pytest.fixture
def reach(ids, browser_of, settings):
    """Returns a case's form, and a function that sends it with what is typed."""

    def fill(value):
        return SimpleUploadedFile(*value) if type(value) is tuple else value.format(**ids)

    def go_to(case):
        # Mail needs the site's address, and a hall can choose one only where there is none.
        settings.SITE_URL = "" if case.path.endswith("/hall/") else "http://testserver"
        page = browser_of(case.who).get(fill(case.path), follow=True)
        for button, typed in case.first:
            page = press(page, button, **typed, **{"written-at": []})
        form = form_with(page, case.button)

        def send(typed=None, follow=False):
            typed = (case.right or {}) | (typed or {})
            return form.send(case.button, follow, **{fill(k): fill(v) for k, v in typed.items()})

        return form, send

    return go_to


@pytest.mark.slow
def test_every_form_is_known_and_each_with_a_box_to_fill_has_a_wrong_entry(reach):
    written = set()
    for file in TEMPLATES.rglob("*.html"):
        text, name = file.read_text(), file.relative_to(TEMPLATES).as_posix()
        for form in re.findall(r'<form [^>]*method="post".*?</form>', text, re.DOTALL):
            assert re.search("{% form_tokens %}|url '(set_language|review|review-latest)'", form), (
                name
            )
        lines = enumerate(text.splitlines(), 1) if name not in NOT_CASES else ()
        written |= {f"{name}:{number}" for number, line in lines if "{% form_tokens %}" in line}
    tried = set()
    for case in CASES:
        with trying(case):
            form, _send = reach(case)
            tried.add(form.fields["written-at"])
            assert case.wrong or not form.boxes
    assert tried == written


@pytest.mark.slow
def test_every_page_with_a_box_to_fill_links_to_help(ids, browser_of):
    without = set()
    for case in (case for case in CASES if case.wrong):
        with trying(case):
            page = browser_of(case.who).get(case.path.format(**ids), follow=True)
            if 'class="page-help"' not in page.text:
                without.add(case.path)
    assert not without


@pytest.mark.slow
def test_every_form_acts_once_on_a_double_click_or_a_reload(reach):
    for case in (case for case in CASES if not case.only_asks):
        with trying(case):
            form, send = reach(case)
            cookies, before = deepcopy(form.client.cookies), everything()
            first = send()
            after = everything()
            assert first.status_code == 302
            assert after != before or case.button == "Sign out"
            form.client.cookies = cookies  # A browser drops the answer to the first click.
            second = send()
            assert (second.url, second.cookies) == (first.url, first.cookies)
            cache.clear()  # Much later, or in another process.
            assert send().url == first.url
            assert everything() == after


@pytest.mark.slow
def test_every_form_keeps_what_was_typed_when_it_is_refused(reach, ids):
    for case in (case for case in CASES if case.wrong):
        with trying(case):
            _form, send = reach(case)
            before = everything()
            page = send(case.wrong)
            assert everything() == before
            assert re.search(r'class="(errorlist|notice error)[^"]*"[^>]*(?<!hidden)>', page.text)
            typed = {
                name.format(**ids): value.format(**ids)
                for name, value in (case.right | case.wrong).items()
                if "password" not in name and name != "file"
            }
            assert any(form.fields.items() >= typed.items() for form in forms(page))


@pytest.mark.slow
def test_every_form_of_a_league_is_kept_while_its_sender_signs_in_again(reach, api):
    api.send("PATCH", "/leagues/club", {"public": False})
    for case in CASES:
        if case.who not in ("scorer", "organiser") or "file" in (case.right or {}):
            continue
        with trying(case):
            form, send = reach(case)
            user, before = get_user(form.client), everything()
            del form.client.cookies["sessionid"]
            assert send().url == "/sign-in/?next=/unsent/"
            assert everything() == before
            form.client.force_login(user)
            before = everything()
            again = form_with(form.client.get("/unsent/"), "Send it now")
            assert again.send("Send it now", follow=False).status_code == 302
            assert everything() != before


@pytest.mark.slow
@pytest.mark.parametrize("is_kept", [True, False])
def test_a_chosen_file_outlasts_an_error_and_is_never_swapped_for_the_sample(reach, is_kept):
    (case,) = (case for case in CASES if case.path == "/bots/new/")
    refused, before = reach(case)[1](case.wrong), Bundle.objects.count()
    if not is_kept:
        KeptFile.objects.all().delete()
    page = press(refused, "Submit", game="block")
    if is_kept:
        assert "def play(view): pass" in page.client.get("/bots/mine/3/source/").text
    else:
        assert "Choose it again" in page.text
        assert "Choose it again" in press(page, "Submit").text
        assert Bundle.objects.count() == before


@pytest.mark.slow
@pytest.mark.parametrize("origin", ["http://testserver", "http://elsewhere.example.org"])
def test_a_form_with_an_old_token_is_offered_again_only_if_our_page_sent_it(reach, origin):
    (case,) = (case for case in CASES if case.button == "Penalise")
    form, send = reach(case)
    form.client.handler.enforce_csrf_checks = True
    form.client.defaults["HTTP_ORIGIN"] = origin
    page = send({"csrfmiddlewaretoken": "x" * 64})
    if origin == "http://testserver":
        press(page, "Send it now")
        assert Penalty.objects.get(player__name="Ben").reason == "Late"
    else:
        assert "That form has expired" in page.text


@pytest.mark.slow
def test_a_form_that_is_edited_and_sent_again_is_a_new_one(reach):
    (case,) = (case for case in CASES if case.button == "Penalise")
    _form, send = reach(case)
    send()
    send({"reason": "Late again"})
    assert Penalty.objects.filter(player__name="Ben").count() == 2


@pytest.mark.slow
@pytest.mark.parametrize("who", ["nobody", "outsider", "scorer", "organiser", "owner"])
def test_no_page_offers_a_link_or_a_button_that_is_refused(ids, browser_of, who):
    client, paths, seen = browser_of(who), ["/"], set()
    for path in paths:
        page = client.get(path, follow=True)
        assert page.status_code == 200, path
        if not page["Content-Type"].startswith("text/"):
            continue
        for form in forms(page):
            for button in form.buttons.keys() - {"Sign out", "Delete my account", "Español"}:
                if (kind := (form.fields.get("written-at"), button)) not in seen:
                    seen.add(kind)
                    with trying(Case(who, path, button)):
                        assert form.send(button, follow=False).status_code in (200, 302)
        for link in re.findall(r'<a [^>]*href="(/[^"]*)"', page.text):
            target = urljoin(path, unescape(link))
            found = resolve(urlsplit(target).path)
            kind = target if found.url_name == "tournament" else found.url_name
            if kind not in seen and not found.namespace:
                seen.add(kind)
                paths.append(target)
    assert len(paths) > 15
