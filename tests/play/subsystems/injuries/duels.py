"""Two fighters under adnd2e-segments, with only the options that a test names."""

from tests.fights import fight, foe, hero
from tests.geometry.boards import section

RULES = 'ruleset = "adnd2e-segments"'
FIELD = section("map", width=400, height=100)
FIGHTER = {"class_": "fighter", "level": 5, "hp": 40, "weapons": ["long sword"]}  # THAC0 16, death save 11
CRITICALS = ("called_shots", "confirmed_criticals", "specific_injuries", "bleeding_wounds", "armor_damage")


def only(*on):
    """Encounter text that switches every other subsystem off."""
    options = fight(RULES).ruleset.book.options
    return section("options", **{name: name in on for name, one in options.items() if one.runs})


def parts(on, rath=None, orc=None, *more):
    return (
        RULES,
        FIELD,
        only(*on),
        hero("Rath", [52.5, 52.5], **{**FIGHTER, "facing": 90, **(rath or {})}),
        foe("Orc", **{"at": [57.5, 52.5], **FIGHTER, "facing": 270, **(orc or {})}),
        *more,
    )


def duel(*on, rath=None, orc=None, more=()):
    return fight(*parts(on, rath, orc, *more))


def hurts(session, name="Orc"):
    one = session.encounter.named(name)
    return [str(hurt) for hurt in (*one.injuries.sustained, *one.injuries.bleeding, *one.injuries.ruined)]
