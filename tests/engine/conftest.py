import pytest

from engine.experiments import sweep
from engine.watchdog import watchdog
from tests.sweeps import PoolInProcess


@pytest.fixture
def no_workers(monkeypatch):
    """Sweeps play their trials in the test's own process."""
    monkeypatch.setattr(sweep, "Pool", PoolInProcess)
    monkeypatch.setattr(watchdog, "seconds", watchdog.seconds)  # which a trial changes
