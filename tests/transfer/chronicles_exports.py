"""Invented characters, in the shapes of a Foundry `mta` actor and of a Roll20 export."""


def values(**dots):
    return {key: {"value": value} for key, value in dots.items()}


def mta_item(sort, name, **system):
    return {"name": name, "type": sort, "system": {"description": "", **system}, "effects": []}


def mta_actor(sort="character", items=(), **changes):
    """With the untouched fields of other kinds, which every actor has."""
    system = {
        "characterType": "Mortal",
        "attributes_physical": values(strength=3, dexterity=2, stamina=3),
        "attributes_mental": values(intelligence=2, wits=3, resolve=2),
        "attributes_social": values(presence=1, manipulation=2, composure=3),
        "skills_physical": {"brawl": {"value": "3", "specialties": ["Holds"], "isRote": False}},
        "skills_social": {"animalKen": {"value": 1, "specialties": []}},
        "derivedTraits": {key: {"value": 0, "mod": 0} for key in ("size", "speed", "armor")},
        "health": {"max": 8, "aggravated": 8, "lethal": 8, "value": 8},
        "willpower": {"value": 5, "max": 5},
        **{"potency": 1, "integrity": 7, "age": 0, "scelestiType": "Rabashak"},
        "vampire_traits": values(bloodPotency=0, humanity=7),
        "mage_traits": values(gnosis=0, wisdom=7, joining=1),
        "werewolf_traits": values(primalUrge=1, harmony=7),
        "changeling_traits": values(wyrd=1, mantle=1),
        "vitae": {"value": 0, "max": 0},
        "glamour": {"value": 10, "max": 10},
        "clarity": {"value": 2, "max": 2, "severe": 2},
    }
    return {"name": "Odile", "type": sort, "system": system | changes, "items": list(items)}


def mta_vampire():
    ranges = {"short": 20, "medium": 40, "long": 80}
    effects = [{"name": "derivedTraits.initiativeMod", "value": 2}]
    items = [
        mta_item("firearm", "Derringer", damage=1, initiativeMod=-1, ranges=ranges, capacity=2),
        mta_item("melee", "Cane", damage=1, penetration=1, size=2, diceBonus=1, equipped=True),
        mta_item("armor", "Vest", rating=1, ballistic=3, defenseMod=-1, equipped=True),
        mta_item("merit", "Fast Reflexes", rating=2, effects=effects, effectsActive=True),
        mta_item("discipline_power", "Awe", level=1, cost="1 Vitae"),
        mta_item("tilt", "Stunned"),
    ]
    return mta_actor(
        items=items,
        characterType="Vampire",
        **{"clan": "Daeva", "virtue": "Guru", "bloodline": "Toll", "notes": "<p>Owes Ivo.</p>"},
        vampire_traits=values(bloodPotency=2, humanity=5),
        disciplines_common=values(celerity=2, vigor=0),
        disciplines_unique=values(majesty=1, thebanSorcery=2),
        health={"max": 8, "aggravated": 7, "lethal": 5, "value": 2},
        willpower={"value": 3, "max": 5},
        vitae={"value": 4, "max": 11},
        progress=[{"name": "Session", "beats": 12}, {"name": "Brawl", "beats": -5}],
    )


def roll20_character(**attributes):
    attribs = [{"name": key, "current": value, "max": ""} for key, value in attributes.items()]
    character = {"name": "Renée", "bio": "%3Cp%3EBorn%20in%20Li%E8ge%u2026%3C/p%3E"}
    return {"schema_version": 3, "type": "character", "character": character | {"attribs": attribs}}


def roll20_vampire():
    return roll20_character(
        **{"sheettype": "vampire2", "edition": 2, "version": 5, "strength_flag": "1"},
        **{"Strength": "3", "stamina": 3, "resolve": "2", "composure": "3", "animalken": "2"},
        **{"Virtue": "Guru", "Age": "Daeva", "GroupName": "Invictus", "Concept": "Fence"},
        **{"potency": "2", "morality": "5", "vitae_counter": "1", "vitae": "4", "health": 9},
        **{"healthbox_1": 3, "healthbox_2": "2", "healthbox_3": "1", "healthbox_4": "1"},
        **{"willpower_box1": "1", "willpower_box2": "0", "beat_box1": "on", "experience": "3"},
        **{"repeating_merits_-Ma1_merit_name": "Haven", "repeating_merits_-Ma1_merit": "2"},
        **{"merit1_name": "Haven", "merit1": "1", "specializations1": "Animal Ken (Rats), Knots"},
        **{"repeating_abilities_-Mb1_ability_name": "Celerity"},
        **{"repeating_abilities_-Mb1_ability": 1},
        **{"attack_name1": "Derringer", "attack_damage1": "1L", "attack_range1": "5/10/20"},
        **{"attack_magazine1": "2", "attack_type1": "{{result=[[{((@{dexterity}+@{firearms})"},
        **{"attack_name2": "Cane", "attack_damage2": "2", "attack_initiative2": "-2"},
        **{"armor_name0": "Vest", "armor_ballistic0": "1", "armor_general0": "3"},
        **{"armor_flag0": "1", "gear": "A ledger", "oath": "Silence"},
    )
