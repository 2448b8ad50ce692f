import pytest

from engine.experiments import stress, sweep
from engine.watchdog import watchdog
from tests.sweeps import PoolInProcess


@pytest.fixture
def no_workers(monkeypatch):
    """Sweeps and stress play their runs in the test's own process."""
    for module in sweep, stress:
        monkeypatch.setattr(module, "Pool", PoolInProcess)
    monkeypatch.setattr(watchdog, "seconds", watchdog.seconds)  # which a trial changes
