from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from tests.support.visitors import ClientVisitor


@pytest.fixture(autouse=True)
def _database(db):
    pass


@pytest.fixture
def keeper():
    return ClientVisitor()


@pytest.fixture
def points(keeper):
    return keeper.start()


@pytest.fixture
def chips(keeper):
    return keeper.start(preset="chips")


class Clock:
    now = datetime(2026, 3, 6, 20, 0, tzinfo=UTC)

    def skip(self, **span):
        self.now += timedelta(**span)


@pytest.fixture
def clock(monkeypatch):
    """Starts on Friday 6 March 2026 at 20:00 UTC, and moves only when told to."""
    clock = Clock()
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    return clock
