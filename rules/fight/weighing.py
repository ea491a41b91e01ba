"""Whether the rules allow a command, and how much harm it would do."""

from functools import lru_cache
from typing import Any, NamedTuple

from rules.chain import Chain
from rules.errors import InputError
from rules.fight.commands import TakeAction
from rules.fight.planning import prepare
from rules.fight.runs import ActionRun
from rules.fight.state import FightState
from rules.fight.view.seat import GM
from rules.odds import exact_odds


class Planned(NamedTuple):
    """A command that the rules allow, and the action that it begins."""

    command: TakeAction
    run: ActionRun


def allowed(state: FightState, command: TakeAction) -> Planned | None:
    try:
        run = prepare(state, command, GM)
    except InputError:
        # This is how a game may refuse a burst from a gun that is not automatic.
        return None
    return None if run.plan.refusals else Planned(command, run)


@lru_cache(maxsize=4096)
def mean_damage(chain: Chain[Any]) -> float:
    return round(exact_odds(chain).mean_damage, 9)


def harm(planned: Planned | None) -> float:
    """The mean damage to its target."""
    return mean_damage(planned.run.plan.parts[0]) if planned else 0


def success(planned: Planned) -> float:
    return _success(planned.run.plan.parts[0])


@lru_cache(maxsize=1024)
def _success(chain: Chain[Any]) -> float:
    return exact_odds(chain).success
