import json
from pathlib import Path

import pytest

from mapapp.formats.io import files, folders
from mapapp.formats.io.settings import Settings, load_settings, store_settings
from mapapp.model.errors import InputError
from mapapp.model.records import replace


def test_they_are_remembered_in_the_users_folders(tmp_path):
    assert load_settings() == Settings()
    store_settings(Settings(folder="Zoë's maps"))
    assert load_settings() == Settings(folder="Zoë's maps")
    assert (tmp_path / "config" / "mapapp" / "settings.json").exists()
    assert folders.games_folder() == tmp_path / "data" / "mapapp" / "games"


@pytest.mark.parametrize("data", [b"", b'{"folder": ', b'{"folder": 3}', b"[]", b"\xff\xfe"])
def test_damaged_settings_are_the_defaults_and_their_file_is_kept(write, data, tmp_path):
    write(data, name="config/mapapp/settings.json")
    assert load_settings() == Settings()
    store_settings(Settings(folder="maps"))
    assert (tmp_path / "config/mapapp/settings.damaged.json").read_bytes() == data


def test_settings_that_cannot_be_stored_hold_until_they_can(write, tmp_path):
    write("a file where the folder should be", name="config")
    store_settings(Settings(folder="maps"))
    (tmp_path / "config").unlink()
    store_settings(replace(load_settings(), roller="table"))
    stored = json.loads(folders.settings_file().read_text())
    assert (stored["folder"], stored["roller"]) == ("maps", "table")


@pytest.fixture
def held(monkeypatch):
    """Makes a use of a file fail as it does on Windows, while another program holds it for some seconds."""
    waits = []
    monkeypatch.setattr(files.time, "sleep", waits.append)

    def held(method, seconds):
        real = getattr(Path, method)

        def use(*given):
            if sum(waits) < seconds:
                raise PermissionError(13, "Access is denied")
            return real(*given)

        monkeypatch.setattr(Path, method, use)

    return held


@pytest.mark.parametrize("method", ["replace", "read_bytes"])
def test_a_scanner_that_holds_the_file_for_a_moment_loses_no_setting(held, method):
    store_settings(Settings(folder="maps"))
    held(method, 0.9)
    store_settings(replace(load_settings(), roller="table"))
    stored = json.loads(folders.settings_file().read_text())
    assert (stored["folder"], stored["roller"]) == ("maps", "table")


def test_a_file_that_stays_held_is_refused_and_no_scratch_file_is_left(held, tmp_path):
    (tmp_path / "game").write_bytes(b"old")
    held("replace", 2)
    with pytest.raises(InputError, match="cannot write it: access is denied"):
        files.write_atomically(tmp_path / "game", b"new")
    assert [(one.name, one.read_bytes()) for one in tmp_path.iterdir()] == [("game", b"old")]
