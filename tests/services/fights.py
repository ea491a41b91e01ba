"""People who keep throwing things at a real install's table, while a test does its worst."""

import asyncio
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

from tests.services.processes import wait_until
from tests.services.tabs import Tab, without

CUT_OFF = (OSError, asyncio.IncompleteReadError)


class Thrower:
    """The GM on one device, acting for one character, with no regard for turns."""

    def __init__(self, site, table, actor):
        self.acknowledged = []
        self.unanswered = None
        self.tab = Tab(site.port, table, table["sessions"][0])
        self._run(self.tab.open())
        self._run(self.tab.act_as(actor, action=table["action"], targets=table["foes"][0]))
        # With no basis it is never told that the odds have moved since it looked.
        self._form = without(self.tab.form, "basis") | {"overrule": "yes"}

    def _run(self, coroutine):
        async def then_hang_up():
            try:
                return await coroutine
            finally:
                self.tab.http.close()

        return asyncio.run(then_hang_up())

    def move_to(self, site):
        self.tab.http.port = site.port

    def throw(self, token=None):
        """Like a browser, it keeps a token until the server has answered."""
        self.unanswered = token or self.unanswered or secrets.token_hex(8)
        self.tab.form = self._form
        status = self._run(self.tab.roll(self.unanswered))
        assert status == 200, self.tab.parts["fields"]
        self.acknowledged.append(self.unanswered)
        self.unanswered = None


class Fight:
    """Four heroes, all throwing at one foe."""

    def __init__(self, install, site):
        self.install = install
        (self.table,) = install.call("tests.services.stage.set_tables")
        self.at_first = install.call("tests.services.ledger.state")
        self.throwers = [Thrower(site, self.table, hero) for hero in self.table["heroes"]]
        self._running = []

    @property
    def acknowledged(self):
        return {token for thrower in self.throwers for token in list(thrower.acknowledged)}

    @contextmanager
    def raging(self, until_cut_off=False):
        """They all throw, at once and without pause, until the block ends."""
        stop = Event()

        def keep_throwing(thrower):
            try:
                while not stop.is_set():
                    thrower.throw()
            except CUT_OFF:
                if not until_cut_off:
                    raise

        with ThreadPoolExecutor(len(self.throwers)) as pool:
            self._running = [pool.submit(keep_throwing, each) for each in self.throwers]
            try:
                yield
            finally:
                stop.set()
        for each in self._running:
            each.result()

    def goes_on(self, throws=4):
        """Wait for this many more."""
        goal = len(self.acknowledged) + throws

        def reached():
            for each in self._running:
                assert not each.done(), each.result()
            return len(self.acknowledged) >= goal

        wait_until(reached)

    def audit(self, install=None):
        """Check that wounds, inventories and the log agree, and give the log's tokens."""
        found = (install or self.install).call("tests.services.ledger.audit")
        assert found["faults"] == []
        assert sum(found["state"]["things"].values()) == sum(self.at_first["things"].values())
        return found["tokens"]

    def check_nothing_is_lost_or_doubled(self):
        assert sorted(self.audit()) == sorted(self.acknowledged)
