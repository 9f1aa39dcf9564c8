import pytest
from django.core.cache import cache

from games import bots


@pytest.fixture
def warm(monkeypatch):
    """The searching bots load when they are first asked."""
    monkeypatch.setattr(bots, "is_warm", lambda: True)
    yield
    cache.clear()
