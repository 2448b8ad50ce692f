import gc
import os
import sys

import pytest
from hypothesis import settings

from engine.threads import use_one_thread

os.environ["QT_QPA_PLATFORM"] = os.environ.get("QUERYSCOPE_TEST_PLATFORM", "offscreen")
use_one_thread()
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # or each full collection would walk through all that has been imported


@pytest.fixture(autouse=True, scope="session")
def private_home(tmp_path_factory):
    """Keeps settings and build caches out of the real home folder, for the workers too."""
    for kind in ("CACHE", "CONFIG", "DATA"):
        os.environ[f"XDG_{kind}_HOME"] = str(tmp_path_factory.mktemp(kind.lower()))
    os.environ["WIN_PD_OVERRIDE_LOCAL_APPDATA"] = str(tmp_path_factory.mktemp("windows"))
    if sys.platform == "linux":
        from tests import quick_workers

        quick_workers.use()
