"""What a start leaves out for the built-in rulesets: parsing them, and checking them."""

import tomllib
from pathlib import Path

import pytest

from mapapp.formats.io import folders
from mapapp.formats.rules import parsed_copies, rulesets


@pytest.fixture
def game(tmp_path, monkeypatch):
    """A ruleset's one file, a function that reads it, and a list that grows whenever it is parsed."""
    monkeypatch.setattr(folders, "cache", lambda: tmp_path / "cache")
    (tmp_path / "game").mkdir()
    (file := tmp_path / "game" / "rules.toml").write_text("b = 1\na = [2.0, inf]")
    parsed = []

    def parse():
        parsed.append(True)
        return tomllib.loads(file.read_text())

    return file, lambda: parsed_copies.read(file.parent, parse), parsed


def test_a_ruleset_is_parsed_once_and_again_when_it_changes(game):
    file, read, parsed = game
    assert repr(read()) == repr(read()) == "{'b': 1, 'a': [2.0, inf]}" and len(parsed) == 1
    file.write_text("b = 2\na = [2.0, inf]")
    assert read()["b"] == 2


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-3], lambda data: data.replace(b"\xa1b\x01", b"\xa1b\x07")],
)
def test_a_damaged_copy_is_made_again(game, damage):
    _, read, parsed = game
    read()
    copy = folders.cache() / "game.msgpack"
    copy.write_bytes(damage(copy.read_bytes()))
    assert read()["b"] == read()["b"] == 1 and len(parsed) == 2


def test_a_cache_that_cannot_be_written_stops_nothing(game):
    folders.cache().write_text("a file is in the way")
    assert game[1]()["b"] == 1


@pytest.mark.parametrize("name", rulesets.built_in())
def test_a_built_in_ruleset_passes_the_checks_of_a_users_own_under_every_option(name):
    checked = rulesets.from_source({"extends": name, "attack": {}})
    assert checked.book == rulesets.load(name, Path()).book
