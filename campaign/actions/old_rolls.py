"""Version 1 stored only a goal and a running total on each roll of an extended action.

A migration calls this too, so it uses nothing of the models but their fields.
"""

import re
from typing import Any

from django.db.models import QuerySet

TOTAL = re.compile(r"Extended roll: (\d{1,4}) of")
MAX_GOAL = 999


def gather_old_rolls(acts: QuerySet[Any]) -> None:
    """Give each run of rolls with one actor, goal and set of traits an action with no limit."""
    actions = acts.model._meta.get_field("extended").related_model._default_manager.using(acts.db)
    running: dict[tuple[int, int, str], tuple[Any, int]] = {}
    old = acts.filter(goal__range=(1, MAX_GOAL), extended=None).select_related("entry")
    for act in old.order_by("id"):
        alike = act.actor_id, act.goal, repr([key for key, *_ in act.inputs["traits"]])
        action, total = running.get(alike, (None, 0))
        if action is None or (total and not act.progress):
            action = actions.create(actor_id=act.actor_id, goal=act.goal)
        told = TOTAL.search(str(act.entry.detail.get("notes"))) if act.entry else None
        act.extended, act.score = action, told and max(0, int(told[1]) - act.progress)
        act.save(update_fields=["extended", "score"])
        running[alike] = action, act.progress + (act.score or 0)
