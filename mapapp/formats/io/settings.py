"""What the app remembers between runs."""

import contextlib
from pathlib import Path

import msgspec

from mapapp.formats.io import folders
from mapapp.formats.io.files import when_free, write_atomically
from mapapp.model.glass import Glass, Showing
from mapapp.model.records import Record, field, replace

_RECENT_FILES = 11


class Settings(Record, forbid_unknown_fields=False):
    folder: str = ""  # where the last file was opened
    save_folder: str = ""
    recent: tuple[str, ...] = ()  # files, the latest first
    roller: str = "app"  # who rolls the dice: app, players or table
    table_display: str = ""
    table_on: bool = False  # it opens by itself whenever that display is there
    table_covered: bool = False  # it was left frozen or blacked out, so it starts black
    glasses: dict[str, Glass] = field(default_factory=dict)  # by the name of each display that is set up
    showing: Showing = field(default_factory=Showing)
    token_art: str = ""  # a folder of pictures, which are matched to creatures by name
    window: str = ""  # Qt's record of the DM window's place, in base64


# Settings that could not be written hold for this run, and are written with the next change.
_unwritten: dict[Path, Settings] = {}


def load_settings() -> Settings:
    """Settings that are missing or damaged are not worth stopping for. A damaged file is set aside."""
    file = folders.settings_file()
    if file in _unwritten:
        return _unwritten[file]
    with contextlib.suppress(OSError):
        try:
            return msgspec.json.decode(when_free(file.read_bytes), type=Settings)
        except ValueError:
            file.replace(file.with_suffix(".damaged.json"))
    return Settings()


def store_settings(settings: Settings) -> None:
    file = folders.settings_file()
    with contextlib.suppress(OSError, ValueError):
        data = msgspec.json.format(msgspec.json.encode(settings))
        _unwritten[file] = settings
        file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(file, data)
        del _unwritten[file]


def remember_file(path: Path, saved: bool = False) -> None:
    settings, name, folder = load_settings(), str(path.resolve()), str(path.resolve().parent)
    recent = tuple(dict.fromkeys((name, *settings.recent)))[:_RECENT_FILES]
    save_folder = folder if saved else settings.save_folder
    store_settings(replace(settings, recent=recent, folder=folder, save_folder=save_folder))
