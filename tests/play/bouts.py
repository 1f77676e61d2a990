"""A fight driven by the steps of the command line."""

from mapapp.play.combat.attacking import Attack
from mapapp.play.creatures.allowances import acting
from mapapp.rules.combat.attack import Manner
from tests.dice import one as who
from tests.dice import steps as play
from tests.fights import fight, foe, hero
from tests.geometry.boards import cell, section

FIELD = section("map", width=400, height=100)
SWORD = {"weapons": ["long sword"]}


def pair(rath=SWORD, orc=SWORD, *more, gap=1, **options):
    """Rath, and an orc to the east, face to face. Both have THAC0 20, AC 10 and 40 hit points."""
    plain = {"hp": 40, "thac0": 20}
    session = fight(
        FIELD,
        hero("Rath", cell(30, 5), **{**plain, "facing": 90, **rath}),
        foe("Orc", cell(30 + gap, 5), **{**plain, "facing": 270, **orc}),
        *more,
    )
    return play(session, *(f"option {name} {value}" for name, value in options.items()))


def to(column, row=5):
    return "{},{}".format(*cell(column, row))


def order(session):
    slots = session.encounter.order.slots
    return [(slot.at, sorted(session.encounter[key].name for key in slot.creatures)) for slot in slots]


def now(session):
    slot = session.encounter.order.slot
    return sorted(one.name for one in acting(session.referee, session.encounter, slot))


def rest_of_round(session):
    """Who is called on, from now until the round ends."""
    called = []
    while session.encounter.order:
        called.append(now(session))
        play(session, "next")
    return called


def news(session):
    return " ".join(entry.text for entry in session.news)


def warnings(session):
    return " ".join(entry.text for entry in session.news if entry.warning)


def blows(session):
    """The attack rolls that the last command made."""
    return [entry.text for entry in session.news if " hits " in entry.text or " misses " in entry.text]


def ruled(session, attacker, target, mode="strike", helpers=()):
    manner = Manner(mode, helpers=tuple(who(session, name).id for name in helpers))
    attack = Attack(who(session, attacker).id, who(session, target).id, manner=manner)
    return attack.ruling(session.referee, session.encounter)
