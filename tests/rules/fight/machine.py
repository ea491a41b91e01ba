"""Random commands for a fight, from whoever might give them, and what must hold after each."""

from collections import Counter
from dataclasses import replace
from random import Random

from rules.asks import Choose, Reply
from rules.blasts import explosive
from rules.fight import commands
from rules.fight.available import available
from rules.fight.ground import Grid
from rules.fight.layout import Door, Layout, Obstacle, Wall
from rules.fight.runs import ASK
from rules.fight.state import Combatant, FightState, FightStatus, Presence, Stack
from rules.fight.view.seat import GM, Seat
from rules.holds import MOVES
from rules.powers.pools import pools_of

ANA, BO = Seat(False, 1), Seat(False, 2)
HIDDEN, HIDDEN_GEAR = "Zanzibar", "Zither"


def stacks(system, first_id, rename=None):
    """Two of the first starter of each kind that attacks."""
    kinds = {kind for action in system.actions if action.attack for kind in action.item_kinds[:1]}
    firsts = {each.kind: each for each in reversed(system.catalogue) if each.kind in kinds}
    large = [each for each in system.catalogue if each.stats.get("size") == "large"][:1]
    bombs = [each for each in system.catalogue if each.stats.get("blast")][-2:]
    return tuple(
        Stack(first_id + n, system.item_kind(s.kind).gear(rename or s.name, s.stats), 2)
        for n, s in enumerate([*firsts.values(), *large, *bombs])
    )


def cast(system):
    """Two players' characters with one point of Willpower each, an NPC, and one who is hidden."""
    wanted = {"strength": 4, "dexterity": 3, "stamina": 1, "athletics": 2, "tears": 8}
    wanted |= {"resolve": 1, "composure": 0, "willpower": 1}
    figure = system.figure({key: n for key, n in wanted.items() if key in system.traits})
    return [
        Combatant(1, "Ana", figure, 1, stacks(system, 10), player=1, place=0j),
        Combatant(2, "Bo", figure, 1, stacks(system, 20), player=2, place=1j),
        Combatant(3, "Brute", figure, 2, stacks(system, 30), is_npc=True, place=1 + 0j),
        Combatant(
            4, HIDDEN, figure, 2, stacks(system, 40, HIDDEN_GEAR), is_npc=True, hidden=True
        )._replace(place=1 + 1j),
    ]


def with_powers(state):
    """The same fight, between vampires and werewolves."""
    wolf = "garou" if "rage" in state.system.traits else "werewolf"
    dots = {"celerity": 2, "protean": 2, "vigor": 1, "resilience": 2, "rage": 4}
    dots = {key: n for key, n in dots.items() if key in state.system.traits}

    def turned(each):
        kind = "vampire" if each.id % 2 else wolf
        traits = each.figure.traits | dots | {"kind": kind}
        return each._replace(figure=each.figure._replace(traits=traits))

    return state.having(*map(turned, state.combatants.values()))


def prepared(system, **more):
    people = {each.id: each for each in cast(system)}
    ground = Grid(layout=Layout((Wall(3, 1, 3, 5),), (Door(3, 0, 3, 1),), (Obstacle(5, 1),)))
    return FightState(system, system.house({}), people, FightStatus.PREPARED, ground=ground, **more)


def any_command(state, rng: Random):
    """A command that someone might well give, and who gives it. It may be refused."""
    if not state.round:
        return commands.Begin(), GM
    if state.status is FightStatus.PAUSED and rng.random() < 0.4:
        return commands.Pause(paused=False), GM
    everyone = list(state.combatants.values())
    who = state.up if state.up and rng.random() < 0.6 else rng.choice(everyone)
    seat = Seat(False, who.player) if who.player and rng.random() < 0.7 else GM
    if state.waiting and rng.random() < 0.45:
        return _about(state, rng.choice(state.waiting), rng)
    if who.figure.traits.get("kind", "mortal") != "mortal" and rng.random() < 0.3:
        return _about_powers(state, who, seat, rng), seat
    if rng.random() < 0.5:
        return _action(state, who, seat, rng), seat
    lying = [each.stack.id for each in state.lying]
    kind, heal = state.system.health.kinds[0].value, rng.random() < 0.5
    tired = who.figure._replace(willpower_spent=rng.randint(0, 1))
    return rng.choice(
        [
            *[(commands.EndTurn(), seat), (commands.TurnUp(), GM)] * 4,
            (commands.Delay(who.id), seat),
            (commands.StepIn(who.id), seat),
            (commands.RollOwed(who.id), seat),
            (commands.Move(who.id, complex(rng.randint(0, 2), rng.randint(0, 1))), seat),
            (commands.Move(who.id, complex(rng.randint(0, 15), rng.randint(0, 3))), seat),
            (commands.SetDoor(0, rng.random() < 0.5), seat),
            (commands.StandUp(who.id), seat),
            (commands.PickUp(who.id, rng.choice(lying or [0])), seat),
            (commands.ChangeWounds(who.id, {kind: rng.randint(1, 7)}, heal), GM),
            (commands.Overrule(who._replace(figure=tired)), GM),
            (commands.Leave(who.id) if who.present else commands.Join([who]), GM),
            rng.choice([(commands.Pause(), GM), (commands.Begin(), GM)]),
        ]
    )


def _action(state, who, seat, rng):
    uses = available(state, who, seat).uses
    action, stack, granted = rng.choice([*uses, *(use for use in uses if use.action.attack)])
    others = [each.id for each in state.combatants.values() if each.id != who.id]
    rng.shuffle(others)
    options = {"willpower": rng.random() < 0.5, "response": ASK, "pool": 2}
    options["move"] = rng.choice(MOVES).value
    options |= {"column": rng.randint(1, 9), "row": rng.randint(1, 9)}
    count = rng.randint(0, 1) if action.target_optional else min(1, action.targets)
    return commands.TakeAction(
        who.id,
        action.key,
        tuple(others[:count]),
        stack and stack.id,
        {key: value for key, value in options.items() if action.field(key)},
        partner=others[-1] if action.partner and rng.random() < 0.3 else None,
        real_dice=rng.random() < 0.3,
        close_in=action.attack and rng.random() < 0.15,
        granted=granted.name if granted else "",
    )


def _about_powers(state, who, seat, rng):
    uses = available(state, who, seat).powers
    use = rng.choice(uses)
    return rng.choice(
        [
            *[use.command] * 3,
            replace(_action(state, who, seat, rng), powers=(use.definition.key,)),
            commands.SetPool(who.id, pools_of(who.figure)[0].key, rng.randint(0, 4)),
            commands.ChangeWounds(who.id, {state.system.health.kinds[0].value: 1}, source="fire"),
        ]
    )


def _about(state, run, rng):
    if rng.random() < 0.15:
        return commands.Cancel(run.id), rng.choice([GM, ANA])
    if run.question is None:
        return commands.Confirm(run.id), GM
    ask, player = run.question.ask, state.combatants[run.asked or run.who.actor].player
    reply = Reply(result=rng.choice(ask.picks).key) if isinstance(ask, Choose) else None
    seat = Seat(False, player) if player and rng.random() < 0.7 else GM
    return commands.GiveAnswer(run.id, len(run.played.steps), reply), seat


def things(state):
    """How many of each thing there are, wherever they are, of those that are never used up."""
    held = [stack for each in state.combatants.values() for stack in each.carried]
    found = Counter()
    for stack in (*held, *(each.stack for each in state.lying)):
        found[stack.gear.name] += 0 if explosive(stack.gear) else stack.quantity
    return found


def is_present(combatant):
    return combatant.presence is Presence.PRESENT
