"""No input, however wrong, is an error of ours, then or on any page afterwards.

WRONG_INPUTS=20000 in the environment makes the search that much longer.
"""

import os
import traceback
from dataclasses import replace
from urllib.parse import parse_qs

import pytest
from django.http import QueryDict
from django.urls import reverse
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from campaign.equipment.models import Item
from tests.access.forms import Form, action_forms, forms_on
from tests.access.routes import ROUTES, Route
from tests.access.visits import undone
from tests.access.world import MARKUP

EXAMPLES = int(os.environ.get("WRONG_INPUTS", "60"))

WRONG = [
    *("", " ", "\0", "a\0b", "\r\n", "\u202e\ufeff", "\U0001f3b2", "ß" * 100, "İ" * 60, "ﷺ" * 30),
    *("0", "-1", "-0", "1.5", "1e-320", "1e308", "1e999", "NaN", "-inf", "0x10", "1_0", "1,2/3"),
    *(str(2**15), str(2**31), str(2**63), str(-(2**63) - 1), "9" * 30, "9" * 5000, "²", "٣", "Ⅷ"),
    *("x" * 100, "x" * 101, "x" * 30_000, "a b " * 25, "1 " * 2000, "10 10 10", "K Q", "5:12=65"),
    *(MARKUP, "{actor}", "{0.x}", "{", "%", "%(a)s", "{% x %}", "\\", "(", "=1+1", "../x", "//x"),
    *("null", "true", "[]", "{}", '[["\\ud800",1]]', '{"a":"\\u0000"}', "[" * 20_000, "[[1,NaN]]"),
    *("new:throw", ":", "1:1", "__class__"),
    b"\xed\xa0\x80",  # A lone surrogate, as UTF-8 would have it.
    b"\xff\xfe",
]
wrong_values = st.sampled_from(WRONG) | st.sampled_from(WRONG[::-1]) | st.text(max_size=8)

# Each of these shows what the forms of its apps store.
PAGES = {
    "gm": "campaigns:home campaigns:house_rules characters:sheet characters:history journal:log "
    "journal:export actions:panel actions:prompts actions:latest encounters:table "
    "equipment:catalogue equipment:preview odds:lab odds:run transfer:export_campaign",
    "owner": "characters:sheet actions:prompts encounters:table",
}


def listening(heard, method):
    def listen(data, key, *rest):
        heard.add(key)
        return method(data, key, *rest)

    return listen


def forms_and_queries(world, visitors):
    """Each page's forms, and every key that its view looks for in the query string."""
    heard = set()
    with pytest.MonkeyPatch.context() as patch:
        for name in ("__getitem__", "getlist"):
            patch.setattr(QueryDict, name, listening(heard, getattr(QueryDict, name)))
        for route in ROUTES:
            heard.clear()
            role = next((each for each in ("anonymous", "gm") if each in route.who), "admin")
            yield from forms_on(visitors, role, route.url(world))
            offers = {key: [] for key in sorted(heard)}
            yield Form(
                role, "GET", route.path(world), parse_qs(route.query.format(w=world)), offers
            )


def admin_pages(world):
    item = Item.objects.shared(world.system.key).earliest("id")
    return [
        reverse("admin:equipment_item_changelist", query={"q": item.name}),
        reverse("admin:equipment_item_change", args=[item.pk]),
        reverse("admin:accounts_user_change", args=[world.other.user.pk]),
    ]


@pytest.fixture
def forms(world, visitors):
    """Everything that takes input, grouped by where it is sent."""
    new, panel = (Route(f"actions:{name}").path(world) for name in ("new", "panel"))
    moves = action_forms(world, visitors, "gm", new)
    found = [*forms_and_queries(world, visitors), *moves]
    found += [
        replace(each, role=role, url=panel)
        for each in moves
        for role in ("gm", "owner")
        if each.url == new
    ]
    found += [each for url in admin_pages(world) for each in forms_on(visitors, "admin", url)]
    groups = {}
    for form in found:
        if form.offers.keys() - {"token"}:
            groups.setdefault((form.role, form.method, form.path), []).append(form)
    return list(groups.values())


@st.composite
def spoiled(draw, form):
    """The form's data, with some fields wrong, missing, repeated or at their limits."""
    data, names = dict(form.data), sorted(form.offers)
    if draw(st.integers(0, 5)) == 0:
        return dict.fromkeys(names, draw(wrong_values))
    for name in draw(st.lists(st.sampled_from(names), max_size=6)):
        data[name] = [draw(st.sampled_from(form.offers[name] or [""]))]
    for name in draw(st.lists(st.sampled_from(names), max_size=2)):
        wrong, right = draw(wrong_values), data.get(name) or [""]
        ways = [[wrong], [wrong], [f"{right[0]}{wrong}"], [*right, wrong], right * 2, []]
        data[name] = draw(st.sampled_from(ways))
    return data


def test_wrong_values_in_any_form_or_query(every_system, world, visitors, forms):
    pages = [(role, Route(name).url(world)) for role in PAGES for name in PAGES[role].split()]
    acting = [form for group in forms for form in group if "move" in form.offers]
    assert world.hero.name in world.rolled.entry.text
    faults = {}

    # Faults are gathered, not shrunk, so that one long search reports them all.
    @settings(max_examples=EXAMPLES, phases=[Phase.generate])
    @given(st.data())
    def search(data):
        form = data.draw(st.sampled_from(forms).flatmap(st.sampled_from) | st.sampled_from(acting))
        sent, htmx = data.draw(spoiled(form)), data.draw(st.booleans())
        afterwards = data.draw(st.permutations(pages))[:3]
        try:
            with undone():
                reply = visitors.send(form.role, form.method, form.url, sent, htmx=htmx)
                if reply.changed and reply.goes_to:
                    afterwards.append((form.role, reply.goes_to))
                for role, url in afterwards if reply.changed else ():
                    visitors.send(role, "GET", url)
        except Exception as error:
            unusual = {k: str(v)[:60] for k, v in sent.items() if v != form.data.get(k)}
            place = "".join(traceback.format_tb(error.__traceback__)[-3:])
            faults.setdefault((form.path, place), f"{form} {unusual}\n{place}{error!r:.500}")

    search()
    assert not faults, "\n\n".join(faults.values())


@pytest.mark.parametrize(
    ("name", "field", "value"),
    [
        ("characters:award_experience", "characters", "9" * 30),
        ("encounters:override", "seen", "[" * 20_000),
        ("encounters:override", "seen", "9" * 5000),
        ("encounters:override", "seen", '["\\ud800"]'),
    ],
    ids=["a huge id among several", "deep JSON", "a huge number in JSON", "a lone surrogate"],
)
def test_what_djangos_own_fields_let_through_is_refused(world, visitors, name, field, value):
    url = Route(name).url(world)
    form = next(each for each in forms_on(visitors, "gm", url) if field in each.offers)
    reply = visitors.visit("gm", "POST", url, form.data | {field: value})
    assert reply.status == 200
    assert not reply.changed


@pytest.mark.parametrize(
    ("query", "data"),
    [
        ("q=%00", {}),
        (f"id__in=1,{'9' * 30}", {}),
        ("", {"action": "retire", "_selected_action": "x"}),
        ("", {"_save": "", "form-TOTAL_FORMS": 1, "form-INITIAL_FORMS": 1, "form-0-id": "9" * 30}),
    ],
)
def test_the_admin_refuses_what_the_database_would_fail_on(admin_client, query, data):
    url = reverse("admin:equipment_item_changelist")
    assert admin_client.post(f"{url}?{query}", data).status_code == 422


def test_the_action_forms_own_note_is_not_trusted(world, visitors):
    url = Route("actions:new").url(world)
    form = next(each for each in forms_on(visitors, "gm", url) if "drawn" in each.offers)
    spoilt = form.data | {"drawn": form.data["drawn"][0] + "%d", "distance": "far"}
    assert visitors.visit("gm", "GET", Route("actions:preview").url(world), spoilt).status == 200
