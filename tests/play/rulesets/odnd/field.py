"""A against B, who faces west, under `odnd`. Bare, each needs 10: THAC0 19 against AC 9."""

from tests.fights import fight, foe, hero
from tests.geometry.boards import section
from tests.play.bouts import now, play, ruled, who

X, Y = 402.5, 52.5
WAYS = {"front": (-1, 0), "flank": (0, 1), "rear": (1, 0)}
PLAIN = {"hp": 40, "thac0": 19, "hd": "1+1", "weapons": ["long sword"]}
MAN = {"hd": "1", "hp": 4}
BEAST = {"weapons": [], "attacks": ["horn 1d8"]}


def at(east, south=0):
    """So many feet from B."""
    return [X + east, Y + south]


def to(east, south=0):
    return "{},{}".format(*at(east, south))


def armed(*weapons, **keys):
    return {"weapons": list(weapons), **keys}


def _sheet(keys):
    sheet = PLAIN | ({"hd": None} if "class_" in keys else {}) | keys
    return {key: value for key, value in sheet.items() if value not in (None, [])}


def friend(name, east, south=0, **keys):
    return hero(name, at(east, south), **_sheet({"facing": 90} | keys))


def enemy(name, east, south=0, **keys):
    return foe(name, at(east, south), **_sheet({"facing": 270} | keys))


def field(*parts, outdoors=False, **options):
    ground = section("map", width=900, height=120, outdoors=outdoors)
    return fight('ruleset = "odnd"', section("options", **options), ground, *parts)


def duel(a=None, b=None, *parts, feet=5, arc="front", **options):
    dx, dy = WAYS[arc]
    first = friend("A", dx * feet, dy * feet, **(a or {}))
    return field(first, enemy("B", 0, **(b or {})), *parts, **options)


def judged(*parts, mode="strike", **keys):
    return ruled(duel(*parts, **keys), "A", "B", mode)


def bonuses(ruling):
    """What is added to the roll and to the damage."""
    return ruling.thac0 - ruling.ac - ruling.needs, ruling.damage.bonus


def begun(session, party=6, monsters=1):
    return play(session, f"initiative party={party} monsters={monsters}")


def until(session, title):
    while session.encounter.order.slot.title != title:
        play(session, "next")
    return session


def turns(session):
    """The rest of the round, as each turn's title and who is called on."""
    from_here = []
    while session.encounter.order:
        slot = session.encounter.order.slot
        from_here.append((slot.title, " ".join(now(session))))
        play(session, "next")
    return from_here


def blows_in_order(session):
    return [names for title, names in turns(session) if title != "movement"]


def conditions(session, name):
    return set(who(session, name).conditions)
