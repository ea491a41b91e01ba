"""The forms that the pages offer, read from their HTML as a browser would."""

import re
from dataclasses import dataclass, field, replace
from html.parser import HTMLParser
from urllib.parse import parse_qs, urlsplit

from tests.access.routes import ROUTES

FORM = re.compile(r"<form\b.*?</form>", re.DOTALL)
FILLING = {"number": "1", "email": "someone@example.com", "password": "ten-sided dice"}


@dataclass
class Form:
    role: str
    method: str
    url: str
    data: dict[str, list[str]] = field(default_factory=dict)
    """What it sends with its required boxes filled in and its first button pressed."""
    offers: dict[str, list[str]] = field(default_factory=dict)
    """For every field, the values that the page names: its options, or its limits."""

    def __repr__(self):
        return f"{self.role} {self.method} {self.url}"

    @property
    def path(self):
        return urlsplit(self.url).path


class FormReader(HTMLParser):
    def __init__(self, role, url):
        super().__init__()
        self.role, self.url = role, url
        self.forms, self.form, self.select, self.textarea = [], None, None, None

    def feed(self, data):
        """Only the forms are parsed, which on most pages is a small part."""
        for form in FORM.findall(data):
            super().feed(form)

    def handle_starttag(self, tag, attributes):
        given = {key: value or "" for key, value in attributes}
        if tag == "form":
            url = given.get("action") or given.get("hx-post") or self.url
            method = "POST" if "hx-post" in given else given.get("method", "GET").upper()
            self.form, self.pressed = Form(self.role, method, url), False
            self.forms.append(self.form)
        elif self.form is not None:
            self._read_other_address(given)
            if tag == "datalist":
                self.select = None
            elif tag == "option" and self.select:
                self._read_option(given)
            elif tag in ("input", "button", "select", "textarea"):
                self._read_control(tag, given)

    def _read_other_address(self, given):
        """The same fields can go elsewhere, so these forms share them."""
        if url := given.get("formaction") or given.get("hx-post"):
            self.forms.append(replace(self.form, method="POST", url=url))
        elif "hx-get" in given and "hx-include" in given:
            self.forms.append(replace(self.form, method="GET", url=given["hx-get"]))

    def _read_option(self, given):
        value = given.get("value", "")
        self.form.offers[self.select].append(value)
        if "selected" in given or not self.form.data.get(self.select):
            self.form.data[self.select] = [value]

    def _read_control(self, tag, given):
        name, kind = given.get("name"), given.get("type", tag)
        first_button = tag == "button" and not self.pressed
        self.pressed |= tag == "button"
        if not name or name == "csrfmiddlewaretoken":
            return
        value = given.get("value", "on" if kind == "checkbox" else "")
        limits = [given[key] for key in ("min", "max") if key in given]
        self.form.offers.setdefault(name, []).extend([value, *limits])
        if not value and "required" in given:
            value = FILLING.get(kind, "Words")
        if tag == "select":
            self.select = name
        elif tag == "textarea":
            self.textarea = name
            self.form.data[name] = [value]
        elif kind in ("radio", "checkbox") or tag == "button":
            if "checked" in given or first_button:
                self.form.data.setdefault(name, []).append(value)
        elif kind != "file":
            self.form.data[name] = [value]

    def handle_data(self, data):
        if self.textarea and data.strip():
            self.form.data[self.textarea] = [data]

    def handle_endtag(self, tag):
        self.textarea = None
        if tag == "form":
            self.form = None


def forms_on(visitors, role, url):
    reader = FormReader(role, url)
    reader.feed(visitors.read(role, url).text)
    return reader.forms


def find_forms(world, visitors, role, routes=ROUTES, **instead):
    """One of each form that this role is shown, and each route's query as a form of its own."""
    found = {}
    for route in routes:
        if role not in route.who:
            continue
        url = route.url(world, **instead)
        query = parse_qs(urlsplit(url).query)
        asking = [Form(role, "GET", url, query, dict(query))] if query else []
        for form in asking + forms_on(visitors, role, url):
            found.setdefault((form.method, form.path, frozenset(form.offers)), form)
    return list(found.values())


def action_forms(world, visitors, role, url):
    """The action form for each of the hero's moves, since its fields follow from the move."""

    def composers(query):
        forms = forms_on(visitors, role, f"{url}?actor={world.hero.pk}&{query}")
        return [form for form in forms if "move" in form.offers]

    moves = composers("")[0].offers["move"]
    kinds = {(move.startswith("new"), move.partition(":")[2]): move for move in moves}
    return [form for move in kinds.values() for form in composers(f"move={move}")]
