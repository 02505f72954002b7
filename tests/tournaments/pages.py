"""Using pages through Django's test client, as a browser would."""

from html.parser import HTMLParser
from urllib.parse import urljoin


class Form:
    """What a form sends if left alone, what each button adds, and its boxes to fill."""

    def __init__(self, client, action):
        self.client, self.action = client, action
        self.fields, self.buttons, self.actions, self.boxes = {}, {}, {}, set()

    def send(self, button, follow=True, **typed):
        label = next(label for label in self.buttons if button in label)
        action = self.actions[label] or self.action
        return self.client.post(action, self.fields | typed | self.buttons[label], follow=follow)


class _Forms(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.page, self.found, self.form, self.open, self.text = page, [], None, {}, ""
        self.feed(page.text)

    def handle_starttag(self, tag, pairs):
        attrs = {name: value or "" for name, value in pairs}
        name, kind = attrs.get("name"), attrs.get("type")
        if self.form and tag in ("input", "textarea") and kind not in ("hidden", "radio"):
            self.form.boxes.add(name)
        if tag == "form" and attrs.get("method") == "post":
            action = urljoin(self.page.wsgi_request.get_full_path(), attrs.get("action", ""))
            self.form = Form(self.page.client, action)
            self.found.append(self.form)
        elif self.form is None:
            return
        elif tag in ("textarea", "button", "select"):
            self.open, self.text = attrs, ""
        elif tag == "datalist":
            self.open = {}
        elif tag == "option" and not self.open:
            return
        elif tag == "option" and ("selected" in attrs or self.open["name"] not in self.form.fields):
            self.form.fields[self.open["name"]] = attrs.get("value", "")
        elif tag == "input" and kind in ("checkbox", "radio") and "checked" not in attrs:
            return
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
            self.form.actions[self.text.strip()] = self.open.get("formaction")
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
