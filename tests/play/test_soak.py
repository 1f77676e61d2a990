"""Random play: nothing crashes, and a saved game is the same game at any moment."""

import random
import shlex
from contextlib import suppress
from dataclasses import replace

import pytest

from mapapp.formats import folders
from mapapp.formats.games import open_game
from mapapp.formats.saves import write_save
from mapapp.formats.step_words import Words
from mapapp.formats.steps import STEPS, run_step
from mapapp.formats.subsystem_steps import SUBSYSTEM_STEPS
from mapapp.model.errors import InputError
from mapapp.play.attacking import Attack
from mapapp.play.meeting import Surprise
from mapapp.play.moving import Move
from mapapp.play.questions import Roll
from mapapp.play.roster import Add
from mapapp.play.rounds import Next
from mapapp.play.volleys import AttackAll
from mapapp.rules.attack import Manner
from tests.fights import foe
from tests.geometry.boards import cell
from tests.play.bouts import SWORD, pair, play

USAGES = {usage.split()[0]: usage for usage in STEPS if usage not in SUBSYSTEM_STEPS}
OFTEN = ["next"] * 10 + ["attack"] * 8 + ["attacks", "move", "declare", "heal"] * 4


def reopened(session, folder):
    write_save(session, folder / "game.mapapp")
    again = open_game(folder / "game.mapapp").session
    assert (again.state, again.log, again.question) == (session.state, session.log, session.question)
    return again


def random_step(dice, session):
    book, creatures, choice = session.ruleset.book, session.encounter.creatures, dice.choice
    first, second = choice(creatures), choice(creatures)
    a, b = shlex.quote(first.name), shlex.quote(second.name)
    some, spot = choice([a, a, first.side]), f"{second.at[0] + choice([-5, 5])},{second.at[1]}"
    effect, condition = shlex.quote(choice(list(book.effects))), choice(list(book.conditions))
    option = choice(list(book.options))
    verb, ganged = choice([*USAGES, *OFTEN]), f"{session.ruleset.shared_mode} with={first.side}"
    words = {
        "move": f"{a} {spot}",
        "face": f"{a} {dice.randrange(360)}",
        "declare": f"{some} {choice([*book.actions, *['attack', 'flee', f'cast {effect}'] * 5])}",
        "door": f"{spot} open",
        "attack": f"{a} {b} force=yes mode={choice([*book.modes, ganged])}",
        "cast": f"{a} {effect} {choice([b, spot])}",
        "throw": f"{a} {choice(['acid', 'oil', 'boulder'])} {choice([b, spot])}",
        "save": f"{some} spell",
        "check": f"{some} dex",
        "morale": first.side,
        "damage": f"{a} {choice([1, 5, 50])}",
        "heal": f"{some} 20",
        "effect": f"{a} {effect}",
        "fall": f"{a} 20",
        "condition": f"{a} {condition} rounds=2",
        "lift": f"{some} {choice([*first.conditions, condition])}",
        "rest": f"{some} 2",
        "light": f"{a} torch",
        "wield": f"{a} {shlex.quote(choice(session.ruleset.of(first).arms).kind)}",
        "mount": f"{a} {b}",
        "fly": f"{a} {choice([0, 0, 20])}",
        "option": f"{option} {choice(book.options[option].choices or ['on', 'off'])}",
        "attacks": some,
        "chart": f"{choice(list(book.tables))} for={some}",
        "contest": f"{a} {b}",
        "unit": some,
        "wait": choice([1, 25]),
        "reveal": some,
    }
    return f"{verb} {words.get(verb, a if ' NAME' in USAGES[verb] else '')}"


def soak(session, seed, steps, saved_every, folder):
    """Gives how many of the steps were carried out."""
    dice, reserves, carried_out = random.Random(seed), session.encounter.creatures, 0
    for number in range(1, steps + 1):
        step = random_step(dice, session)
        verb, *words = shlex.split(step)
        with suppress(InputError):
            if dice.random() < 0.7:
                run_step(session, step)
            elif command := STEPS[USAGES[verb]](Words(session, words, USAGES[verb])):
                session.do(command)  # its questions wait, as they do in the window
            carried_out += 1
        while session.question and dice.random() < 0.7:
            session.answer()
        if sum(not one.down for one in session.encounter.creatures) < 10:
            session.do(Add(dice.choice(reserves)))
        assert all(one.hp <= one.max_hp for one in session.encounter.creatures), step
        if number % saved_every == 0:
            reopened(session, folder)
    return carried_out


@pytest.mark.parametrize("demo", ["gatehouse", "arena"])
@pytest.mark.parametrize("seed", range(3))
def test_hundreds_of_random_steps_on_the_demo(seed, demo, tmp_path):
    session = open_game(folders.DEMO.with_stem(demo), seed=seed).session
    assert soak(session, seed, 400, 40, tmp_path) > 300


WAITING = {
    "surprise": ([], Surprise()),
    "initiative": ([], Next()),
    "newcomer": (["option initiative individual", "next"], None),
    "morale": (["initiative party=1 monsters=2", "damage Other 1"], Next()),
    "flight": (["declare Rath flee"], Move((1,), (tuple(cell(10, 5)),))),
    "routine": ([], AttackAll((1, 2))),
    "stray shot": ([], Attack(3, 1)),
    "punch": ([], Attack(1, 2, roll=Roll(20), manner=Manner("punch"))),
    "overbearing": ([], Attack(2, 1, manner=Manner("overbear", helpers=(3,)))),
}


@pytest.mark.parametrize("name", WAITING)
def test_a_game_saved_at_any_question_goes_on_the_same(name, tmp_path):
    other = foe("Other", cell(40, 5), hp=1, weapons=["long bow"])
    steps, command = WAITING[name]
    session = play(pair(SWORD, {"off_hand": "dagger", "morale": 10, **SWORD}, other), *steps)
    session.do(command or Add(replace(session.encounter[3], at=tuple(cell(0, 0)))))
    goes_on_the_same(session, tmp_path)


def goes_on_the_same(session, folder):
    assert session.question
    while session.question:
        again = reopened(session, folder)
        session.answer()
        again.answer()
        assert again.state == session.state
