"""Undo goes on after a reopening or a crash."""

import io
import random
import zipfile
from contextlib import suppress

import pytest

from mapapp.formats.games import autosaves
from mapapp.formats.games.autosaver import Autosaver
from mapapp.formats.games.games import open_game
from mapapp.formats.games.save_writing import snapshot
from mapapp.formats.games.saves import read_save, write_save
from mapapp.formats.io import folders
from mapapp.formats.script.steps import run_step
from mapapp.model.errors import InputError
from mapapp.model.records import replace
from mapapp.model.scene import Room, Scene
from mapapp.play.combat.attacking import Attack
from mapapp.play.roster.roster import Edit, Remove
from mapapp.play.scenes.campaign import AddScene, OpenScene, RemoveScene
from mapapp.play.scenes.drawing import Redraw
from tests.fights import fight, foe, hero
from tests.play.random_play import random_step

PAIR = hero("Rath", [12.5, 12.5], hp=500), foe("Orc", [17.5, 12.5], hp=50)


def saved_and_opened(session, tmp_path):
    return read_save(write_save(session, tmp_path / "game.mapapp"), None)


def assert_undone_alike(session, again, steps):
    for _ in range(steps):
        assert again.undo_label == session.undo_label
        session.undo()
        again.undo()
        assert (again.state, again.log) == (session.state, session.log)
        assert again.ruleset.source == session.ruleset.source


@pytest.mark.parametrize("demo", ["gatehouse", "eyrie", "tollgate", "ossuary"])
def test_random_play_is_undone_to_the_same_states(demo, tmp_path):
    session, dice = open_game(folders.DEMO.with_stem(demo), seed=1).session, random.Random(demo)
    for _ in range(40):
        with suppress(InputError):
            run_step(session, random_step(dice, session))
    again = saved_and_opened(session, tmp_path)
    assert again.depth == session.depth > 20 and not again.modified
    assert_undone_alike(session, again, session.depth)


def test_scenes_pictures_drawing_a_waiting_roll_and_a_change_of_ruleset_are_undone(tmp_path):
    session = fight(*PAIR)
    session.do(Edit(replace(session.encounter[2], portrait=b"an orc")))
    session.do(Attack(1, 2))
    session.answer(roll_all=True)
    session.do(Remove((2,)))
    session.do(Redraw(((None, Room(((5, 5), (30, 5), (30, 30), (5, 30)))),), "drawing", "draws"))
    session.do(AddScene("Crypt", Scene(50, 50, picture=b"a crypt")))
    session.do(OpenScene("Scene 1"))
    session.do(RemoveScene("Crypt"))
    run_step(session, "ruleset odnd")
    assert_undone_alike(session, saved_and_opened(session, tmp_path), 9)


def test_the_last_hundred_steps_are_kept_through_a_crash_and_further_saves(tmp_path):
    session = fight(*PAIR)
    for _ in range(110):
        run_step(session, "damage Rath 1")
    saver = Autosaver()
    saver.keep(snapshot(session), autosaves.About())
    saver.close()
    again = saved_and_opened(autosaves.sittings()[0].recover()[0].session, tmp_path)
    assert_undone_alike(session, again, 100)
    assert (again.encounter[1].hp, again.undo_label) == (490, None)


@pytest.mark.parametrize(
    ("member", "old", "new"),
    [("game.json", b'"hp":499', b'"hp":400'), ("undo.json", b'"hp":500', b'"hp":[]')],
)
def test_a_game_whose_history_does_not_fit_it_opens_without_it(tmp_path, member, old, new):
    run_step(session := fight(*PAIR), "damage Rath 1")
    source, edited = zipfile.ZipFile(io.BytesIO(write_save(session, tmp_path / "a.mapapp"))), io.BytesIO()
    with zipfile.ZipFile(edited, "w") as archive:
        for name in source.namelist():
            archive.writestr(
                name, source.read(name).replace(old, new) if name == member else source.read(name)
            )
    again = read_save(edited.getvalue(), None)
    assert (again.undo_label, again.log) == (None, session.log)


def test_an_id_is_never_given_twice(tmp_path):
    session = fight(*PAIR)
    run_step(session, "remove Orc")
    run_step(session := saved_and_opened(session, tmp_path), "duplicate Rath")
    assert [one.id for one in session.encounter.creatures] == [1, 3]
