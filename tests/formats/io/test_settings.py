import pytest

from mapapp.formats.io import folders
from mapapp.formats.io.settings import Settings, load_settings, store_settings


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


def test_settings_that_cannot_be_stored_stop_nothing(write):
    write("a file where the folder should be", name="config")
    store_settings(Settings(folder="maps"))
    assert load_settings() == Settings()
