"""Every URL, as everyone, by GET and POST, as a page and as a fragment."""

from itertools import product

from django.urls import reverse

from tests.access.conftest import ELSEWHERE
from tests.access.forms import find_forms
from tests.access.routes import ANYONE, MEMBERS, PATTERNS, ROUTES, Route
from tests.access.visits import Visitors
from tests.access.world import ALLYS, OWNERS, SECRET

WAYS = list(product(("GET", "POST"), (False, True)))
MAY_READ = {
    SECRET: {"gm"},
    OWNERS: {"gm", "owner"},
    ALLYS: {"gm", "other"},
    ELSEWHERE: {"outsider"},
}


def test_the_table_has_every_url():
    declared = {(route.name, route.parameters) for route in ROUTES}
    assert {each for each in PATTERNS if not each[0].startswith("admin:")} == declared


def test_each_url_lets_in_only_those_it_is_for(world, elsewhere, visitors):
    # Posts carry what the real forms send, so that one that got through would change something.
    forms = [form for role in ("gm", "owner") for form in find_forms(world, visitors, role)]
    posts = {form.path: form.data for form in forms if form.method == "POST"}
    posts[Route("actions:ask_everyone").path(world)] = posts[Route("actions:new").path(world)]
    urls, faults = {route: route.url(world) for route in ROUTES}, []
    for route, role, (method, htmx) in product(ROUTES, sorted(ANYONE), WAYS):
        url = urls[route]
        data = posts.get(url.partition("?")[0], {}) if method == "POST" else {}
        if method == "GET" and not htmx:
            reply = visitors.read(role, url)
        else:
            reply = visitors.visit(role, method, url, data, htmx=htmx)
        problems = [*_wrongly_treated(route, role, method, data, reply), *_leaks(role, reply)]
        faults += [f"{role} {method} {url}: {problem}" for problem in problems]
    assert not faults, "\n".join(faults)


def _wrongly_treated(route, role, method, data, reply):
    allowed = role in route.who
    if reply.changed and not (allowed and method == "POST"):
        yield f"changed {reply.changed}"
    if reply.status == 405:
        return
    if role == "other" and "actor" in data:
        allowed = False  # Anyone may use the action form, but this post acts for the owner's hero.
    if allowed and (reply.status in (403, 404) or _sent_to_sign_in(route, reply)):
        yield f"kept out with {reply.status}"
    if not allowed and not _kept_out(route, role, reply):
        yield f"let in with {reply.status}"


def _sent_to_sign_in(route, reply):
    return "?next=" in reply.goes_to and route.name != "accounts:sign_out"


def _kept_out(route, role, reply):
    if role == "anonymous" and route.who:
        return _sent_to_sign_in(route, reply)
    return reply.status == (route.refusal if role in MEMBERS else 404)


def _leaks(role, reply):
    text = reply.all_of_it.casefold()
    for marker, readers in MAY_READ.items():
        if role not in readers and (at := text.find(marker.casefold())) >= 0:
            yield f"shown {text[max(0, at - 60) : at + 30]!r}"


def test_the_admin_site_sends_everyone_else_to_sign_in(world, visitors):
    urls = [
        reverse(name, kwargs={key: "accounts" if key == "app_label" else 1 for key in parameters})
        for name, parameters in PATTERNS
        if name.startswith("admin:") and name != "admin:None"
    ]
    assert len(urls) > 20
    for url, role, method in product(urls, sorted(ANYONE - {"admin"}), ("GET", "POST")):
        reply = visitors.visit(role, method, url)
        door = url in (reverse("admin:login"), reverse("admin:logout"))
        assert door or reply.goes_to.startswith(reverse("admin:login")), (role, url)
        assert not reply.changed


def test_a_removed_player_is_out_of_every_page_at_once(world):
    visitors = Visitors({"gm": world.gm.user, "owner": world.owner.user})
    pulse, remove = (Route(f"campaigns:{name}") for name in ("pulse", "remove_member"))
    assert visitors.send("owner", "GET", pulse.url(world)).status == 200
    visitors.send("gm", "POST", remove.url(world))
    theirs = [each for each in ROUTES if "owner" in each.who and "campaign_id" in each.parameters]
    for route, (method, htmx) in product(theirs, WAYS):
        reply = visitors.visit("owner", method, route.url(world), htmx=htmx)
        assert reply.status in (404, 405), route.name
