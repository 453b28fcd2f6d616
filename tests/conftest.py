import os

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("support")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def scratch(tmp_path, tmp_path_factory, monkeypatch):
    """Each test runs in its own folder, and shares only a plate cache."""
    for name in [name for name in os.environ if name.startswith("SAVECARDS_")]:
        monkeypatch.delenv(name)
    own = tmp_path_factory.getbasetemp()
    whole_run = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    monkeypatch.setenv("SAVECARDS_CACHE_DIR", str(whole_run / "cache"))
    monkeypatch.setenv("SAVECARDS_FOLDER", str(tmp_path / "parties"))  # never the real Documents
    monkeypatch.chdir(tmp_path)
