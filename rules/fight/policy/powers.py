"""Which power a fighter pays for next."""

from rules.fight.commands import TakeAction
from rules.fight.extra_goes import come_last
from rules.fight.policy.alone import judged_alone
from rules.fight.policy.arms import is_ready, still_usable
from rules.fight.policy.nerve import flees, is_fighting, is_time_to
from rules.fight.policy.orders import Orders
from rules.fight.powers import USE_POWER
from rules.fight.spending import Moment, Spender, pays_apart
from rules.fight.state import Combatant, FightState


def spender(state: FightState, combatant: Combatant, orders: Orders) -> Spender:
    left = (
        n
        for n, arm in enumerate(orders.arms)
        if still_usable(state.system, combatant, orders, *arm)
    )
    return Spender(state.system, state.house, combatant.figure, orders.spending, next(left, 0))


def power_to_use(
    state: FightState, combatant: Combatant, orders: Orders, moment: Moment
) -> str | None:
    """They heal in their own go. Someone who is down has none, and heals as a round starts."""
    if not pays_apart(state.system, orders.spending):
        return None
    return _power_to_use(state, combatant, orders, moment)


@judged_alone
def _power_to_use(
    state: FightState, combatant: Combatant, orders: Orders, moment: Moment
) -> str | None:
    system, figure, tactics = state.system, combatant.figure, orders.tactics
    if flees(system, figure, tactics):
        return None
    own, starts = spender(state, combatant, orders), moment is Moment.ROUND
    heals = bool(orders.spending.healing) and is_time_to(system, figure, "hurt")
    if not is_fighting(system, figure, tactics):
        return own.healing(saving=False) if heals and starts else None
    if starts and come_last(system.turns) and (key := own.extra_action()):
        return key
    if heals and (key := own.healing(saving=moment is not Moment.RUN)):
        return None if starts else key
    attacks = moment is Moment.ACTION and is_ready(system, combatant, orders)
    return own.boost(moment, attacks=attacks)


def using_a_power(
    state: FightState, combatant: Combatant, orders: Orders, moment: Moment
) -> TakeAction | None:
    key = power_to_use(state, combatant, orders, moment)
    return TakeAction(combatant.id, USE_POWER, options={"power": key}) if key else None
