"""The subsystems together: saving, switching off, and a fight at random."""

import random

import pytest

from mapapp.formats.games.games import open_game
from mapapp.formats.io import folders
from mapapp.model.creatures.footwork import Footwork
from mapapp.play.engine.questions import Roll
from mapapp.play.roster.roster import Add
from tests.dice import begin, one, said, steps
from tests.play.bouts import to
from tests.play.subsystems.maneuvers.yard import OWN, SWORD, begun, yard
from tests.reopening import reopened

DEMO = folders.DEMO.with_name("tollgate.toml")


@pytest.mark.parametrize(
    ("on", "rath", "orc", "step", "dice"),
    [
        ("margin_criticals weapon_knockdowns", SWORD, SWORD, "attack Rath Orc", (20, 3, 2, 1, 2, 8, 1)),
        (
            "weapon_reach gap_fumbles",
            SWORD,
            {"weapons": ["long spear"]},
            "attack Rath Orc",
            (1, 18, 3, 17, 1, 1, 5),
        ),
        ("opportunity", SWORD, SWORD, f"move Rath {to(25)}", (1, 5)),
        ("opportunity", {}, SWORD, "attack Rath Orc", (2, 2)),
    ],
)
def test_every_question_survives_a_save(tmp_path, on, rath, orc, step, dice):
    session = begun(on, rath, orc)
    begin(session, step)
    for die in dice:
        session = reopened(session, tmp_path)
        assert session.question
        session.answer(Roll(die))
    assert reopened(session, tmp_path).question is None


def test_a_copy_has_no_footwork_and_another_ruleset_takes_the_game(tmp_path):
    session = steps(yard("weapon_reach", {"weapons": ["scaled dagger"]}), "attack Rath Orc roll=15")
    session.do(Add(one(session, "Rath")))
    assert (
        one(session, "Rath 2").this_fight.footwork == Footwork() != one(session, "Rath").this_fight.footwork
    )
    steps(session, "declare Rath assault", "ruleset odnd")
    steps(reopened(session, tmp_path), "remove Orc", "next")


def test_with_everything_off_it_plays_as_its_parent():
    logs = []
    for ruleset in ("adnd2e", "adnd2e-tactics"):
        session = open_game(folders.DEMO, ruleset=ruleset, seed=3).session
        if ruleset != "adnd2e":
            steps(session, "option initiative standard", *(f"option {name} off" for name in OWN))
        start = len(session.log)
        steps(session, "declare Aldith charge", "initiative", "move Aldith 55,45", "move Osric 37.5,32.5")
        steps(session, *["attacks party", "attacks monsters", "next"] * 5)
        logs.append(session.log[start:])
    assert logs[0] == logs[1]


@pytest.mark.parametrize("seed", range(3))
def test_a_fight_at_random(tmp_path, seed):
    session, dice = open_game(DEMO, seed=seed).session, random.Random(seed)
    for _ in range(120):
        actor, other = dice.sample(session.encounter.creatures, 2)
        name, (x, y) = f'"{actor.name}"', other.at
        step = dice.choice(
            [
                *["next", f"attacks {name}", f'attack {name} "{other.name}"'] * 3,
                *[f"move {name} {x + dice.choice((-10, -5, 5))},{y + dice.choice((-5, 0, 5))}"] * 3,
                f"declare {name} {dice.choice(['assault', 'charge', 'attack', 'withdraw'])}",
                f"option {dice.choice(OWN)} {dice.choice(['on', 'on', 'off'])}",
                f"option initiative {dice.choice(['five-phases', 'five-phases', 'group'])}",
                "undo",
            ]
        )
        if step == "undo":
            session.undo()
        else:
            begin(session, step)
        while session.question and dice.random() < 0.9:
            session.answer()
    assert "Round 2" in said(reopened(session, tmp_path))
