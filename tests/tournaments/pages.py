"""Using pages through Django's test client, as a browser would."""

from html.parser import HTMLParser
from urllib.parse import urljoin


class Form:
    """What a form would send if it were left alone, and the field that each button adds."""

    def __init__(self, client, action):
        self.client, self.action = client, action
        self.fields, self.buttons, self.radios = {}, {}, []

    def send(self, button=None, follow=True, **typed):
        pressed = next(v for label, v in self.buttons.items() if button in label) if button else {}
        return self.client.post(self.action, self.fields | typed | pressed, follow=follow)


class _Forms(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.page, self.found, self.form, self.open, self.text = page, [], None, {}, ""
        self.feed(page.text)

    def handle_starttag(self, tag, pairs):
        attrs = {name: value or "" for name, value in pairs}
        name, kind = attrs.get("name"), attrs.get("type")
        if tag == "form" and attrs.get("method") == "post":
            action = urljoin(self.page.wsgi_request.get_full_path(), attrs.get("action", ""))
            self.form = Form(self.page.client, action)
            self.found.append(self.form)
        elif self.form is None:
            return
        elif tag in ("textarea", "button", "select"):
            self.open, self.text = attrs, ""
        elif tag == "option" and ("selected" in attrs or self.open["name"] not in self.form.fields):
            self.form.fields[self.open["name"]] = attrs.get("value", "")
        elif tag == "input" and kind in ("checkbox", "radio") and "checked" not in attrs:
            self.form.radios += [(name, attrs.get("value"))] if kind == "radio" else []
        elif tag == "input" and name and kind != "file":
            self.form.fields[name] = attrs.get("value", "on" if kind == "checkbox" else "")

    def handle_data(self, data):
        self.text += data

    def handle_endtag(self, tag):
        name = self.open.get("name")
        if tag == "form":
            self.form = None
        elif self.form and tag == "textarea":
            self.form.fields[name] = self.text.removeprefix("\n")
        elif self.form and tag == "button":
            self.form.buttons[self.text.strip()] = (
                {name: self.open.get("value", "")} if name else {}
            )


def forms(page):
    return _Forms(page).found


def form_with(page, button):
    found = [form for form in forms(page) if any(button in label for label in form.buttons)]
    assert found, f"no button {button!r} among {[list(form.buttons) for form in forms(page)]}"
    return found[0]


def press(page, button, **typed):
    """The page that follows from typing in a form and pressing its button."""
    return form_with(page, button).send(button, **typed)


def asked(page):
    """The questions on a page that asks before it acts."""
    return [question.text for question in page.context.get("questions") or ()]
