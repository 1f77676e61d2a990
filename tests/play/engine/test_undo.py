import pytest

from mapapp.model.records import replace
from mapapp.play.combat.attacking import Attack
from mapapp.play.creatures.facing import Face
from mapapp.play.engine.questions import Roll
from mapapp.play.movement.flying import Fly
from mapapp.play.movement.mounting import Mount
from mapapp.play.movement.moving import Move
from mapapp.play.roster.declaring import Declare
from mapapp.play.roster.roster import Add, Edit, Hide, Remove, SetCondition, Wield
from mapapp.play.round.rounds import Initiative
from mapapp.play.scenes.settings import SetDoor, SetOption, SetScene, SetWallKind
from tests.fights import fight, foe, hero, wall
from tests.geometry.boards import cell


def skirmish():
    return fight(
        hero("Rath", cell(0, 0), facing=0, weapons=["spear", "bow"]),
        foe("Orc", cell(4, 0), facing=90),
        hero("Horse", [5, 15], size="L"),
        wall([50, 0], [50, 5], kind="door"),
    )


START = skirmish().encounter
NEW_ROUND = Initiative((("party", 1), ("monsters", 2)))
COMMANDS = [
    Move((1,), (tuple(cell(3, 0)),)),
    Face(((1, 45),)),
    Fly((1,), 10),
    Mount(1, 3),
    Attack(1, 2),
    Attack(1, 2, roll=Roll(20), damage=Roll(6)),
    Add(START[2]),
    Edit(replace(START[2], hp=1)),
    Remove((2,)),
    Declare((1,), "charge"),
    Wield(1, 1),
    SetCondition((2,), "prone", True),
    Hide((2,), True),
    SetDoor(0, True),
    SetWallKind(0, "window"),
    SetScene(replace(START.scene, dark=True), "darkness"),
    SetOption("flank_bonus", True),
    NEW_ROUND,
]


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command.label)
def test_every_command_is_one_step_back_and_one_forward(command):
    session = skirmish()
    before = session.state
    session.do(command)
    after, log = session.state, session.log
    assert after != before
    assert (session.modified, session.undo_label) == (True, command.label)
    session.undo()
    assert (session.state, session.log, session.modified) == (before, [], False)
    session.redo()
    assert (session.state, session.log) == (after, log)


def test_undo_restores_place_facing_movement_and_the_foe_who_turned():
    session = skirmish()
    session.do(COMMANDS[0])
    assert session.encounter[2].facing == 270
    session.undo()
    rath, orc, _ = session.encounter.creatures
    assert (rath.at, rath.facing, rath.this_round.path, orc.facing) == ((2.5, 2.5), 0, (), 90)


def test_a_new_command_ends_the_way_forward():
    session = skirmish()
    session.do(NEW_ROUND)
    session.undo()
    session.do(Face(((1, 45),)))
    session.redo()
    assert (session.redo_label, session.encounter.round) == (None, 0)


@pytest.mark.parametrize("command", [Move((1,), (START[1].at,)), Face(((1, 360),)), SetDoor(0, False)])
def test_what_changes_nothing_is_no_step(command):
    session = skirmish()
    session.do(command)
    assert (session.undo_label, session.modified) == (None, False)


def test_undoing_past_a_save_is_a_change():
    session = skirmish()
    session.do(NEW_ROUND)
    session.mark_saved()
    session.undo()
    assert session.modified
    session.redo()
    assert not session.modified
