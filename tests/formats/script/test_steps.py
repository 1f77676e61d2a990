"""The steps of `mapapp play`."""

import pytest

from tests.fights import foe, hero, wall
from tests.shell import answer, refusal


@pytest.fixture
def path(write):
    """Everyone has THAC0 20 and AC 10."""
    return write(
        hero("Rath", [2.5, 2.5], weapons=["long sword", "dagger"]),
        hero("Pim", [7.5, 47.5], weapons=["short bow"], hp=9),
        foe("Orc", [7.5, 2.5], hp=20),
        foe("Orc chief", [42.5, 2.5], hp=20),
        wall([30, 0], [30, 5], kind="door"),
    )


@pytest.fixture
def play(path):
    return lambda *steps: answer("play", path, "--seed", 1, "--do", *steps)


def test_move_ends_at_the_last_point_facing_the_way_it_went(play):
    pim = play("move pim 7.5,57.5 17.5,57.5")["creatures"]["Pim"]
    assert (pim["at"], pim["facing"]) == ([17.5, 57.5], 90)


def test_a_move_through_a_shut_door_is_made_and_warned(play):
    step = "move 'Orc chief' 22.5,2.5"
    shut = play(step)
    assert shut["creatures"]["Orc chief"]["at"] == [22.5, 2.5] and "through a door" in shut["log"][-1]
    assert "through" not in str(play("door 31,2 open", step)["log"])


@pytest.mark.parametrize("word", ["close", "closed", "shut"])
def test_a_door_shuts_again(play, word):
    assert "through a door" in play("door 30,2 open", f"door 30,2 {word}", "move Orc 32.5,2.5")["log"][-1]


@pytest.mark.parametrize(("degrees", "facing"), [("45", 45), ("-90", 270), ("360", 0), ("22.5", 22.5)])
def test_face(play, degrees, facing):
    assert play(f"face Rath {degrees}")["creatures"]["Rath"]["facing"] == facing


@pytest.mark.parametrize(
    ("actions", "facing"), [(["Withdraw"], 90), (["withdraw", "nothing"], 180), (["set spear"], 180)]
)
def test_declare(play, actions, facing):
    steps = [f"declare Rath {action}" for action in actions]
    assert play(*steps, "move Rath 2.5,12.5")["creatures"]["Rath"]["facing"] == facing


@pytest.mark.parametrize(
    ("step", "name", "hp"),
    [
        ("attack Rath Orc roll=10 damage=8", "Orc", 12),
        ("attack Rath Orc roll=9 damage=8", "Orc", 20),
        ("ATTACK rath orc weapon=Dagger Roll=10 damage=4", "Orc", 16),
        ("attack Rath Orc 'weapon=long sword' roll=10 damage=8", "Orc", 12),
        ("attack Pim Orc struck=Orc roll=20 damage=3", "Orc", 17),
        ("attack Pim Orc struck=Rath roll=20 damage=3", "Orc", 20),
        ('attack Rath "Orc chief" roll=20 damage=5', "Orc chief", 20),
        ('attack Rath "Orc chief" roll=20 damage=5 force=yes', "Orc chief", 15),
    ],
)
def test_attack(play, step, name, hp):
    result = play(step)
    assert result["creatures"][name]["hp"] == hp and result["log"]


@pytest.mark.parametrize(("off", "hp"), [("", 19), ("off=rear", 20)])
def test_a_modifier_is_switched_off(play, off, hp):
    assert play("face Orc 90", f"attack Rath Orc roll=8 damage=1 {off}")["creatures"]["Orc"]["hp"] == hp


@pytest.mark.parametrize(
    ("steps", "hp"), [(["undo"], 20), (["undo", "redo"], 15), (["undo", "undo", "redo", "redo"], 15)]
)
def test_undo_and_redo(play, steps, hp):
    assert play("attack Rath Orc roll=20 damage=5", *steps)["creatures"]["Orc"]["hp"] == hp


@pytest.mark.parametrize(
    ("step", "said"),
    [
        ("", "unknown step"),
        ("mvoe Rath 1,1", 'did you mean "move"?'),
        ("move Rath", "move NAME X,Y"),
        ("move Orc chief 1,1", "quotes round a name"),
        ("move Rath 1, 2", "not a point"),
        ("move Rath nan,1", "not a number"),
        ("move Rath 1e9,1", "not a number"),
        ("move Raht 1,1", 'did you mean "Rath"?'),
        ("move 'Rath 1,1", "quote is not closed"),
        ("face Rath inf", "not a number"),
        ("declare Rath", "declare NAME ACTION"),
        ("declare Rath chrage", 'did you mean "charge"?'),
        ("door 80,80 open", "no door"),
        ("door 30,2 ajar", "unknown state"),
        ("attack Rath", "attack A B"),
        ("attack Rath Rath", "both the attacker and the target"),
        ("attack Rath Orc roll=21", "1 to 20"),
        ("attack Rath Orc roll=1 roll=2", "given twice"),
        ("attack Rath Orc roll=20 damage=9", "1 to 8"),
        ("attack Rath Orc damage=-1", "damage: "),
        ("attack Rath Orc weapon=mace", "Rath has no"),
        ("attack Rath Orc rol=3", 'did you mean "roll"?'),
        ("attack Rath Orc off=raer", "unknown modifier"),
        ("undo 2", 'write it as "undo"'),
    ],
)
def test_a_bad_step_is_named_and_nothing_is_saved(path, step, said):
    out = path.with_suffix(".mapapp")
    message = refusal("play", path, "--do", "face Rath 0", "--do", step, "-o", out)
    assert "step 2, " in message and said in message
    assert not out.exists()
