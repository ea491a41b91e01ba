"""Someone's pools and what they have running, for those who may see their statistics."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from rules.dice import counted
from rules.fields import Option
from rules.fight.extra_goes import come_last, is_due_a_go
from rules.fight.powers import END_POWER, USE_POWER, PowerUse, power_uses
from rules.fight.spending import gives_actions
from rules.fight.state import Combatant, FightState, TurnStatus
from rules.fight.view.seat import Seat
from rules.figures import Figure
from rules.powers.definitions import Condition, Power
from rules.powers.listing import Current, current, powers_of
from rules.powers.pools import Level, pools_of
from rules.powers.rulebook import pool_for
from rules.system import RuleSystem
from rules.turns import ACTED

MINUTES_AN_HOUR = 60


class PowersView(NamedTuple):
    pools: tuple[Level, ...]
    running: list[str]
    """Their form and their running powers, such as "Raise Strength ×2"."""


class PowerButton(NamedTuple):
    key: str
    label: str
    price: str
    refusal: str


class PowerButtons(NamedTuple):
    usual: list[PowerButton]
    by_action: list[PowerButton]
    """The same powers, for an action in place of their cost."""


def buttons_in(state: FightState, combatant: Combatant, seat: Seat) -> PowerButtons:
    """For a seat that controls the combatant."""
    uses = power_uses(state, combatant, seat)
    return power_buttons(combatant.figure, uses, partial(seat.name, state))


def extra_actions_on_offer(state: FightState, combatant: Combatant) -> list[str]:
    """Once they have acted, the names of the powers that would still get them another go."""
    turns, figure = state.system.turns, combatant.figure
    has_gone = combatant.turn is TurnStatus.DONE or figure.mark(ACTED)
    if not (come_last(turns) and has_gone) or is_due_a_go(turns, figure):
        return []
    return [
        power.name
        for power, _, _, refusal in powers_of(state.system, figure)
        if gives_actions(power) and not refusal
    ]


def power_buttons(
    figure: Figure, uses: Iterable[PowerUse], name_of: Callable[[int], str] = str
) -> PowerButtons:
    buttons = PowerButtons([], [])
    # Endings come and go, so they stand last, where they move no other button.
    for use in sorted(uses, key=lambda each: each.command.action != USE_POWER):
        definition, command = use.definition, use.command
        label, price = f"End {definition.name}", "an action"
        if command.targets:
            label += f" on {name_of(command.targets[0])}"
        elif command.action == END_POWER:
            price = ""
        elif isinstance(definition, Power):
            label, price = definition.name, price if use.by_action else price_of(figure, definition)
        group = buttons.by_action if use.by_action else buttons.usual
        group.append(PowerButton(use.key, label, price, use.refusal))
    return buttons


def price_of(figure: Figure, power: Power) -> str:
    """Such as "1 Blood and an action"; empty if it is free to them."""
    pool = pool_for(figure, power.pool) if power.cost else None
    points = f"{power.cost} {pool.name}" if pool else ""
    return " and ".join(filter(None, [points, "an action" * (power.price == "cost_and_action")]))


def powers_view(figure: Figure) -> PowersView:
    running = (each for each in current(figure) if not isinstance(each.definition, Condition))
    return PowersView(pools_of(figure), list(map(_label, running)))


def condition_labels(system: RuleSystem, figure: Figure) -> dict[str, str]:
    """By key, each with any time that it has left."""
    labels = {}
    for key in sorted(figure.conditions):
        known = figure.rulebook.condition(key)
        counting = (_label(each) for each in current(figure) if each.definition is known)
        labels[key] = next(counting, None) or condition_name(system, figure, key)
    return labels


def condition_name(system: RuleSystem, figure: Figure, key: str) -> str:
    """A table's own name for it, or else the game's, or else as it was typed."""
    known = figure.rulebook.conditions.get(key)
    return known.name if known else system.condition_label(key)


def known_conditions(system: RuleSystem, figure: Figure) -> tuple[Option, ...]:
    """The conditions that the rules read at this figure's table."""
    names = dict(system.conditions) | dict(figure.rulebook.condition_options)
    return tuple(Option(*each) for each in names.items())


def _label(running: Current) -> str:
    definition, times, left = running
    name = definition.name if times < 2 else f"{definition.name} ×{times}"
    if not left:
        return name
    if definition.duration == "day":
        return f"{name}, {counted(-(-left // MINUTES_AN_HOUR), 'hour', 'hours')} left"
    return f"{name}, this turn" if left == 1 else f"{name}, {left} turns left"
