"""One sample fight, with real dice and the table's own words for each blow."""

from random import Random
from typing import NamedTuple

import numpy as np

from rules.chain import Names, in_a_sentence
from rules.play import by_chance, play
from rules.simulation import conduct
from rules.simulation.battle import Battle
from rules.simulation.conduct import WAITS, Move
from rules.simulation.fight import Fight
from rules.simulation.lookup import Array
from rules.simulation.state import FLED
from rules.simulation.tables import Tables
from rules.simulation.tally import generator

MOST_BLOWS = 300


class Blow(NamedTuple):
    turn: int
    text: str
    rolls: str = ""


class Story(Battle):
    """The simulator's own turns and tactics, with each move played rather than drawn."""

    def __init__(self, fight: Fight, seed: int) -> None:
        super().__init__(Tables(fight.system, fight.house), fight, 1, generator(seed))
        self.blows: list[Blow] = []
        self._dice = by_chance(Random(seed))

    def _upkeep(self, cells: Array, tickets: Array) -> Array:
        move = conduct.upkeep(self.tables.states[self.going.states.item(cells.item())])
        return self._play(move or WAITS, Names(self.fight.fighters[cells.item()].name))

    def _attack(self, actors: Array, targets: Array, distances: Array, tickets: Array) -> Array:
        cells = actors.item(), targets.item()
        actor, target = (self.tables.states[self.going.states.item(cell)] for cell in cells)
        names = [self.fight.fighters[cell].name for cell in cells]
        if (arm := actor.body.arm) and arm.gear:
            names.append(f"the {in_a_sentence(arm.gear.name)}")
        move = conduct.move(actor, target, self.tables.distances[distances.item()])
        return self._play(move, Names(*names))

    def _play(self, move: Move, names: Names) -> Array:
        played = play([move.chain], self._dice)
        if move is not WAITS:
            rolls = [
                f"{step.ask.label}: {' '.join(step.reply.faces)} ({step.answer.words})"
                for step in played.steps
            ]
            text = move.chain.tell(played.outcomes[0], names)
            self.blows.append(Blow(self.turn, text, "; ".join(rolls)))
        return np.array([self.tables.result(move.costs, played.outcomes[0])])

    def _apply(self, cells: Array, states: Array, effects: Array) -> None:
        super()._apply(cells, states, effects)
        before, after = (
            self.tables.states[n] for n in (states.item(), self.going.states.item(*cells))
        )
        if after.body.fate != before.body.fate:
            word = self.fight.system.health.status(after.figure).word
            news = "flees" if after.body.fate == FLED else f"is now {word.lower()}"
            self.blows.append(Blow(self.turn, f"{self.fight.fighters[cells.item()].name} {news}."))


def story(fight: Fight, seed: int) -> list[Blow]:
    told = Story(fight, seed)
    standing = told.standing(told.run())
    left = [side.name for side, up in zip(fight.sides, standing, strict=True) if up]
    last = told.blows[-1].turn if told.blows else 1
    ending = Blow(last, f"The fight goes to {left[0]}." if len(left) == 1 else "It is a draw.")
    if len(told.blows) > MOST_BLOWS:
        skipped = f"{len(told.blows) - MOST_BLOWS} more blows follow."
        return [*told.blows[:MOST_BLOWS], Blow(last, skipped), ending]
    return [*told.blows, ending]
