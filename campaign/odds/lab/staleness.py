"""What has changed since a run was started."""

from campaign.odds.lab import casting
from campaign.odds.models import Question, Run
from campaign.rulebooks.loading import rulebook_of
from rules.fight.ground import Grid
from rules.fight.layout import EMPTY, Layout
from rules.simulation.fight import Fight
from rules.simulation.snapshots import load_fight
from rules.snapshots import load_figure


def changes_since(run: Run) -> list[str]:
    """In words, for the run's page."""
    changed = casting.changes_since(run)
    changed += _definitions_changed(run)
    if (encounter := run.encounter) is None:
        return changed
    sides = dict(encounter.combatants.values_list("character", "side"))
    changed += [
        f"which side {source} is on"
        for source in run.sources.all()
        if sides.get(source.character_id or 0, source.side) != source.side
    ]
    # Distances can be compared only between the same fighters on the same sides.
    if not changed and run.question == Question.FIGHT:
        then = load_fight(run.variants.get(number=0).inputs)
        now = casting.from_encounter(encounter, run.fresh).fight
        if _distances(then) != _distances(now):
            changed.append("how far apart they are")
        if _drawn(then) != _drawn(now):
            changed.append("the map's walls, doors or obstacles")
        elif _drawn(now) != EMPTY and not changed and then.places != now.places:
            changed.append("where they stand")
        if [each.cover for each in then.fighters] != [each.cover for each in now.fighters]:
            changed.append("who has cover")
        if (then.holds, then.fuses) != (now.holds, now.fuses):
            changed.append("the holds or burning fuses")
        if then.fighters[0].figure.surroundings != now.fighters[0].figure.surroundings:
            changed.append("the encounter's conditions")
    return changed


def _definitions_changed(run: Run) -> list[str]:
    """The names of the table's own powers, pools and conditions that are new, changed or gone."""
    inputs = run.variants.get(number=0).inputs
    figure = inputs["actor"] if "actor" in inputs else inputs["sides"][0]["fighters"][0]["figure"]
    then = load_figure(run.campaign.system, figure).rulebook.own
    now = rulebook_of(run.campaign).own
    names = {each.name for each in set(then) ^ set(now)}
    return [f"the definition of {name}" for name in sorted(names)]


def _drawn(fight: Fight) -> Layout:
    return fight.ground.layout if isinstance(fight.ground, Grid) else EMPTY


def _distances(fight: Fight) -> list[float]:
    return [fight.nearest_enemy(number) for number in range(len(fight.fighters))]
