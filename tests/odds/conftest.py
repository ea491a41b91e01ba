import pytest
from django.core.cache import cache


@pytest.fixture(autouse=True)
def fresh_allowance():
    """The throttle counts in the cache."""
    cache.clear()
    yield
    cache.clear()
