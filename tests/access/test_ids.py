"""An id that is not yours to use does just what one that names nothing does: in a URL, in a
query string, in a form's values and in its fields' names."""

from itertools import product

import pytest

from tests.access.conftest import ELSEWHERE
from tests.access.forms import find_forms
from tests.access.routes import ROUTES
from tests.access.world import ID, IDS_PER_TABLE, IDS_PER_WORLD


def twin(pk):
    return pk - IDS_PER_WORLD


def unused(pk):
    return pk + IDS_PER_WORLD


def secret_ids(world, pk):
    """The rows of the same table that the owner must not learn of."""
    rows = (
        *(world.lurker, world.plotter, world.prepared, world.hidden_combatant),
        *(world.plotters_combatant, world.foes_weapon, world.allys_weapon, world.hidden_note),
        *(world.hidden_roll, world.hidden_waiting),
    )
    return [row.pk for row in rows if row.pk // IDS_PER_TABLE == pk // IDS_PER_TABLE]


def forbidden_ids(world, role, pk):
    return [twin(pk), *(secret_ids(world, pk) if role == "owner" else [])]


def outcome(reply, pk):
    assert ELSEWHERE not in reply.all_of_it
    return reply.status, reply.changed, reply.steady_text.replace(str(pk), "ID")


def test_ids_in_urls(world, elsewhere, visitors):
    tried = 0
    for route, role in product(ROUTES, ("gm", "owner")):
        path = route.path(world)
        inner = world.ids_in(path)[1:] if role in route.who else []
        for pk, method in product(inner, ("GET", "POST")):
            for wrong in forbidden_ids(world, role, pk):
                reply = visitors.visit(role, method, path.replace(str(pk), str(wrong)))
                assert reply.status in (404, 405), (role, method, path, wrong)
                assert not reply.changed
                tried += 1
    assert tried > 400


def id_fields(world, form):
    """Each field that holds an id or is named after one, with a value that it can have."""
    for name, offered in form.offers.items():
        if world.ids_in(name):
            yield name, "1"
        elif name not in ("token", "basis", "drawn", "was", "seen", "part"):
            values = (each for each in form.data.get(name, []) + offered if world.ids_in(each))
            yield from [(name, value) for value in values][:1]


def send_with(visitors, form, name, value, pk):
    data = {key: each for key, each in form.data.items() if key != name}
    data[ID.sub(str(pk), name)] = ID.sub(str(pk), value)
    return outcome(visitors.visit(form.role, form.method, form.url, data, htmx=True), pk)


@pytest.mark.parametrize("system_key", ["foregone"])  # Its throws take a partner too.
@pytest.mark.parametrize("role", ["gm", "owner"])
def test_ids_in_forms_and_query_strings(role, world, elsewhere, visitors):
    forms = find_forms(world, visitors, role)
    fields = {
        (form.method, form.path, ID.sub("", name)): (form, name, value)
        for form in reversed(forms)
        for name, value in id_fields(world, form)
    }
    faults = []
    for form, name, value in fields.values():
        pk = world.ids_in(f"{name} {value}")[0]
        expected = send_with(visitors, form, name, value, unused(pk))
        for wrong in forbidden_ids(world, role, pk):
            if (got := send_with(visitors, form, name, value, wrong)) != expected:
                faults.append(f"{form}: {name}={wrong} gives {got[:2]}, not {expected[:2]}")
    assert not faults, "\n".join(faults)
    everyones = {"actor", "targets", "partner", "move", "scene", "combatant", "holding", "to"}
    gms = {"player", "characters", "item", "target", "foe", "party", "npc_", "side_", "for_"}
    assert {name for *_, name in fields} >= everyones | (gms if role == "gm" else set())
