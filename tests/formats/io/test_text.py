"""Files as editors save them, and files that are not what their names say."""

import pytest

from mapapp.formats.games.games import SUFFIXES, open_game
from tests.fights import hero
from tests.shell import refusal

TEXT = hero("X", [-2.5, 2.5]).replace('"X"', '"Zoë"')


@pytest.mark.parametrize(
    "data",
    [
        *(TEXT.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252")),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.replace('"Zoë"', "“Zoë”").replace("-", "–").replace(" ", "\u00a0").encode(),
        f"```toml\n{TEXT}```\n".encode(),
    ],
    ids=range(10),
)
def test_the_same_text_however_it_was_saved(write, data):
    (creature,) = open_game(write(data)).session.encounter.creatures
    assert (creature.name, creature.at) == ("Zoë", (-2.5, 2.5))


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize(
    "data",
    [b"", b" \n", b"\x89PNG\r\n\x1a\n\0", bytes(range(256)), b"PK\x03\x04abc", b"a,b\n1,2", b"[1, 2]", b"{}"],
    ids=["empty", "blank", "picture", "binary", "cut zip", "csv", "json list", "json object"],
)
def test_the_wrong_kind_of_file(write, data, suffix):
    assert f"wrong{suffix}: " in refusal("info", write(data, name=f"wrong{suffix}"))


@pytest.mark.parametrize(
    ("name", "text"), [("a.toml", "a = " + "[" * 100_000), ("a.uvtt", "[" * 100_000)], ids=["toml", "json"]
)
def test_endless_brackets(write, name, text):
    assert f"{name}: " in refusal("info", write(text, name=name))


def test_no_file(tmp_path):
    assert "gone.toml: no such file" in refusal("info", tmp_path / "gone.toml")
    assert "a folder" in refusal("info", tmp_path)
    assert "two lines.toml" in refusal("info", tmp_path / "two\nlines.toml")
