"""A mage of level 12 and an orc, with dice that always favour the spell."""

from mapapp.play.creatures.wounds import rounds_left
from mapapp.play.engine.questions import Roll
from tests.dice import begin, one
from tests.fights import fight, foe, hero

FULL = 200
SPOT = "7.5,2.5"  # where the orc stands


def duel(orc=None, mage=None, *others, game="adnd2e"):
    plain = {"hp": FULL, "thac0": 20, "weapons": ["dagger", "dart", "short bow"]}
    return fight(
        f'ruleset = "{game}"',
        hero("Mira", [2.5, 2.5], **{**plain, "class": "mage", "level": 12, "facing": 90, **(mage or {})}),
        foe("Orc", [7.5, 2.5], **{**plain, "hd": "1", "facing": 270, **(orc or {})}),
        *others,
    )


def favoured(session, step, save=1):
    """Every die shows its most, except that each save against the spell rolls `save`."""
    begin(session, step)
    questions = []
    while question := session.question:
        questions.append(question)
        is_save = "save" in question.prompt.lower() and "massive" not in question.prompt.lower()
        session.answer(Roll(save if is_save else question.dice.faces[-1]))
    return questions


def cast(session, spell, on="Orc", save=1):
    """Casts it on a creature, or where the orc stands if it is aimed at the ground."""
    effect = session.ruleset.effect(session.encounter, spell)
    aim = SPOT if on == "Orc" and (effect.shape or effect.aims_at_ground) else on
    favoured(session, f'cast Mira "{spell}" {aim}', save)
    return session


def lasts(session, name, condition):
    """The rounds that it has left, or None if it has no end."""
    assert condition in one(session, name).conditions
    return rounds_left(one(session, name), condition)
