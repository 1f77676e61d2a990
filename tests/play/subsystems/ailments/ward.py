"""Fights under adnd2e-segments with only the named options on."""

from pathlib import Path

from mapapp.formats.rules import rulesets
from mapapp.play.subsystems import HOOKS
from tests.dice import one
from tests.fights import fight, foe, hero
from tests.geometry.boards import cell, section

RULES = "adnd2e-segments"
FIGHTER = {"class_": "fighter", "level": 5, "str": "12", "dex": 12, "con": 14, "weapons": ["long sword"]}


def text(options, *creatures):
    own, parent = (rulesets.load(name, Path()).book.options for name in (RULES, "adnd2e"))
    switches = {
        key: key in options for key, option in own.items() if key not in parent and not option.choices
    }
    lines = [f"{key} = {str(on).lower()}" for key, on in switches.items()]
    return [f'ruleset = "{RULES}"', "[options]", *lines, section("map", width=400, height=100), *creatures]


def rath(**keys):
    return hero("Rath", cell(10, 5), **{**FIGHTER, "hp": 30, "facing": 90, **keys})


def monster(name="Orc", column=11, row=5, **keys):
    return foe(
        name, cell(column, row), **{"hd": "1", "hp": 200, "attacks": ["bite 1"], "facing": 270, **keys}
    )


def ward(options, *creatures, seed=1):
    return fight(*text(options.split(), *(creatures or (rath(), monster()))), seed=seed)


def abilities(session, name="Rath"):
    sheet = session.ruleset.sheet(one(session, name))
    return sheet.strength, sheet.dexterity, sheet.constitution


def state(session, name="Rath"):
    creature = one(session, name)
    return (creature.status, *creature.conditions)


def standing(session, name="Rath"):
    hooks = (hook for key, hook in HOOKS.items() if key in session.ruleset.running)
    return [
        line
        for hook in hooks
        for told in (hook.afflictions, hook.standing)
        for line in told(session.referee, session.encounter, one(session, name))
    ]
