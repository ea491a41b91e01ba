"""A turn gives SQLite no more work in a long campaign. The work is counted in its own steps."""

from itertools import count

import pytest
from django.db import connection
from django.urls import reverse

from campaign.accounts.models import User
from campaign.actions.models import Act
from campaign.encounters.models import Encounter
from campaign.journal.models import Entry
from tests import steps
from tests.conftest import HTMX, signed_in
from tests.long_log import copied, repeat_in_the_log
from tests.services.stage import set_tables
from tests.services.tabs import form_values

OLD_ACTIONS = 500


@pytest.fixture
def count_steps(db):
    def count_steps(work):
        taken = count()
        connection.connection.set_progress_handler(lambda: next(taken) < 0, 1)
        try:
            work()
        finally:
            connection.connection.set_progress_handler(None, 1)
        return next(taken)

    return count_steps


def test_the_work_of_a_turn_does_not_grow_with_the_log(count_steps, dice):
    (table,) = set_tables()
    encounter, ids = Encounter.objects.get(pk=table["encounter"]), [table["campaign"]]
    gm, player = map(signed_in, User.objects.order_by("pk")[:2])
    panel = reverse("actions:panel", args=[*ids, encounter.pk])
    parts = [
        table["path"],
        reverse("actions:latest", args=[*ids, encounter.pk]),
        reverse("actions:prompts", args=ids),
        reverse("journal:recent", args=ids) + f"?scene={encounter.pk}&limit=6",
    ]

    def take_a_turn():
        form = form_values(gm.get(panel, headers=HTMX).text)
        sent = form | {"overrule": "yes", "token": f"after-{Entry.objects.latest('pk').pk}"}
        assert gm.post(panel, sent, headers=HTMX).status_code == 200
        for client in (gm, player):
            assert {client.get(each, headers=HTMX).status_code for each in parts} == {200}
        moved_on = gm.post(f"{table['path']}next/", {"moment": steps.moment(encounter)})
        assert moved_on.status_code == 302

    at_first = count_steps(take_a_turn)
    act = Act.objects.get()
    entries = repeat_in_the_log(act.entry, OLD_ACTIONS)
    Act.objects.bulk_create(copied(act, entry_id=each.pk, token="") for each in entries)
    # To pass over a row takes at least three steps.
    assert count_steps(take_a_turn) < at_first + 3 * OLD_ACTIONS
