"""Two halls joined by an open corridor, and a closet behind a door."""

from tests.fights import hero, table, wall


def box(left, top, right, bottom):
    return [[left, top], [right, top], [right, bottom], [left, bottom]]


FLOOR = "\n".join(
    [
        *(
            table("room", polygon=box(*one))
            for one in ((10, 10, 40, 40), (40, 20, 60, 30), (60, 10, 100, 40))
        ),
        table("room", polygon=box(100, 15, 110, 25)),
        wall([100, 15], [100, 25], kind="door"),
    ]
)
PARTY = hero("Rath", [17.5, 17.5], class_="fighter", str=16, xp=1900, weapons=["dagger"]) + hero(
    "Mira", [17.5, 22.5], class_="mage"
)
LANDING = table("key", number=1, title="Landing", at=[25, 25])
GUARDROOM = table(
    "key",
    number=2,
    title="Guardroom",
    text="A <b>table</b> & dice.",
    at=[80, 25],
    monsters=["2d4 orcs", "an ogre"],
    treasure=["1,200 sp", "300 gp", "3 garnets worth 50 gp each", "2 potions of healing"],
)
