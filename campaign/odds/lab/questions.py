"""The questions that a GM can ask, each as the run that answers it."""

import json
from dataclasses import replace
from typing import Any

from campaign.actions.requests import ActionRequest
from campaign.campaigns.access import Viewer
from campaign.characters.sheets import load
from campaign.encounters.models import Encounter
from campaign.odds.lab import casting, runs
from campaign.odds.lab.casting import Cast, CastSheet
from campaign.odds.lab.runs import Job
from campaign.odds.models import Question, Run, Source, Variant
from campaign.ui.errors import Refused
from rules.simulation.fight import MAX_FIGHTERS, Fight
from rules.simulation.snapshots import dump_fight, load_fight
from rules.simulation.variations import Group, with_count
from rules.snapshots import dump_attempt

USUAL_FIGHTS = 100_000
FIGHTS_PER_COUNT = 5_000
MAX_COUNTED = 12
AS_IT_IS = "As it is"


def _job(label: str, fight: Fight, fights: int) -> Job:
    # Through JSON and back, so that it compares equal to a stored one.
    return Job(label, json.loads(json.dumps(dump_fight(fight))), fights, len(fight.fighters))


def ask_fight(
    viewer: Viewer, cast: Cast, token: str = "", fights: int | None = None, **fields: Any
) -> Run:
    jobs = [_job(AS_IT_IS, cast.fight, fights or USUAL_FIGHTS)]
    return runs.start(viewer, jobs, cast.sources, token, question=Question.FIGHT, **fields)


def ask_what_if(viewer: Viewer, base: Variant, change: str, fight: Fight) -> None:
    label = f"{base.label}; {change}" if base.number else change
    runs.extend(viewer, base.run, _job(label, fight, base.fights))


def ask_balance(
    viewer: Viewer, cast: Cast, group: Group, goal: float, token: str = "", **fields: Any
) -> Run:
    """The fight with one of the group, with two, and so on."""
    room = MAX_FIGHTERS - len(cast.fight.fighters) + len(group.members)
    most = min(room, max(MAX_COUNTED, 3 * len(cast.fight.sides[0].fighters)))
    jobs = [
        _job(f"{count} × {group.name}", with_count(cast.fight, group, count), FIGHTS_PER_COUNT)
        for count in range(1, most + 1)
    ]
    fields |= {"question": Question.BALANCE, "title": f"How many of {group.name}?", "goal": goal}
    return runs.start(viewer, jobs, cast.sources, token, **fields)


def ask_until_down(viewer: Viewer, request: ActionRequest, token: str = "") -> Run:
    if not (request.action.attack and request.command.targets):
        raise Refused("Pick an attack and a target first.")
    campaign, command = viewer.campaign, request.command
    system, action, attempt = campaign.system, request.action, request.preview.attempt
    # The attacks are made in later turns, so having acted in this one does not matter.
    attempt = replace(attempt, actor=system.turns.new_turn(attempt.actor))
    if refusals := action.plan(attempt).refusals:
        raise Refused(" ".join(refusals))
    inputs = dump_attempt(system, action, attempt) | {"system": system.key}
    pair = load(
        campaign, (campaign.characters.get(pk=pk) for pk in (command.actor, command.targets[0]))
    )
    sources = casting.sources_for([CastSheet(pair[0], 1), CastSheet(pair[1], 2)], fresh=False)
    using = f" ({attempt.gear.name})" if attempt.gear else ""
    title = f"{sources[0]} against {sources[1]}: {action.label}{using}"
    jobs = [Job(sources[1].name, inputs, USUAL_FIGHTS)]
    return runs.start(viewer, jobs, sources, token, question=Question.UNTIL_DOWN, title=title)


def sources_of(run: Run) -> list[Source]:
    """For a new run that is made from this one's snapshot."""
    sources = list(run.sources.all())
    for source in sources:
        source.pk = None
    return sources


def ask_encounter(viewer: Viewer, encounter: Encounter, fresh: bool, token: str = "") -> Run:
    cast = casting.from_encounter(encounter, fresh)
    title = f"{encounter.name}, {'from fresh' if fresh else 'as it stands'}"
    return ask_fight(viewer, cast, token, title=title, encounter=encounter, fresh=fresh)


def ask_again(viewer: Viewer, run: Run, token: str = "") -> Run:
    """The same fight, from the sheets as they are now."""
    if run.encounter:
        return ask_encounter(viewer, run.encounter, run.fresh, token)
    first = run.variants.get(number=0)
    cast = casting.recast(run, load_fight(first.inputs))
    return ask_fight(viewer, cast, token, first.fights, title=run.title, fresh=run.fresh)
