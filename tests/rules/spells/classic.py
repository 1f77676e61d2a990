"""One casting under OD&D or Swords & Wizardry, with every die at its highest and every save failed."""

from collections import Counter

from mapapp.formats.rules import rulesets
from mapapp.play.engine.questions import Roll
from mapapp.rules.sheet import classes
from tests.dice import begin, one
from tests.fights import fight, foe, hero

LEVEL = 12
TURN, DAY = 10, 1440
HP = 200


def meeting(game, caster="magic-user", level=LEVEL, gap=10, others=(), **orc):
    """Ann the caster with her friend Bob beside her, and an orc `gap` feet to the east."""
    return fight(
        f'ruleset = "{game}"',
        hero("Ann", [52.5, 52.5], class_=caster, level=level, hp=HP),
        hero("Bob", [52.5, 57.5], class_="fighter", level=1, hp=HP),
        foe("Orc", [52.5 + gap, 52.5], **{"hd": "1", "hp": HP, "ac": 9, "attacks": ["claw 1d4"], **orc}),
        *others,
    )


def answered(session, step):
    """Carries out a step, and gives the dice that it asked for, saves and rolls to hit aside."""
    begin(session, step)
    asked = []
    while question := session.question:
        if question.dice.sides == 20:
            session.answer(Roll(1 if "sav" in question.prompt.lower() else 17))
        else:
            asked.append(f"{question.dice.count}d{question.dice.sides}")
            session.answer(Roll(question.dice.faces[-1]))
    return asked


def cast(session, spell, aim="Orc"):
    return answered(session, f'cast Ann "{spell}" {aim} force=yes')


def lasting(session, name):
    """Each of a creature's conditions, with the rounds that it has left, or None if it has no end."""
    creature = one(session, name)
    ends = {timer.name: timer.rounds for timer in creature.timers if timer.kind == "condition"}
    return {condition: ends.get(condition) or None for condition in creature.conditions}


def zone_of(session):
    (zone,) = session.encounter.here.zones
    return zone.area.shape, zone.area.size, zone.rounds


def spells_of(game, char_class):
    """The spells on a class's list, with that class's figures."""
    ruleset = rulesets.from_source({"extends": game})
    rank = classes.Rank(char_class, ruleset.book.classes[char_class].group, LEVEL)
    names = classes.spell_list(ruleset.book, rank)
    return {name: ruleset.named_effects[name].for_group(rank.name, rank.group) for name in names}


def by_level(game, char_class, other_forms):
    """How many spells a class has at each level, their other forms aside."""
    spells = spells_of(game, char_class)
    own = (name for name in spells if name not in other_forms and " on " not in name and " as " not in name)
    counts = Counter(spells[name].level for name in own)
    return [counts[level] for level in range(1, max(counts, default=0) + 1)]
