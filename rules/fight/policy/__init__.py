"""What a simulated fighter does: their side's tactics, as the commands that a GM would give.

The simulator's tables call the same functions as `choose` does. Those that take a combatant read
nothing of the fight but its rules, its ground, and the target.
"""

from rules.fight.policy.actions import action_at, acts_again, declaration
from rules.fight.policy.arms import measured, wanted_range, weapon
from rules.fight.policy.choosing import choose
from rules.fight.policy.defences import answers
from rules.fight.policy.melee import fights_for_a_stake, next_answer
from rules.fight.policy.moves import at_hand, mobility
from rules.fight.policy.nerve import Health, flees, health, is_fighting, is_time_to, pick_target
from rules.fight.policy.orders import Orders, Target
from rules.fight.policy.powers import power_to_use, spender, using_a_power

__all__ = [
    "Health",
    "Orders",
    "Target",
    "action_at",
    "acts_again",
    "answers",
    "at_hand",
    "choose",
    "declaration",
    "fights_for_a_stake",
    "flees",
    "health",
    "is_fighting",
    "is_time_to",
    "measured",
    "mobility",
    "next_answer",
    "pick_target",
    "power_to_use",
    "spender",
    "using_a_power",
    "wanted_range",
    "weapon",
]
