"""Fights to test with, as `manage.py simulate` takes them."""


def pool(strength, dexterity, wits, stamina, action, item=None, **more):
    traits = {"strength": strength, "dexterity": dexterity, "wits": wits, "stamina": stamina}
    skills = {"weaponry": 2, "brawl": 2, "firearms": 2, "athletics": 1}
    return traits | skills | {"action": action, "item": item or {}} | more


def classic(strength, dexterity, wits, stamina, action, item=None, **more):
    traits = {"strength": strength, "dexterity": dexterity, "wits": wits, "stamina": stamina}
    abilities = {"melee": 2, "brawl": 2, "firearms": 2, "dodge": 2}
    return traits | abilities | {"action": action, "item": item or {}} | more


def anniversary(strength, dexterity, wits, stamina, action, item=None, **more):
    fighter = classic(strength, dexterity, wits, stamina, action, item, **more)
    return {"athletics": fighter.pop("dodge")} | fighter


ROCK = {
    "shape": "uniform",
    "size": "small",
    "basic": "2B 3T",
    "standard": "4B 6T",
    "enhanced": "5B 11T",
}
KNIFE = {"shape": "oblong", "size": "small", "basic": "4B", "standard": "8B", "enhanced": "10B"}


def thrower(level, item, **more):
    return {"throwing": level, "action": "throw", "item": item} | more


BARE_HANDS = {"action": "unarmed", "item": {}}
EVERYTHING = ["actions", "healing", "boosts"]

DUELS = {
    "nwod": [[pool(3, 3, 2, 2, "melee", {"damage": 1})], [pool(4, 2, 2, 3, "unarmed")]],
    "chronicles": [
        [pool(4, 3, 2, 2, "melee", {"damage": 1, "initiative": -1})],
        [pool(4, 2, 2, 3, "melee", {"damage": 1})],
    ],
    "storyteller": [
        [classic(2, 3, 1, 3, "melee", {"damage": 1})],
        [classic(3, 2, 2, 3, "unarmed", alertness=1)],
    ],
    "v20": [
        [anniversary(2, 3, 1, 3, "melee", {"damage": 1})],
        [anniversary(3, 2, 2, 3, "unarmed")],
    ],
    "foregone": [[thrower("mid", ROCK, blood=25)], [thrower("low", KNIFE, tears=25)]],
}

BRAWLS = {
    "nwod": [
        [
            pool(3, 3, 3, 2, "melee", {"damage": 1}, armor={"general": 1}),
            pool(2, 3, 2, 2, "shoot", {"damage": 3, "ranges": [5, 10, 20], "clip": 2}),
        ],
        [
            pool(3, 3, 3, 2, "unarmed", wounds={"lethal": 2}),
            pool(3, 2, 2, 2, "melee", {"damage": 2, "damage_type": "bashing"}),
            pool(2, 2, 1, 1, "throw", {"damage": 1, "quantity": 2}),
        ],
    ],
    "chronicles": [
        [
            pool(4, 3, 3, 2, "melee", {"damage": 1}, armor={"general": 1}),
            pool(2, 3, 2, 2, "shoot", {"damage": 1, "max_band": "long", "clip": 2}),
        ],
        [
            pool(4, 3, 2, 2, "unarmed", armor={"ballistic": 1}),
            pool(4, 2, 2, 2, "melee", {"damage": 2}),
            pool(2, 3, 1, 1, "throw", {"damage": 1, "quantity": 2}),
        ],
    ],
    "storyteller": [
        [
            classic(3, 3, 3, 3, "melee", {"damage": 1}, armor={"soak": 2}),
            classic(2, 3, 1, 2, "shoot", {"damage": 3, "range": 12, "clip": 2}),
        ],
        [
            classic(2, 3, 2, 2, "unarmed", wounds={"normal": 2}),
            classic(3, 2, 1, 2, "melee", {"damage": 2}),
            classic(2, 2, 1, 1, "throw", {"quantity": 2}, throwing=1),
        ],
    ],
    "v20": [
        [
            anniversary(3, 3, 3, 3, "melee", {"damage": 1}, armor={"soak": 2}),
            anniversary(2, 3, 1, 2, "shoot", {"damage": 3, "range": 12, "clip": 2}),
        ],
        [
            anniversary(2, 3, 2, 2, "unarmed", wounds={"bashing": 2}),
            anniversary(3, 2, 1, 2, "melee", {"damage": 2}),
            anniversary(2, 2, 1, 1, "throw", {"quantity": 2}),
        ],
    ],
    "foregone": [
        [thrower("expert", ROCK), thrower("mid", KNIFE)],
        [thrower("low", ROCK), thrower("high", KNIFE), thrower("mid", ROCK | {"quantity": 2})],
    ],
}


def monsters(system):
    """The four against four of `melee`, as vampires against werewolves who spend everything."""
    described = melee(system)
    if system in ("storyteller", "v20"):
        vampires = [
            {"generation": 13, "celerity": 2, "potence": 1, "fortitude": 1},
            {"generation": 10, "potence": 3, "fortitude": 2},
            {"generation": 9, "celerity": 1, "protean": 2, "fortitude": 2} | BARE_HANDS,
            {"generation": 8, "celerity": 3, "potence": 2},
        ]
        wolves = [{"kind": "garou", "rage": rage} | BARE_HANDS for rage in (3, 4, 5, 6)]
    else:
        vampires = [
            {"blood_potency": 1, "celerity": 2},
            {"blood_potency": 2, "vigor": 3},
            {"blood_potency": 1, "resilience": 2},
            {"blood_potency": 4, "celerity": 1, "vigor": 1, "resilience": 1},
        ]
        wolves = [{"kind": "werewolf", "primal_urge": n} | BARE_HANDS for n in (1, 1, 2, 4)]
    extras = [each | {"kind": "vampire"} for each in vampires], wolves
    sides = [
        [each | more for each, more in zip(*both, strict=True)]
        for both in zip(described["sides"], extras, strict=True)
    ]
    return described | {"sides": sides, "tactics": [{"spend": EVERYTHING}] * 2}


def melee(system):
    """Four against four, no two alike."""
    builds = [(3, 3, 2, 3), (2, 3, 3, 2), (4, 2, 2, 3), (3, 2, 3, 2)]
    builds += [(3, 2, 2, 2), (2, 2, 2, 3), (3, 3, 3, 2), (4, 3, 2, 4)]
    damages = (1, 2, 3, 1, 2, 1, 1, 2)
    if system == "foregone":
        levels = ("low", "mid", "high", "expert") * 2
        items = (ROCK, KNIFE, ROCK, KNIFE, KNIFE, ROCK, KNIFE, ROCK)
        fighters = list(map(thrower, levels, items))
    else:
        make = {"storyteller": classic, "v20": anniversary}.get(system, pool)
        pairs = zip(builds, damages, strict=True)
        fighters = [make(*build, "melee", {"damage": damage}) for build, damage in pairs]
    distance = 10 if system == "foregone" else 1
    return {"system": system, "distance": distance, "sides": [fighters[:4], fighters[4:]]}
