"""Fights for tests, written as encounter text."""

import json
import tomllib
from pathlib import Path

from mapapp.formats.games.encounter_text import EncounterText
from mapapp.formats.rules import rulesets
from mapapp.play.combat.attacking import Attack
from mapapp.play.session import Session, State


def table(name, /, **keys):
    """A [[name]] table. Write `class_` for the key `class`."""
    lines = (f"{key.rstrip('_')} = {json.dumps(value)}" for key, value in keys.items())
    return "\n".join([f"[[{name}]]", *lines, ""])


def hero(name, at, **keys):
    return table("creature", name=name, side="party", at=at, **keys)


def foe(name, at, **keys):
    return table("creature", name=name, side="monsters", at=at, **keys)


def wall(*points, **keys):
    return table("wall", points=points, **keys)


def fight(*parts, seed=1):
    reader = EncounterText("\n".join(parts), Path(), [])
    ruleset = reader.ruleset()
    return Session(ruleset, State(reader.encounter(ruleset), seed))


def ruling(session, attacker, target, weapon=None):
    first, second = session.encounter.named(attacker), session.encounter.named(target)
    arm = None if weapon is None else session.ruleset.find_arm(first, weapon)
    return Attack(first.id, second.id, arm).ruling(session.referee, session.encounter)


def fight_under(rules, *parts, extends="adnd2e", seed=1):
    """A fight under a ruleset of the test's own, which is given as TOML."""
    ruleset = rulesets.from_source({"extends": extends, **tomllib.loads(rules)})
    return Session(ruleset, State(EncounterText("\n".join(parts), Path(), []).encounter(ruleset), seed))
