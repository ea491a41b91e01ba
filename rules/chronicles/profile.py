"""What this edition's sheet names."""

from rules.pool.profile import BY_KIND
from rules.sheets.profile import named

ARCHETYPES = (
    "Authoritarian, Child, Competitor, Conformist, Conspirator, Courtesan, Deviant, Follower, "
    "Guru, Idealist, Jester, Martyr, Masochist, Monster, Nomad, Nurturer, Penitent, Rebel, "
    "Scholar, Survivor, Visionary"
)
PROFILE = (
    named("Virtue", "Competitive, Generous, Hopeful, Just, Loyal, Patient"),
    named("Vice", "Ambitious, Arrogant, Cruel, Greedy, Hasty, Pessimistic"),
    *BY_KIND,
    named("Mask", ARCHETYPES, "vampire"),
    named("Dirge", ARCHETYPES, "vampire"),
    named("Blood", "Alpha, Challenger, Destroyer, Fox, Monster, Soldier", "werewolf"),
    named("Bone", "Community Organizer, Cub, Guru, Hedonist, Lone Wolf, Wallflower", "werewolf"),
    *(named(f"Aspiration {number}", length=200) for number in (1, 2, 3)),
)
