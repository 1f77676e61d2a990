"""Maps with shut doors, gestures picked at random, and an outside opinion of which floor is connected."""

import math

import shapely

from mapapp.geometry.editing.rooms import walled
from mapapp.model.creatures.creature import Creature
from mapapp.model.creatures.sheet import Sheet
from mapapp.model.errors import InputError
from mapapp.model.records import replace
from mapapp.model.scene import Grid, Room, Scene, Wall
from mapapp.play.creatures.riding import Dismount
from mapapp.play.movement.mounting import Mount
from mapapp.play.movement.walking import Drag, DragKeys
from mapapp.play.roster.duplicating import Duplicate
from mapapp.play.roster.party import PlaceParty
from mapapp.play.roster.roster import Edit
from mapapp.play.scenes.settings import SetScene

GRIDS = ["square", "square", "square", "hex", "hex-flat", "none"]


def dungeon(chance):
    """Rooms and corridors, on the grid or off it, with shut doors right across the map."""
    rooms, middles = [], []
    for _ in range(7):
        x, y = 5 * chance.randrange(1, 22), 5 * chance.randrange(1, 14)
        rooms.append(_box(x, y, x + 5 * chance.randint(2, 6), y + 5 * chance.randint(2, 5)))
        if middles:
            (from_x, from_y), wide = chance.choice(middles), chance.choice([5, 5, 10])
            rooms.append(_box(min(x, from_x), from_y, max(x, from_x) + wide, from_y + wide))
            rooms.append(_box(x, min(y, from_y), x + wide, max(y, from_y) + wide))
        middles.append((x, y))
    x, slant = 2.5 * chance.randrange(20, 36), chance.choice([0, 0, 7, 30])
    door = Wall(((x, 0), (x + slant, 100)), chance.choice(["door", "secret-door", "wall"]))
    origin = chance.choice([(0, 0), (0, 0), (2.5, 2.5), (chance.uniform(0, 5), chance.uniform(0, 5))])
    return walled(Scene(145, 100, Grid(chance.choice(GRIDS), origin), walls=(door,), rooms=tuple(rooms)))


def _box(left, top, right, bottom):
    return Room(((left, top), (right, top), (right, bottom), (left, bottom)))


def walls_of(scene):
    stopping = [one.points for one in scene.walls if one.kind != "curtain" and not one.stands_open]
    return shapely.MultiLineString(stopping)


def floors(scene):
    """The connected pieces of ground, by shapely alone. A crack of a few inches joins nothing."""
    ground = shapely.box(0, 0, scene.width, scene.height).difference(walls_of(scene).buffer(0.2))
    return list(shapely.get_parts(ground))


def spot_in(floor, chance):
    room = floor.buffer(-1.3)
    left, top, right, bottom = room.bounds
    spots = ((chance.uniform(left, right), chance.uniform(top, bottom)) for _ in range(10_000))
    return next(spot for spot in spots if room.contains(shapely.Point(spot)))


def party():
    sizes = zip(("Ann", "Bob", "Cy", "Dee", "Eve", "Horse"), "MMSMML", strict=True)
    return tuple(Creature(0, name, "party", (0, 0), Sheet(size=size), 9, 9, light=30) for name, size in sizes)


def set_down(session, floor, chance):
    """As many of the party as there is room for."""
    at = spot_in(floor, chance)
    for count in range(6, 0, -1):
        try:
            return session.do(PlaceParty(party()[:count], at))
        except InputError:
            continue
    raise AssertionError(f"no room at {at}")


def gesture(chance, session):
    """The command that an ordinary gesture on the party would give."""
    encounter, scene = session.encounter, session.encounter.scene
    ours = [one for one in encounter.creatures if one.side == "party"]
    one, kind = chance.choice(ours), chance.choice(["drag"] * 6 + ["step"] * 4 + list("dmsg"))
    group = (one.id, *(other.id for other in ours if other is not one and chance.random() < 0.8))
    drag = Drag(session.referee, encounter, group if chance.random() < 0.7 else group[:1])
    if kind == "drag":
        keys, waypoints = DragKeys(chance.random() < 0.2, chance.random() < 0.2), ()
        for _ in range(chance.choice([1, 1, 1, 2])):
            move = drag.to(_aim(chance, scene, one.at), waypoints, keys)
            waypoints = move.points
        return move
    if kind == "step":
        return drag.step(45 * chance.randrange(8))
    if kind == "d" and len(ours) < 9:
        return Duplicate(one.id)
    if kind == "m":
        return Dismount(one.id) if one.mount else Mount(one.id, chance.choice(ours).id)
    if kind == "s":
        return Edit(replace(one, sheet=replace(one.sheet, size=chance.choice("TSMMMLLHG"))))
    return SetScene(replace(scene, grid=replace(scene.grid, kind=chance.choice(GRIDS))), "the grid")


def _aim(chance, scene, at):
    """Often exactly on a line or a middle of the grid, where the walls are."""
    far, turn = chance.choice([8, 20, 60]), chance.uniform(0, math.tau)
    x, y = at[0] + far * math.cos(turn), at[1] + far * math.sin(turn)
    return (round(x / 2.5) * 2.5, round(y / 2.5) * 2.5) if chance.random() < 0.5 else (x, y)
