"""A pytest plugin: settings that make a run quicker, and change nothing that it checks."""

import gc
import sys

import pytest


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """One more than the cores for `make test`, whose browser tests often wait for a page."""
    cores = yield
    return cores + (config.getoption("markexpr") == "not slow")


def pytest_configure():
    gc.set_threshold(50_000, 20, 100)


def pytest_collection_finish():
    """As in the web server: what is loaded by now is never garbage, and is slow to look through."""
    gc.freeze()


def pytest_cmdline_main(config):
    """Run pytest as usual, but below one large frame.

    CPython 3.11 keeps frames in blocks of 16 kB, and maps or unmaps one whenever a call crosses
    a block's end. Django's deep calls do so thousands of times a second. A frame of 512 kB gets
    a block of 1 MB, and all the calls below it fit in the rest.
    """
    run = config.pluginmanager.subset_hook_caller("pytest_cmdline_main", [sys.modules[__name__]])
    return run(config=config)


pytest_cmdline_main.__code__ = pytest_cmdline_main.__code__.replace(co_stacksize=2**16)
