"""Whole fights: saved and reopened at each kind of question, and carried to another ruleset."""

import random

import pytest

from mapapp.formats.games.agenda import step_kinds
from mapapp.formats.games.games import open_game
from mapapp.formats.io import folders
from mapapp.formats.script.steps import run_step
from mapapp.play.engine.questions import Roll
from tests.dice import begin, steps
from tests.play.subsystems.injuries.duels import CRITICALS, duel, hurts
from tests.reopening import reopened


def test_every_question_survives_a_save(tmp_path):
    session, seen = duel(*CRITICALS, "fumble_chart", orc={"armor": "chain mail", "hp": 200}), set()
    script = {
        "attack Rath Orc": [20, 12, 7, 7, 35, 5, 6],
        "attack Rath Orc roll=1": [12],
        "injure Orc severed hand": [1, 5],
        "stanch Orc Orc force=yes": [1],
        "wait 10": [1, 20],
        "injure Rath injured head": [30],
        "cast Rath bless 12,12 force=yes": [1],
    }
    for step, dice in script.items():
        begin(session, step)
        for die in dice:
            again = reopened(session, tmp_path)
            assert (again.state, again.question) == (session.state, session.question)
            seen.add(type(session.state.agenda[0]))
            session.answer(Roll(die))
    assert seen >= {kind for kind in step_kinds().values() if ".injuries." in kind.__module__}


def test_injuries_wait_out_another_ruleset():
    session = steps(duel(*CRITICALS), "injure Orc crushed leg", "bleed Orc severe leg", "initiative")
    run_step(session, "ruleset odnd")
    steps(session, "wait 5", "initiative", "attack Rath Orc roll=2")
    run_step(session, "ruleset adnd2e-segments")
    assert hurts(session) == ["crushed leg", "severe bleeding (leg)"]


def test_with_every_option_off_it_plays_as_its_parent():
    logs = []
    for name in ("adnd2e", "adnd2e-segments"):
        session = open_game(folders.DEMO.with_name("barrow.toml"), seed=4).session
        run_step(session, "ruleset " + name)
        inherited = open_game(folders.DEMO).session.ruleset.book.options
        for key in session.ruleset.book.options.keys() - inherited.keys():
            steps(session, f"option {key} off")
        steps(session, "option initiative standard", "move Hedda 42.5,37.5")
        start = len(session.log)
        steps(session, *["next", "attacks party", "attacks monsters"] * 8)
        logs.append(session.log[start:])
    assert logs[0] == logs[1]


@pytest.mark.parametrize("seed", range(3))
def test_soak(seed, tmp_path):
    session, chance = open_game(folders.DEMO.with_name("eyrie.toml"), seed=seed).session, random.Random(seed)
    for _ in range(150):
        a, b = (f"'{one.name}'" for one in chance.sample(session.encounter.creatures, 2))
        mode = chance.choice(["strike", "punch", "head", "wing", "hand", "leg"])
        switch = f"option {chance.choice([*CRITICALS, 'aerial_combat'])} {chance.choice(['on', 'on', 'off'])}"
        mode = mode if mode in session.ruleset.modes else "strike"
        attack = f"attack {a} {b} force=yes mode={mode} roll={chance.choice([1, 20, 20, 15])}"
        steps(
            session, chance.choice([attack, attack, "next", "next", f"heal {a} 3d8", f"fly {a} 10", switch])
        )
    steps(session, "end", "wait 5000", "rest party 30")
    assert reopened(session, tmp_path).state == session.state
