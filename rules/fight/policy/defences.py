"""How a fighter answers an attack."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rules.asks import Choose
from rules.chain import Chain
from rules.fight.commands import TakeAction
from rules.fight.planning import prepare
from rules.fight.policy.nerve import is_time_to
from rules.fight.runs import ASK
from rules.fight.state import FightState
from rules.fight.tactics import ANSWERS, Tactics
from rules.fight.view.seat import GM
from rules.fight.weighing import allowed, mean_damage
from rules.figures import Figure
from rules.schema import Json
from rules.system import RuleSystem


def answers(system: RuleSystem, figure: Figure, tactics: Tactics) -> tuple[str, ...]:
    """Those that they would give up an action for just now, best first."""
    return tuple(each for each in ANSWERS if is_time_to(system, figure, getattr(tactics, each)))


def answer_options(state: FightState, command: TakeAction, wanted: Sequence[str]) -> Json:
    """The options that name the target's answer: the first that they want and can give."""
    offered = [each for each in wanted if each in state.system.action(command.action).responses]
    if offered in ([], ["dodge"]):
        return {"response": "dodge"} if offered else {}
    asking = allowed(state, replace(command, options={**command.options, "response": ASK}))
    if asking is None:
        return {}
    chain = asking.run.plan.parts[0]
    picks = [chain.options_for(pick) for pick in _picks(chain)]
    # An option that is simply true has them spend something, such as Willpower.
    free = [each for each in picks if not any(value is True for value in each.values())]
    for response in offered:
        if ways := [each for each in free if each.get("response") == response]:
            return ways[0] if len(ways) == 1 else _safest(state, command, ways)
    return {"response": "dodge"} if "dodge" in offered else {}


def _picks(chain: Chain[Any]) -> list[str]:
    asks = (stage.ask(chain.start()) for stage in chain.stages())
    choice = next((ask for ask in asks if isinstance(ask, Choose)), None)
    return [pick.key for pick in choice.picks] if choice else []


def _safest(state: FightState, command: TakeAction, ways: Sequence[Json]) -> Json:
    """Of several things to parry with, the one that lets least through."""

    def damage(way: Json) -> float:
        run = prepare(state, replace(command, options={**command.options, **way}), GM)
        return mean_damage(run.plan.parts[0])

    return min(ways, key=damage)
