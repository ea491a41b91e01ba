"""Invented stat blocks, laid out as the books and the wikis lay them out."""

DANA = """\
Dana Korr
Mental Attributes: Intelligence 2, Wits 3, Resolve 2
Physical Attributes: Strength 3, Dexterity 2, Stamina 3
Social Attributes: Presence 2, Manipulation 2, Composure 3
Physical Skills: Athletics 2, Brawl (Holds) 3,
Weaponry 2
Merits: Iron Stamina ••
Willpower: 5
Defense: 4
Health: 8
Weapons/Attacks:
Type   Damage  Range  Dice Pool
Baton  1L      Melee  5
"""

MIRELA = """\
Mirela Stroud
Clan: Brujah
Generation: 11th
Physical: Strength 3, Dexterity 4, Stamina 3
Social: Charisma 2, Manipulation 3, Appearance 2
Mental: Perception 3, Intelligence 2, Wits 3
Talents: Alertness 2, Brawl 3, Dodge 2
Skills: Firearms 2, Melee 1
Disciplines: Celerity 2, Potence 1
Virtues: Conscience 3, Self-Control 3, Courage 4
Humanity: 6
Willpower: 5
Blood Pool/Max per Turn: 12/1
"""

FIRST_EDITION_CHAPTER = """\
The harbour has its own keepers, and none of them is
glad of visitors.
IVO MARSH
The Tallyman
Quote: “Everything is written down somewhere.”
Background: Ivo kept the books of a ship-
ping firm until its owner came back from
213
Chapter Five: The Harbour
the sea.
Clan: Mekhet
Covenant: Invictus
Mental Attributes: Intelligence 4, Wits 3, Resolve 3
Physical Attributes: Strength 2, Dexterity 3, Stamina 2
Social Attributes: Presence 1, Manipulation 3, Com-
posure 3
Mental Skills: Academics (Bookkeeping, Tide
Tables) 3, Investigation
2, Occult 1
Physical Skills: Firearms (Riﬂes) 2,
HARBOUR FOLK
214
Stealth 3, Weaponry 1
Merits: Fast Refl exes ••, Fighting
Style: Boxing 1, Haven (Loft) 2, Eidetic
Memory
Willpower: 6
Humanity: 5 (Fixation)
Virtue: Prudence
Vice: Greed
Initiative: 8
Defense: 3
Speed: 10
Blood Potency: 2
Disciplines: Auspex 2, Celerity 1
Vitae/per Turn: 11/1
Weapons/Attacks:
Type Damage Range Shots Special Dice Pool
Pistol, Light 2 (L) 20/40/80 17+1 — 7
Letter opener 0L — — — 3
Armor: 1/2 (Kevlar vest)
Health: 7
Nobody has seen him leave the customs house
since the flood.
Dock Guard
Description: A tired man with a torch.
Abilities:
Awareness (dice pool 4) — He hears more than he
admits.
Firearms (dice pool 5) — He practises on rats.
Night Crew
Attributes: Intelligence 1, Wits 2, Resolve 2, Strength 4,
Dexterity 2, Stamina 3, Presence 2, Manipulation 1, Composure 2
Skills: Athletics 2, Brawl 3, Intimidation 2
Willpower: 4 Initiative: 4 Defense: 2 Speed: 11 Health: 8
Equipment: Knife, a thermos of tea
"""

CLASSIC_CHAPTER = """\
Hollis Greyback
Breed: Homid
Auspice: Ahroun
Tribe: Fianna
Nature/Demeanor: Bravo/Judge
Physical: Strength 3 (5/7/6/4), Dexterity 3 (3/4/5/5),
Stamina 3 (5/6/6/6)
Social: Charisma 2, Manipulation 2, Appearance 2
Mental: Perception 3, Intelligence 2, Wits 3
Talents: Alertness 2, Brawl 4 (Claws), Primal-
Urge 2
Knowledges: Enigmas 1
Backgrounds: Kinfolk 2, Pure Breed 1
Gifts: (1) Razor Claws, Resist Pain; (2) Spirit of the
Fray
Rank: 2
Rage: 5; Gnosis: 2; Willpower: 4
Image: He is missing an ear.
Old Tom, the Ghoul
Attributes: Strength 3, Dexterity 2, Stamina 3, Charisma 1,
Manipulation 2, Appearance 1, Perception 3, Intelligence 2, Wits 2
Abilities: Brawl 2, Drive 2, Melee 2
Disciplines: Fortitude 1, Potence 1
Willpower: 3, Health Levels: OK, OK, -1, -1, -2, -2, -5
Attacks: Boathook (Strength +2, dice pool 4), Bite for 4L
Equipment: Light revolver, van
"""
