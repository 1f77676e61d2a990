"""Files as editors save them, and files that are not what their names say."""

import pytest

from mapapp.formats.games.games import SUFFIXES, open_game
from mapapp.formats.io.text import decode, parse_json
from mapapp.model.errors import InputError
from tests.fights import hero
from tests.shell import refusal, run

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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("text", ["name,ac,hd\nИван,5,1\n", "Name;AC\n½;5\n½ ½;3", "# coding: cp1252\nÉ"])
def test_short_unicode_is_read_as_it_is_with_no_note(text, encoding):
    notices = []
    assert (decode(text.encode(encoding), notices), notices) == (text, [])


@pytest.mark.parametrize("text", ["Çà: AC 5", "Name;AC\n½;5\n½ ½;3"])
def test_short_windows_text_is_not_taken_for_utf_16(text):
    assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize("name", ["Fougère", "Fougères", "O\0rc", "O\0rcs"])
def test_what_fits_no_encoding_is_refused_with_the_advice(write, name):
    roster = write(f"name,ac,hd\n{name},5,1\n".encode("mac_roman"), name="roster.csv")
    assert "save it as UTF-8" in refusal("statblock", roster)


MAP = '{"title": "Zoë", "rects": [{"x": 0, "y": 0, "w": 2, "h": 2}]}'


@pytest.mark.parametrize(
    ("command", "name", "text", "encoding"),
    [
        ("info", "fight.toml", TEXT, "cp1252"),
        ("info", "dungeon.json", MAP, "cp1252"),
        ("statblock", "block.txt", "Éowyn: AC 5; HD 1", "cp1252"),
        ("statblock", "roster.csv", "name,ac,hd\nÉowyn,5,1\n", "mac_roman"),
        ("statblock", "roster.csv", "name,ac,hd\nИван,5,1\n", "cp1251"),
    ],
)
def test_a_file_that_is_not_unicode_gets_one_note_that_advises_utf_8(write, command, name, text, encoding):
    for saved_as, notes in ((encoding, 1), ("utf-8", 0)):
        code, _, said = run(command, write(text.encode(saved_as), name=name))
        assert (code, said.count("save it as UTF-8")) == (0, notes)


def test_the_apps_own_json_is_utf_8():
    assert parse_json('["Zoë"]'.encode()) == ["Zoë"]
    for data, cause in ((b'["Zo\xeb"]', "not UTF-8"), ('["Zoë",'.encode(), "cut short")):
        with pytest.raises(InputError, match=cause):
            parse_json(data)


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
