"""A save holds the whole game, and a failed one costs nothing."""

import errno
import os
import shutil
from pathlib import Path

import pytest

from mapapp.formats.games.games import open_game
from mapapp.formats.games.saves import write_save
from mapapp.model.errors import InputError
from mapapp.play.combat.attacking import Attack
from mapapp.play.engine.questions import Roll
from mapapp.play.movement.moving import Move
from tests.fights import foe, hero
from tests.shell import FIXTURES


@pytest.fixture
def game(write, tmp_path):
    """A game with a picture, a log and house rules, whose files are gone."""
    path = write(
        'ruleset = "house-rules.toml"\n[options]\nflank_bonus = true\n[map]\nfile = "cellar.dd2vtt"',
        hero("Zoë", [2.5, 7.5], weapons=["cleaver"]),
        hero("Pim", [12.5, 27.5], weapons=["sling"]),
        foe("Orc", [12.5, 7.5], hp=20, attacks=["1d8"]),
        name="source/fight.toml",
    )
    for name in ("house-rules.toml", "cellar.dd2vtt"):
        shutil.copy(FIXTURES / name, path.parent)
    session = open_game(path, seed=7).session
    shutil.rmtree(path.parent)
    session.do(Move((1,), ((7.5, 7.5),)))
    return session


def reopened(session, path):
    write_save(session, path)
    return open_game(path).session


@pytest.mark.parametrize(
    ("attack", "step"),
    [
        (Attack(2, 3), "find-target"),
        (Attack(1, 3, damage=Roll(2)), "roll-to-hit"),
        (Attack(1, 3, roll=Roll(20)), "roll-damage"),
    ],
)
def test_a_game_goes_on_from_a_waiting_question(game, tmp_path, attack, step):
    game.do(attack)
    again = reopened(game, tmp_path / "game.mapapp")
    assert again.state.agenda[0].__struct_config__.tag == step
    assert again.encounter.scene.picture and again.log
    assert again.ruleset.book == game.ruleset.book
    while game.question:
        assert (again.state, again.question) == (game.state, game.question)
        game.answer()
        again.answer()
    assert (again.state, again.log) == (game.state, game.log)


def test_the_same_game_gives_the_same_bytes(game, tmp_path):
    first, second = tmp_path / "first.mapapp", tmp_path / "second.mapapp"
    write_save(game, first)
    write_save(game, second)
    assert first.read_bytes() == second.read_bytes()


def test_a_save_is_known_by_its_contents(game, tmp_path):
    assert reopened(game, tmp_path / "game.bak").state == game.state


@pytest.mark.parametrize("failing", [(os, "fsync"), (Path, "replace")], ids=["writing", "renaming"])
def test_a_failed_write_leaves_the_old_save_whole(game, tmp_path, monkeypatch, failing):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "game.mapapp"
    write_save(game, path)
    before = path.read_bytes()
    game.undo()
    monkeypatch.setattr(*failing, full)
    with pytest.raises(InputError, match=r"game\.mapapp: cannot write it: no space left"):
        write_save(game, path)
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.skipif(os.name == "nt", reason="needs links, modes and pipes")
class TestWhatIsThereAlready:
    def test_a_link_is_followed_and_the_mode_kept(self, game, tmp_path):
        real, link = tmp_path / "real.mapapp", tmp_path / "link.mapapp"
        real.touch(0o600)
        link.symlink_to(real)
        assert reopened(game, link).state == game.state
        assert link.is_symlink() and real.stat().st_mode & 0o777 == 0o600

    def test_a_pipe_is_not_replaced(self, game, tmp_path):
        os.mkfifo(tmp_path / "pipe")
        with pytest.raises(InputError, match="not a plain file"):
            write_save(game, tmp_path / "pipe")
        assert (tmp_path / "pipe").is_fifo()
