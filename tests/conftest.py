import gc
import os
import re
import tempfile
from pathlib import Path

import platformdirs
import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["WAKEPY_FAKE_SUCCESS"] = "yes"  # no test talks to the real desktop

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

SAMPLES = Path(__file__).resolve().parents[2] / "shared" / "samples"


def pytest_addoption(parser):
    parser.addoption("--mac", action="store_true", help="build every window with a Mac's keys and menus")


def pytest_configure(config):
    if config.getoption("--mac"):
        from mapapp.ui.dm.widgets import mac

        mac.IS_MAC = True


def pytest_collection_finish():
    """Thousands of collected tests would be searched for garbage again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def tmp_path(request, tmp_path_factory):
    """Pytest's own lists all the earlier folders to number the next, which is slow among thousands."""
    name = re.sub(r"\W", "_", request.node.name)[:30]
    return Path(tempfile.mkdtemp(prefix=name, dir=tmp_path_factory.getbasetemp()))


@pytest.fixture(scope="session")
def qapp_cls():
    from mapapp.ui.desktop import Application

    return Application


@pytest.fixture(autouse=True)
def private_folders(tmp_path, tmp_path_factory, monkeypatch):
    """No test reads or writes the real settings."""
    monkeypatch.setattr(platformdirs, "user_config_path", lambda name, **_: tmp_path / "config" / name)
    monkeypatch.setattr(platformdirs, "user_data_path", lambda name, **_: tmp_path / "data" / name)
    monkeypatch.setattr(
        platformdirs, "user_cache_path", lambda name, **_: tmp_path_factory.getbasetemp() / "cache"
    )


@pytest.fixture
def sample_maps():
    if not SAMPLES.is_dir():
        pytest.skip("the sample maps are not beside the checkout")
    return SAMPLES / "maps"


@pytest.fixture
def art():
    """Sets the folder of token art, for this test alone."""
    from mapapp.ui.board.tokens.art_folder import use_art

    yield lambda folder: use_art(str(folder))
    use_art("")
