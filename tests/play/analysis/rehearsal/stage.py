"""Small fights, and their rehearsals."""

from mapapp.play.analysis.rehearsal import Rehearsal, staged
from tests.fights import fight, foe, hero

MAP = "[map]\nwidth = 200\nheight = 60"
FIGHTER = {"class_": "fighter", "level": 3, "hp": 20, "weapons": ["long sword"]}
ORC = {"hd": "1", "ac": 6, "hp": 5, "weapons": ["short sword"]}
# A door, a bow, a spell and morale, with few enough to be quick.
SKIRMISH = (
    MAP,
    "[[wall]]\npoints = [[40, 0], [40, 25]]\n[[wall]]\npoints = [[40, 30], [40, 60]]",
    '[[wall]]\npoints = [[40, 25], [40, 30]]\nkind = "door"',
    hero("Rath", [22.5, 27.5], **FIGHTER),
    hero("Mira", [12.5, 32.5], class_="mage", level=3, hp=6, weapons=["dagger"], spell="magic missile"),
    foe("Orc 1", [32.5, 12.5], **ORC),
    foe("Orc 2", [57.5, 27.5], **ORC, morale=7),
    foe("Archer", [62.5, 32.5], **{**ORC, "weapons": ["short bow", "short sword"]}),
)


def rehearsal(session, run=0, seed=1):
    return Rehearsal(session.referee, staged(session.encounter), seed, run)


def log_of(*parts, run=0):
    return [entry.text for frame in rehearsal(fight(*parts), run).frames() for entry in frame.entries]
