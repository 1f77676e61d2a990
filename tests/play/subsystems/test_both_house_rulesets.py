"""Every subsystem beside every other."""

import random
import shlex
from contextlib import suppress

import pytest

from mapapp.formats.games.agenda import descendants, step_kinds
from mapapp.formats.games.games import open_game
from mapapp.formats.io import folders
from mapapp.formats.rules import rulesets
from mapapp.formats.script.steps import run_step
from mapapp.model.errors import InputError
from mapapp.play.engine.context import Step
from mapapp.play.roster.roster import Add
from mapapp.play.subsystems import HOOKS
from mapapp.rules.subsystems import SUBSYSTEMS
from tests.dice import begin, one, said, steps, typed
from tests.fights import fight, foe, hero
from tests.play.random_play import random_step
from tests.reopening import reopened

BOTH = {"extends": ["adnd2e-tactics", "adnd2e-segments"]}


def test_no_two_kinds_of_step_are_saved_under_one_name():
    kinds = step_kinds()
    assert set(kinds.values()) == {kind for kind in descendants(Step) if not kind.__subclasses__()}
    assert all(tag != kind.__name__ for tag, kind in kinds.items()), "each needs a tag of its own"


def test_each_subsystem_has_an_option():
    ruleset = rulesets.from_source(BOTH)
    assert ruleset.running == set(SUBSYSTEMS) >= set(HOOKS) - {"concentration"}


def test_a_subsystem_is_named_as_its_option_and_listed_in_the_docs():
    runs = {key: one.runs for key, one in rulesets.from_source(BOTH).book.options.items() if one.runs}
    page = (folders.RULESETS.parent / "docs" / "reference" / "ruleset-format.md").read_text(encoding="utf-8")
    assert [key for key, name in runs.items() if key != name or f"`{name}`" not in page] == []


def test_every_option_can_go_off_in_mid_fight_and_while_a_roll_waits():
    dice = random.Random(2)
    session = open_game(folders.DEMO.with_stem("tollgate"), rulesets.from_source(BOTH), 2).session
    names = [shlex.quote(one.name) for one in session.encounter.creatures]
    steps(session, "initiative")
    for name in dice.sample(sorted(SUBSYSTEMS), len(SUBSYSTEMS)):
        begin(session, "attack {} {} roll=20 force=yes".format(*dice.sample(names, 2)))
        begin(session, f"option {name} off")
        while session.question:
            session.answer()
        steps(session, "next")
    assert not session.ruleset.running


def test_the_two_share_no_name_of_their_own():
    plain, *own = (rulesets.from_source({"extends": name}).book for name in ("adnd2e", *BOTH["extends"]))
    for section in (
        "options",
        "tables",
        "modifiers",
        "initiative",
        "saves",
        "effects",
        "conditions",
        "actions",
        "modes",
    ):
        base, first, second = (getattr(book, section) for book in (plain, *own))
        clashes = [
            key for key in first.keys() & second.keys() if base.get(key) not in (first[key], second[key])
        ]
        assert [key for key in clashes if first[key] != second[key]] == ["initiative"] * (
            section == "options"
        )


def test_the_fatigue_of_one_and_the_called_shots_of_the_other(tmp_path):
    options = (
        rulesets.from_source(BOTH).book.options.keys()
        - rulesets.from_source({"extends": "adnd2e"}).book.options.keys()
    )
    off = "".join(f"{name}.default = false\n" for name in options - {"fatigue", "called_shots"})
    (house := tmp_path / "house.toml").write_text(
        f'extends = {BOTH["extends"]}\n[options]\ninitiative.default = "standard"\n{off}'
    )
    game = fight(
        f"ruleset = '{house}'",
        hero("Rath", [2.5, 2.5], thac0=20, hp=9, weapons=["long sword"]),
        foe("Orc", [7.5, 2.5], hd="1", hp=8, weapons=["long sword"]),
    )
    torso = next(name for name, mode in game.ruleset.modes.items() if "torso" in name)
    steps(game, "initiative party=2 monsters=1")
    typed(game, f"attack Orc Rath mode={torso}", 2)
    assert "needed 11" in said(game)  # THAC0 19 against AC 10, and 2 for the torso
    steps(game, "initiative")
    assert one(game, "Orc").fatigue.lost == 1


@pytest.mark.parametrize(("demo", "seed"), [("tollgate", 0), ("eyrie", 1)])
def test_random_steps_under_both(demo, seed, tmp_path):
    dice = random.Random(seed)
    session = open_game(folders.DEMO.with_stem(demo), rulesets.from_source(BOTH), seed).session
    reserves = session.encounter.creatures
    for number in range(300):
        with suppress(InputError):
            run_step(session, random_step(dice, session))
        if sum(not one.down for one in session.encounter.creatures) < 8:
            session.do(Add(dice.choice(reserves)), roll_all=True)
        if number % 100 == 99:
            reopened(session, tmp_path)
    assert session.depth > 150
