"""Small fights under Swords & Wizardry."""

from mapapp.formats.io import folders
from mapapp.play.engine.questions import Roll
from tests.fights import fight, foe, hero
from tests.play.bouts import now, play

RULES = 'ruleset = "swords-wizardry"'
FIELD = "[map]\nwidth = 300\nheight = 60"
DEMO = folders.DEMO.with_name("ossuary.toml")
SEQUENCES = ("complete", "core", "holmes", "segments")
MAGE = {"class_": "magic-user", "weapons": ["quarterstaff"]}
BOW = {"weapons": ["long bow"]}


def rath(name="Rath", at=(52.5, 27.5), **keys):
    """A first-level fighter with no armour, who faces east."""
    return hero(name, at, **{"class_": "fighter", "hp": 40, "facing": 90, "weapons": ["long sword"], **keys})


def orc(name="Orc", at=(57.5, 27.5), **keys):
    """One Hit Die and no armour. It faces west."""
    return foe(name, at, **{"hd": "1", "hp": 40, "facing": 270, "weapons": ["long sword"], **keys})


def skirmish(*parts, field=FIELD, **options):
    session = fight(RULES, field, *parts)
    return play(session, *(f"option {name} '{value}'" for name, value in options.items()))


def answer(session, *dice):
    for die in dice:
        assert session.question
        session.answer(Roll(die))
    assert session.question is None


def calls(session):
    """From now to the round's end: the number and title of each turn, and who is called on in it."""
    called = []
    while order := session.encounter.order:
        called.append((order.slot.at, order.slot.title, *now(session)))
        play(session, "next")
    return called
