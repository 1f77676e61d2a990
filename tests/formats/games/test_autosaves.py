import errno
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from mapapp.formats.games import autosaver, autosaves, games
from mapapp.formats.games.autosaver import Autosaver
from mapapp.formats.games.autosaves import About
from mapapp.formats.games.save_writing import snapshot
from mapapp.formats.io import folders
from mapapp.model.errors import InputError
from mapapp.model.records import replace
from mapapp.play.movement.moving import Move
from mapapp.play.scenes.settings import SetScene
from tests.fights import fight, hero


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


@pytest.fixture
def keeper(monkeypatch):
    monkeypatch.setattr(autosaver, "PAUSE_SECONDS", 0)
    monkeypatch.setattr(autosaver, "RETRY_SECONDS", 0.01)
    made = Autosaver()
    yield made
    made.close()


@pytest.fixture
def game():
    return fight(hero("Rath", [2.5, 2.5]))


def step(keeper, game, x, wait=True):
    game.do(Move((1,), ((x, 2.5),)))
    keeper.keep(snapshot(game), About("Friday"))
    if wait:
        wait_until(lambda: not keeper.behind)


def where(sitting):
    return sitting.recover()[0].session.encounter[1].at[0]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="the victims are forks")
def test_a_game_survives_being_killed_at_200_random_moments(tmp_path):
    env = {**os.environ, "PYTHONPATH": str(folders.RULESETS.parent), "OPENBLAS_NUM_THREADS": "1"}
    script = Path(__file__).with_name("killed.py")
    done = subprocess.run([sys.executable, script, tmp_path, "200"], env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    recovered, killed_in_mid_write = map(int, done.stdout.split())
    assert recovered >= 160 and killed_in_mid_write > 0


def test_a_game_that_is_running_or_was_closed_is_not_offered(keeper, game):
    step(keeper, game, 7.5)
    assert len(autosaves.sittings()) == 1 and autosaves.interrupted() == []
    step(keeper, game, 12.5, wait=False)
    keeper.close()
    assert autosaves.interrupted() == [] and where(autosaves.sittings()[0]) == 12.5


def test_two_copies_keep_their_own_autosaves(keeper, game):
    other = Autosaver()
    step(keeper, game, 7.5)
    step(other, fight(hero("Rath", [2.5, 2.5])), 42.5)
    other.close()
    assert sorted(map(where, autosaves.sittings())) == [7.5, 42.5]


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_disk_that_fails_is_reported_harms_nothing_and_is_tried_again(keeper, game, monkeypatch, code):
    def fail(_):
        raise OSError(code, os.strerror(code))

    step(keeper, game, 7.5)
    with monkeypatch.context() as broken:
        broken.setattr(os, "fsync", fail)
        step(keeper, game, 12.5, wait=False)
        wait_until(lambda: keeper.failure)
        assert os.strerror(code).lower() in keeper.failure and where(autosaves.sittings()[0]) == 7.5
    wait_until(lambda: not keeper.behind)
    assert not keeper.failure and where(autosaves.sittings()[0]) == 12.5


def test_a_folder_that_is_deleted_under_it_is_made_again_with_the_picture(keeper, game):
    game.do(SetScene(replace(game.encounter.scene, picture=b"a picture"), "picture"))
    step(keeper, game, 7.5)
    shutil.rmtree(folders.autosaves(), ignore_errors=True)
    step(keeper, game, 12.5)
    assert autosaves.sittings()[0].recover()[0].session.state == game.state


def test_a_damaged_autosave_gives_way_to_the_one_before(keeper, game):
    for x in (7.5, 12.5):
        step(keeper, game, x)
    (sitting,) = autosaves.sittings()
    sitting.saves[0].path.write_bytes(sitting.saves[0].path.read_bytes()[:100])
    assert where(sitting) == 7.5


def test_autosaves_thin_out_with_age(tmp_path):
    """One every 20 seconds from 19:00:00 to 20:59:40."""
    for number in range(360):
        clock = f"{19 + number // 180}.{number // 3 % 60:02}.{number % 3 * 20:02}"
        (tmp_path / f"{number + 1:06} 2026-03-06 {clock} round 1.mapapp").touch()
        autosaves.thin(tmp_path)
    kept = [path.name[18:26] for path in sorted(tmp_path.glob("*.mapapp"))]
    quarters = [f"{hour}.{minute}.40" for hour in (19, 20) for minute in (14, 29, 44, 59)][:-1]
    assert kept == [
        *quarters,
        "20.55.40",
        "20.56.40",
        "20.57.40",
        "20.58.40",
        "20.59.00",
        "20.59.20",
        "20.59.40",
    ]


def test_old_sittings_are_cleared_out_but_not_the_only_copy_of_a_game_or_one_cut_short():
    abouts = {
        0: About(closed=False),
        1: About(source="crypt", closed=True),
        2: About(source="crypt", closed=True),
    }
    for day in range(28):
        (folder := folders.autosaves() / str(day)).mkdir(parents=True)
        (folder / f"000001 2026-02-{day + 1:02} 20.00.00 round 1.mapapp").touch()
        autosaves.write_about(folder, abouts.get(day, About(closed=True)))
    autosaves.clear_out()
    assert sorted(int(one.folder.name) for one in autosaves.sittings()) == [0, 2, *range(8, 28)]


def test_only_an_autosave_in_its_own_folder_may_borrow_a_picture(keeper, game, tmp_path):
    game.do(SetScene(replace(game.encounter.scene, picture=b"a picture"), "picture"))
    step(keeper, game, 7.5)
    shutil.copy(autosaves.sittings()[0].saves[0].path, tmp_path / "copy.mapapp")
    with pytest.raises(InputError, match="pictures: one of them is missing"):
        games.open_game(tmp_path / "copy.mapapp")
