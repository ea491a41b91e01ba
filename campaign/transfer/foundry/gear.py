"""An actor's weapons, armour and belongings."""

import re
from typing import Any

from campaign.characters.models import MAX_QUANTITY, NAME_LENGTH
from campaign.equipment.lists.kinds import fields_by_key, likeliest
from campaign.equipment.models import NOTES_LENGTH
from campaign.equipment.wording import folded
from campaign.transfer.drafts.gear import GearList
from campaign.transfer.foundry.health import DAMAGE_KINDS, one_soak
from campaign.transfer.foundry.labels import title
from campaign.transfer.foundry.nodes import Node, data_of
from campaign.transfer.foundry.traits import item_text, mechanics
from rules.gear import ItemKind
from rules.schema import Json

MELEE, RANGED, ARMOR = "Melee Weapon", "Ranged Weapon", "Armor"
TYPES = (MELEE, RANGED, ARMOR, "Item", "Fetish")
NOT_IN_WOD20 = ("size", "weight", "sharp", "stake")
FIRE_MODES = ("burst", "fullauto", "spray")
SHOOTING = {"firearms": "firearms", "archery": "archery", "heavyweapons": "heavy_weapons"}
CLIP_AND_CHAMBER = re.compile(r"(\d{1,4}) ?\+ ?1")


class GearReader:
    """Makes the lines of a character file's gear."""

    def __init__(self, gear: GearList, *, counts_rounds: bool) -> None:
        self.gear, self.counts_rounds = gear, counts_rounds
        self.system, self.report = gear.system, gear.report
        self._lose = gear.lose

    def add(self, item: Node) -> None:
        name, data = item["name"].line(NAME_LENGTH) or "Unnamed item", data_of(item)
        if len(notes := item_text(data)) > NOTES_LENGTH:
            self._lose(name, "the end of its text")
        line: Json = {
            "name": name,
            "notes": notes[:NOTES_LENGTH],
            "equipped": data.either("isequipped", "active").flag(),
            "quantity": min(max(1, data["quantity"].number()), MAX_QUANTITY),
        }
        if item["type"].value == ARMOR:
            line |= self._armor(name, data)
        elif item["type"].value in (MELEE, RANGED):
            line |= self._weapon(name, data, is_ranged=item["type"].value == RANGED)
        ratings = [f"{key.title()} {n}" for key in ("level", "gnosis") if (n := data[key].number())]
        powers = [f"its powers ({', '.join(ratings)})"] if ratings else []
        self._lose(name, *powers, *mechanics(data))
        self.gear.lines.append(line)

    def _armor(self, name: str, data: Node) -> Json:
        data.skip("forms")
        soaks = {kind: data["soak"][kind].number() for kind in DAMAGE_KINDS}
        figures = {
            "soak": one_soak(self.report, name, soaks),
            "dexterity_penalty": abs(data["dexpenalty"].number()),
        }
        return self._checked(name, likeliest(self.system, figures, [], [], False), figures)

    def _weapon(self, name: str, data: Node, *, is_ranged: bool) -> Json:
        self.report.changed.append(
            "WoD20 gives weapons no size or weight. Usual ones are filled in."
        )
        damage, ability = data["damage"], data["attack"]["ability"].word()
        figures: dict[str, Any] = {
            "damage": damage["bonus"].number(),
            "damage_type": damage["type"].word() or "lethal",
            "difficulty": data.either("difficulty", "diff").number() or 6,
            "two_handed": data.either("istwohanded", "twohanded").flag(),
        }
        is_natural = data.either("isnatural", "natural").flag()
        adds = damage["attribute"].word()
        is_gun = is_ranged and adds != "strength"
        if is_gun:
            rolled = ability if SHOOTING.get(ability) in self.system.traits else "firearms"
            figures |= self._gun_figures(name, data)
            figures |= {"ability": SHOOTING[rolled], "firearm": ability != "archery"}
        elif is_ranged:
            rolled = "throwing" if "throwing" in self.system.traits else "athletics"
            if yards := data["range"].number():
                self._lose(name, f"its range of {yards}. Here a throw's range comes from Strength")
        else:
            is_unarmed = ability == "brawl" or (is_natural and ability != "melee")
            rolled = "brawl" if is_unarmed else "melee"
        self._compare_attack(name, data["attack"], rolled)
        if adds != ("" if is_gun else "strength"):
            ours, theirs = "nothing" if is_gun else "Strength", title(adds) if adds else "nothing"
            self._lose(name, f"its damage adds {ours} here, where in Foundry it adds {theirs}")
        if concealment := data["conceal"].line().removeprefix("NA"):
            self._lose(name, f"concealment {concealment}")
        category = "unarmed" if rolled == "brawl" else "melee"
        kind = likeliest(self.system, figures, [category], [], not is_gun)
        if accuracy := data["attack"]["accuracy"].number():
            figures["dice"] = accuracy
            if "dice" not in fields_by_key(kind):
                self._lose(name, f"accuracy {accuracy:+}")
        line = self._checked(name, kind, figures)
        return line | self._rounds(name, data["clip"], figures) if line and is_gun else line

    def _compare_attack(self, name: str, attack: Node, rolled: str) -> None:
        """`rolled` is the Ability that attacks with it here, always with Dexterity."""
        attribute, ability = attack["attribute"].word() or "dexterity", attack["ability"].word()
        attack.skip("secondaryabilityid")
        is_same = ability in ("", rolled) or (ability, rolled) == ("athletics", "throwing")
        if attribute != "dexterity" or not is_same:
            theirs = "a secondary Ability" if ability == "custom" else title(ability or rolled)
            self._lose(
                name,
                f"attacking with {title(attribute)} + {theirs}. "
                f"Here it is Dexterity + {title(rolled)}",
            )

    def _gun_figures(self, name: str, data: Node) -> Json:
        modes = [data["mode"].either(f"has{mode}", mode).flag() for mode in FIRE_MODES]
        if any(modes) and not all(modes):
            self.report.changed.append(f"{name} is automatic, which here allows every fire mode.")
        if data["mode"].either("hasreload", "reload").flag():
            self._lose(name, "its slow reloading")
        clip = data["clip"]["max"]
        chambered = CLIP_AND_CHAMBER.fullmatch(clip.line())
        return {
            "range": data["range"].number(),
            "rate": data["rate"].number() or None,
            "clip": int(chambered[1]) if chambered else clip.number() or None,
            "chamber": bool(chambered),
            "automatic": any(modes),
        }

    def _rounds(self, name: str, clip: Node, figures: Json) -> Json:
        rounds = max(0, clip["value"].number())
        is_counted = rounds or (self.counts_rounds and "value" in clip)
        if not (is_counted and figures["clip"] and rounds < figures["clip"] + figures["chamber"]):
            return {}
        if not rounds:
            self.report.changed.append(f"{name} has no rounds in the file, so it needs reloading.")
        return {"rounds": rounds}

    def _checked(self, name: str, kind: ItemKind, figures: Json) -> Json:
        catalogue = (each for each in self.system.catalogue if each.kind == kind.key)
        starter = next((each.stats for each in catalogue if folded(each.name) == folded(name)), {})
        usual = {key: starter[key] for key in NOT_IN_WOD20 if key in starter}
        return self.gear.checked(name, kind, figures, usual)
