"""A GM of a real install, who starts runs over HTTP."""

import json
import re

from tests.services.processes import wait_until

SET_UP = """
    import json
    from django.test import Client
    from campaign.campaigns.operations import create_campaign
    from campaign.characters.creation import create_character
    from campaign.characters.inventory import add_holding
    from campaign.encounters.roster import Arrival, create_encounter
    from tests.rules.simulation.fights import melee

    gm = User.objects.create_user("gm-{system}")
    viewer = create_campaign(gm, "Brawl", "{system}")
    arrivals = []
    for side, fighters in enumerate(melee("{system}")["sides"], 1):
        for letter, traits in zip("ABCD", fighters):
            kind = viewer.campaign.system.action(traits.pop("action")).item_kinds[0]
            stats = traits.pop("item")
            character = create_character(viewer.campaign, f"{{side}}{{letter}}", traits)
            spares = 99 if kind == "object" else 1
            add_holding(character, name="Weapon", kind=kind, stats=stats, quantity=spares)
            arrivals.append(Arrival(character, side))
    encounter = create_encounter(viewer, "Melee", arrivals)
    client = Client()
    client.force_login(gm)
    sides = {{f"side_{{each.character.pk}}": each.side for each in arrivals}}
    print(json.dumps([viewer.campaign.pk, encounter.pk, sides, client.cookies.output(header="")]))
"""


class Lab:
    """Its campaign holds the four against four of `melee`."""

    def __init__(self, install, site, system="nwod"):
        campaign, self._encounter, self.sides, cookie = json.loads(
            install.python(SET_UP.format(system=system))
        )
        self.path = f"/campaigns/{campaign}/lab/"
        self.table = f"/campaigns/{campaign}/encounters/{self._encounter}/"
        self.gm = site.visitor()
        self.gm.cookies.load(cookie)
        self.gm.get(self.path)

    def _start(self, path, data):
        reply = self.gm.post(self.path + path, data)
        assert reply.status == 302, reply.text
        return reply.headers["Location"]

    def fight(self, fights, seed=1):
        return self._start("fight/", self.sides | {"distance": 1, "fights": fights, "seed": seed})

    def fight_encounter(self):
        return self._start(f"encounters/{self._encounter}/", {})

    def page(self, run):
        return self.gm.get(run, HX_Request="true").text

    def done(self, run):
        """How many fights are in, while it runs."""
        found = re.search(r'<progress[^>]* value="(\d+)"', self.page(run))
        return int(found[1]) if found else None

    def finished(self, run):
        """Wait for it, and give its results."""
        wait_until(lambda: self.done(run) is None)
        assert "<figure" in self.page(run), self.page(run)
        return self.gm.get(f"{run}csv/").text
