from rules import registry
from rules.sheets.creation import following, starting_traits
from rules.sheets.ratings import Build, Rating


def entry(name, group, dots=1):
    return Rating(f"own_{name.lower()}", name, group, dots)


def built(game, *own, profile=None, **traits):
    system = registry.system(game)
    return system, Build(system.figure(traits), profile or {}, own)


def by_the_book(game, *own, kind=None, profile=None, **taps):
    """Start as the book says, and then set one trait at a time, as a player would."""
    system, chosen = registry.system(game), {"kind": kind} if kind else {}
    traits = starting_traits(system, chosen, profile or {}) | chosen
    for key, value in taps.items():
        _, build = built(game, profile=profile, **traits)
        traits |= following(system, build, {key: value}, {}) | {key: value}
    return built(game, *own, profile=profile, **traits)
