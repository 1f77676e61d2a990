"""What the command line may write over, and what it may not."""

import os
import shutil
from pathlib import Path

import pytest

from mapapp.formats.groups.roster import ROSTER_FILE
from mapapp.formats.io import outputs
from mapapp.formats.io.files import Protected
from tests.fights import hero
from tests.portraits import picture
from tests.shell import answer, refusal, run


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    folder = tmp_path / "games"
    (folder / "sub").mkdir(parents=True)
    monkeypatch.chdir(folder)
    (folder / "fight.toml").write_text(hero("Rath", [2.5, 2.5]))
    answer("play", "fight.toml", "-o", "game.mapapp", "--log", "log.txt")
    Path("map.png").write_bytes(picture((700, 490)))
    (folder / "pictured.toml").write_text('[map]\nfile = "map.png"')
    (folder / "notes.txt").write_text("The duke is the vampire.")
    for name in ("fight.txt", "fight.png", "text.mapapp"):
        shutil.copy("fight.toml", name)
    shutil.copy("game.mapapp", "game.txt")
    return folder


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("play game.mapapp -o game.mapapp", "made from"),
        ("play game.mapapp -o sub/../game.mapapp", "made from"),
        ("play fight.txt --log fight.txt", "made from"),
        ("play fight.txt -o fight.txt", "made from"),
        ("render map.png -o map.png", "made from"),
        ("render pictured.toml -o ./map.png", "made from"),
        ("play fight.toml --log notes.txt", "not a log"),
        ("play fight.toml --log game.txt", "not a log"),
        ("play fight.toml -o text.mapapp", "not a saved game"),
        ("play fight.toml --log new.txt -o notes.txt", "not a saved game"),
        ("play fight.toml --log new.txt -o ./new.txt", "same file"),
        ("render fight.toml -o fight.png", "not a picture"),
    ],
)
def test_an_input_or_a_file_of_another_kind_is_left_alone(folder, words, said):
    before = contents(folder)
    assert said in refusal(*words.split())
    assert contents(folder) == before


@pytest.mark.skipif(os.name == "nt", reason="a link needs a privilege there")
@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_an_input_is_known_through_a_link(link):
    link("game.mapapp", "other.mapapp")
    assert "made from" in refusal("play", "game.mapapp", "-o", "other.mapapp")
    assert "made from" in refusal("play", "other.mapapp", "-o", "game.mapapp")


def test_a_read_only_file_stays_and_no_scratch_is_left(folder):
    (folder / "game.mapapp").chmod(0o444)
    before = contents(folder)
    assert "read-only" in refusal("play", "fight.toml", "--log", "new.txt", "-o", "game.mapapp")
    assert contents(folder) == before


@pytest.mark.parametrize("kept", [None, 60, 0], ids=["whole", "cut short", "empty"])
def test_an_earlier_output_is_replaced(folder, kept):
    save = folder / "game.mapapp"
    save.write_bytes(save.read_bytes()[:kept])
    assert run("play", "fight.toml", "--do", "damage Rath 1", "-o", save, "--log", "log.txt")[0] == 0
    assert answer("play", save)["creatures"]["Rath"]["hp"] == 3
    assert "Rath" in (folder / "log.txt").read_text()


@pytest.mark.parametrize(
    ("kind", "own", "other"),
    [
        (ROSTER_FILE, b"name,hd,ac\nOrc,1,6\n", b"date,amount\n1 May,40\n"),
        (outputs.UNIVERSAL_VTT, b'{"resolution": {}}', b'{"rects": []}'),
        (outputs.RULESET, b'extends = "odnd"', b'[[creature]]\nname = "Rath"'),
    ],
    ids=["roster", "map", "ruleset"],
)
def test_an_export_goes_by_what_the_file_holds(folder, kind, own, other):
    (folder / "own").write_bytes(own)
    (folder / "other").write_bytes(other)
    outputs.write(folder / "own", kind, b"new")
    with pytest.raises(Protected):
        outputs.write(folder / "other", kind, b"new")
    assert ((folder / "own").read_bytes(), (folder / "other").read_bytes()) == (b"new", other)
