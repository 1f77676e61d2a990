"""A party with casters against monsters from the bestiary, all drawn from a seed."""

import random

from mapapp.formats.creatures import bestiary
from mapapp.formats.rules import rulesets
from mapapp.play.analysis.worth import purpose
from tests.fights import fight, foe, hero, wall


def sequences():
    """Every ruleset with each of its initiative sequences."""
    for name in rulesets.built_in():
        book = fight(f'ruleset = "{name}"\n[map]\nwidth = 10\nheight = 10').ruleset.book
        yield from ((name, sequence) for sequence in book.options["initiative"].choices)


def head(ruleset, sequence):
    return f'ruleset = "{ruleset}"\n[options]\ninitiative = "{sequence}"\n[map]\nwidth = 120\nheight = 70'


def random_fight(ruleset, sequence, seed):
    dice, top = random.Random(seed), head(ruleset, sequence)
    rules = fight(top).ruleset
    spells = [name for name, one in rules.named_effects.items() if one.spell and one.level]
    spells = [name for name in spells if purpose(rules, rules.named_effects[name])]
    items = [name for name, one in rules.book.items.items() if one.effects]
    monsters = bestiary.monsters(rules)
    gifted = [name for name, one in monsters.items() if one.keys.get("powers") or one.keys.get("spells")]

    def kit(count):
        return {"level": 7, "spells": dice.sample(spells, count), "items": dice.sample(items, 2)}

    mage = "mage" if ruleset.startswith("adnd2e") else "magic-user"
    return fight(
        top,
        wall([55, 0], [55, 20]),
        hero("Rath", [32.5, 32.5], class_="fighter", hp=40, weapons=["spear"], armor="chain mail", **kit(0)),
        hero("Osric", [27.5, 37.5], class_="cleric", hp=30, weapons=["mace"], **kit(3)),
        hero("Mira", [17.5, 32.5], class_=mage, hp=20, weapons=["dagger"], **kit(4)),
        foe("First", [85, 20], monster=dice.choice(gifted)),
        foe("Second", [85, 50], monster=dice.choice(list(monsters))),
    )
